import { chakra, SimpleGrid, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { ImportOptions, ImportReport } from '@/domain/files/imports';
import { sheetFields, type Declaration } from '@/domain/records/declaration';
import { Labelled, Select } from '../controls/controls';
import { DateSearch, SearchInput } from '../inputs/search-input';
import { ColumnChoice } from './column-choice';

export interface PreviewProps {
  record: Declaration;
  report: ImportReport;
  options: ImportOptions;
  disabled: boolean;
  onChange: (options: ImportOptions) => void;
}

const hasColumn = ({ columns }: ImportReport, name: string): boolean => columns.some(({ field }) => field === name);

/** Values for all the rows that leave these fields empty. */
function Fills({ record, report, options, onChange, names }: PreviewProps & { names: string[] }): ReactNode {
  const fill = Object.fromEntries((options.fill ?? []).map((pair) => pair.split(/:(.*)/s, 2))) as Record<
    string,
    string
  >;
  const setFill = (name: string, value: string): void =>
    onChange({
      ...options,
      fill: Object.entries({ ...fill, [name]: value }).flatMap((pair) => (pair[1] ? [pair.join(':')] : [])),
    });
  return sheetFields(record)
    .filter(([name]) => names.includes(name))
    .map(([name, field]) => {
      const choices = field.kind === 'choice' ? field.choices : report.fillChoices?.[name];
      const preset = field.kind === 'choice' ? field.default : undefined;
      return (
        <Labelled
          key={name}
          label={`统一填写${field.label}`}
          hint={hasColumn(report, name) ? '只用于这一列空着的行' : '表格里没有这一列'}
        >
          {choices ? (
            <Select
              choices={choices}
              blank={preset ? undefined : field.required ? '请选择' : '不指定'}
              value={fill[name] ?? preset ?? ''}
              onChange={(value) => setFill(name, value)}
            />
          ) : field.kind === 'date' ? (
            <DateSearch value={fill[name] ?? ''} onSearch={(value) => setFill(name, value)} />
          ) : (
            <SearchInput value={fill[name] ?? ''} onSearch={(value) => setFill(name, value)} />
          )}
        </Labelled>
      );
    });
}

/** What people commonly set for a whole file: its account and fund, or a list's school. */
export function FileFills(props: PreviewProps): ReactNode {
  const { record, report } = props;
  const names = [
    ...(record.import?.fills ?? []).filter((name) => !hasColumn(report, name)),
    ...Object.entries(report.fillChoices ?? {}).flatMap(([name, choices]) =>
      Object.keys(choices).length > 0 ? [name] : [],
    ),
  ];
  return (
    <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} _empty={{ display: 'none' }}>
      <Fills {...props} names={names} />
    </SimpleGrid>
  );
}

/** Which column was taken for which field, and the way to change it. */
export function Mapping(props: PreviewProps): ReactNode {
  const { record, report, options } = props;
  const labels = Object.fromEntries(sheetFields(record).map(([name, { label }]) => [name, label]));
  const columns = report.columns
    .map((column, index) => ({ ...column, index, name: column.header || `第 ${index + 1} 列` }))
    .filter(({ header, example }) => header || example);
  const taken = columns.flatMap(({ name, field }) => {
    if (!field) return [];
    return name.replace('*', '') === labels[field] ? labels[field] : `${name} → ${labels[field]}`;
  });
  const unused = columns.filter(({ field, example }) => !field && example).map(({ name }) => name);
  const required = sheetFields(record)
    .filter(
      ([name, field]) => field.required && field.kind !== 'ref' && name !== record.amount && !hasColumn(report, name),
    )
    .map(([name]) => name);
  const isFilled = (name: string): boolean => options.fill?.some((pair) => pair.startsWith(`${name}:`)) ?? false;
  const asked = record.import?.fills ? [] : required;
  return (
    <div>
      {taken.length > 0 && <Text color="fg.muted">读取的列：{taken.join('，')}</Text>}
      <details open={report.missingFields.length > 0 || options.mapping !== undefined || asked.some(isFilled)}>
        <chakra.summary cursor="pointer" color="brand.fg" py={1}>
          调整列的对应关系{unused.length > 0 && `（不会导入：${unused.join('、')}）`}
        </chakra.summary>
        <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} mt={2}>
          {columns.map((column) => (
            <ColumnChoice
              {...props}
              key={`${column.index}${column.name}`}
              column={column}
              takenFor={column.field}
              choices={labels}
              blank="不导入"
            />
          ))}
          <Fills {...props} names={asked} />
        </SimpleGrid>
      </details>
    </div>
  );
}
