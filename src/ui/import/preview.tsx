import { Box, chakra, Flex, Link, SimpleGrid, Table, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { urlOf } from '@/api/client';
import { importResults, isFailure, type ImportOptions, type ImportReport } from '@/domain/files/imports';
import { callsOf } from '@/domain/records/calls';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { FigureStrip } from '../figure';
import { Check, Labelled, Select } from '../inputs/controls';
import { DateSearch, SearchInput } from '../inputs/search-input';
import { Notice } from '../states';
import { Money } from '../values';

const MOST_ROWS = 100;

export const failuresIn = ({ rows }: ImportReport): number => rows.filter(({ result }) => isFailure(result)).length;

interface PreviewProps {
  record: Declaration;
  report: ImportReport;
  options: ImportOptions;
  disabled: boolean;
  onChange: (options: ImportOptions) => void;
}

export function FailedRowsLink({ record, report: { reportName } }: Pick<PreviewProps, 'record' | 'report'>): ReactNode {
  return (
    <Link href={urlOf(callsOf(record).downloadFailedRows, { reportName })} download variant="underline">
      下载有问题的行
    </Link>
  );
}

export function RowsGrid({
  label,
  headers,
  rows,
}: {
  label: string;
  headers: string[];
  rows: (string | number)[][];
}): ReactNode {
  return (
    <Table.ScrollArea borderWidth={1} rounded="l2" maxH={64} tabIndex={0}>
      <Table.Root size="sm" stickyHeader aria-label={label}>
        <Table.Header>
          <Table.Row bg="bg.subtle">
            {headers.map((header) => (
              <Table.ColumnHeader key={header}>{header}</Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map((cells) => (
            <Table.Row key={cells[0]}>
              {cells.map((cell, index) => (
                <Table.Cell
                  key={headers[index]}
                  whiteSpace={String(cell).length > 24 ? 'normal' : undefined}
                  minW={String(cell).length > 24 ? 56 : undefined}
                >
                  {cell}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Table.ScrollArea>
  );
}

export function Counts({ report, label: name = '预览结果' }: { report: ImportReport; label?: string }): ReactNode {
  const failed = failuresIn(report);
  return (
    <FigureStrip
      label={name}
      figures={[
        ['读到', `${report.totalCount} 行`],
        ['新增', `${report.counts.Inserted} 行`],
        ['已存在', `${report.counts.Exist} 行`],
        ['有问题', `${failed} 行`, failed > 0 ? 'fg.error' : undefined],
        report.totalMoney !== null && ['新增金额', <Money key="money" yuan={report.totalMoney} />],
      ]}
    />
  );
}

function UnknownOffer({ report: { unknown }, options, disabled, onChange }: PreviewProps): ReactNode {
  return (
    unknown.length > 0 && (
      <Check
        checked={options.createUnknown ?? false}
        disabled={disabled}
        onChange={(createUnknown) => onChange({ ...options, createUnknown })}
      >
        导入时一并新建：{unknown.map(({ label, name }) => `${label}“${name}”`).join('、')}
      </Check>
    )
  );
}

/** Values for all rows, for the fields that have no column. */
function Fills({ record, report, options, onChange }: PreviewProps): ReactNode {
  const unmapped = sheetFields(record).filter(
    ([name, field]) =>
      (record.import?.fills?.includes(name) ?? (field.required && field.kind !== 'ref')) &&
      name !== record.amount &&
      !report.columns.some((column) => column.field === name),
  );
  const fill = Object.fromEntries((options.fill ?? []).map((pair) => pair.split(/:(.*)/s, 2))) as Record<
    string,
    string
  >;
  const setFill = (name: string, value: string): void =>
    onChange({
      ...options,
      fill: Object.entries({ ...fill, [name]: value }).flatMap((pair) => (pair[1] ? [pair.join(':')] : [])),
    });
  return unmapped.map(([name, field]) => (
    <Labelled key={name} label={`统一填写${field.label}`} hint="表格里没有这一列">
      {field.kind === 'choice' ? (
        <Select
          choices={field.choices}
          blank={field.default ? undefined : '请选择'}
          value={fill[name] ?? field.default ?? ''}
          onChange={(value) => setFill(name, value)}
        />
      ) : field.kind === 'date' ? (
        <DateSearch value={fill[name] ?? ''} onSearch={(value) => setFill(name, value)} />
      ) : (
        <SearchInput value={fill[name] ?? ''} onSearch={(value) => setFill(name, value)} />
      )}
    </Labelled>
  ));
}

/** Which column is which field. */
function Mapping(props: PreviewProps): ReactNode {
  const { record, report, options, disabled, onChange } = props;
  const fields = Object.fromEntries(sheetFields(record).map(([name, { label }]) => [name, label]));
  const unused = report.columns
    .filter(({ field, example }) => !field && example)
    .map(({ header }) => header || '无表头的列');
  return (
    <details
      open={
        report.missingFields.length > 0 ||
        options.mapping !== undefined ||
        (options.fill !== undefined && !record.import?.fills)
      }
    >
      <chakra.summary cursor="pointer" color="brand.fg" py={1}>
        调整列的对应关系{unused.length > 0 && `（不会导入：${unused.join('、')}）`}
      </chakra.summary>
      <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} mt={2}>
        {report.columns.map(({ header, example, field }, index) =>
          header || example ? (
            <Labelled
              key={`${index}${header}`}
              label={header || `第 ${index + 1} 列`}
              hint={
                <Text as="span" lineClamp={1}>
                  {example || '（空）'}
                </Text>
              }
              disabled={disabled}
            >
              <Select
                choices={fields}
                blank="不导入"
                value={field ?? ''}
                onChange={(name) => onChange({ ...options, mapping: [...(options.mapping ?? []), `${index}:${name}`] })}
              />
            </Labelled>
          ) : null,
        )}
        {!record.import?.fills && <Fills {...props} />}
      </SimpleGrid>
    </details>
  );
}

export function Preview(props: PreviewProps): ReactNode {
  const { record, report, disabled, onChange } = props;
  const failures = report.rows.filter(({ result }) => isFailure(result));
  const sampled = Object.keys(report.sample[0]?.values ?? {});
  const labelOf = (name: string): string => fieldOf(record, name).label;
  return (
    <>
      {report.sheets.length > 1 && (
        <Labelled label="工作表" orientation="horizontal" maxW="xs" disabled={disabled}>
          <Select
            choices={Object.fromEntries(report.sheets.map((name) => [name, name]))}
            value={report.sheet}
            onChange={(sheet) => onChange({ sheet })}
          />
        </Labelled>
      )}
      {record.import?.fills && (
        <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} _empty={{ display: 'none' }}>
          <Fills {...props} />
        </SimpleGrid>
      )}
      {report.missingFields.length > 0 ? (
        <Notice status="warning">没有认出哪一列是{report.missingFields.map(labelOf).join('、')}，请在下面指定。</Notice>
      ) : (
        <Counts report={report} />
      )}
      {report.totalCount > 0 && report.counts.Exist === report.totalCount && (
        <Notice status="info">这些记录都已经导入过，不会重复添加。</Notice>
      )}
      {report.warnings.map((warning) => (
        <Notice key={warning} status="warning">
          {warning}
        </Notice>
      ))}
      <UnknownOffer {...props} />
      {failures.length > 0 && (
        <Box>
          <Flex justify="space-between" mb={2}>
            <Text fontWeight="medium">有问题的行{failures.length > MOST_ROWS && `（前 ${MOST_ROWS} 行）`}</Text>
            <FailedRowsLink record={record} report={report} />
          </Flex>
          <RowsGrid
            label="有问题的行"
            headers={['行', '结果', '原因']}
            rows={failures
              .slice(0, MOST_ROWS)
              .map(({ rowNo, result, message }) => [rowNo, importResults[result], message])}
          />
        </Box>
      )}
      {report.sample.length > 0 && (
        <Box>
          <Text fontWeight="medium" mb={2}>
            请核对读到的内容
            {report.totalCount - failures.length > report.sample.length && `（前 ${report.sample.length} 行）`}
          </Text>
          <RowsGrid
            label="读到的内容"
            headers={['行', ...sampled.map(labelOf)]}
            rows={report.sample.map(({ rowNo, values }) => [rowNo, ...sampled.map((name) => values[name] ?? '')])}
          />
        </Box>
      )}
      <Mapping {...props} />
    </>
  );
}
