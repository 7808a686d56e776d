import { chakra, SimpleGrid } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { TableOptions, TableReport } from '@/domain/files/tables';
import { fieldOf, sheetFields, type Declaration } from '@/domain/records/declaration';
import { Notice, Notices } from '../states';
import { ColumnChoice, SheetChoice } from './column-choice';
import { RowsGrid } from './preview';

interface TablePreviewProps<Options> {
  /** The columns that such a file may have. */
  of: Declaration;
  report: TableReport;
  options: Options;
  disabled: boolean;
  onChange: (options: Options) => void;
  /** What the file comes to, once its columns are known. */
  children: ReactNode;
}

export const isSound = ({ problemCount, missingFields }: TableReport): boolean =>
  problemCount + missingFields.length === 0;

/** The preview of a table that is no list of new records: what it comes to, what is wrong, and its columns. */
export function TablePreview<Options extends TableOptions>({
  of,
  children,
  ...props
}: TablePreviewProps<Options>): ReactNode {
  const { report, options, onChange } = props;
  const { missingFields, problems, problemCount, columns } = report;
  const choices = Object.fromEntries(sheetFields(of).map(([name, { label }]) => [name, label]));
  return (
    <>
      <SheetChoice {...props} onPick={(sheet) => onChange({ ...options, sheet, mapping: undefined })} />
      {missingFields.length > 0 ? (
        <Notice status="warning">
          没有认出哪一列是{missingFields.map((name) => fieldOf(of, name).label).join('、')}，请在下面指定。
        </Notice>
      ) : (
        children
      )}
      <Notices texts={report.warnings} />
      {problemCount > 0 && (
        <>
          <Notice status="error">有 {problemCount} 行不能读入，请改正后重新选择文件。</Notice>
          <RowsGrid
            label="有问题的行"
            headers={['行', '原因']}
            rows={problems.map(({ rowNo, message }) => [rowNo, message])}
          />
        </>
      )}
      <details open={missingFields.length > 0 || options.mapping !== undefined}>
        <chakra.summary cursor="pointer" color="brand.fg" py={1}>
          调整列的对应关系（下次会记得）
        </chakra.summary>
        <SimpleGrid columns={{ base: 2, md: 4 }} gap={3} mt={2}>
          {columns.map(
            ({ header, example, field }, index) =>
              header && (
                <ColumnChoice
                  {...props}
                  key={`${index}${header}`}
                  column={{ index, name: header, example }}
                  takenFor={field}
                  choices={choices}
                  blank="不使用"
                />
              ),
          )}
        </SimpleGrid>
      </details>
    </>
  );
}
