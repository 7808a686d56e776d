import { Box, Flex, Link, Table, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { urlOf } from '@/api/client';
import { importResults, isFailure, type ImportReport } from '@/domain/files/imports';
import { callsOf } from '@/domain/records/calls';
import { fieldOf } from '@/domain/records/declaration';
import { Check } from '../controls/controls';
import { FigureStrip } from '../figure';
import { Notice, Notices } from '../states';
import { Money } from '../values';
import { SheetChoice } from './column-choice';
import { FileFills, Mapping, type PreviewProps } from './columns';

const MOST_ROWS = 100;

export const importedIn = ({ counts: { Inserted, Updated } }: ImportReport): string =>
  `导入 ${Inserted} 条${Updated ? `，补全 ${Updated} 条` : ''}`;

/** Whether the import left any draft that a batch can take. */
export const hasSubmittable = ({ imported, counts, heldBack = [] }: ImportReport): boolean =>
  imported && (counts.Inserted ?? 0) > heldBack.length;

export const failuresIn = ({ rows }: ImportReport): number => rows.filter(({ result }) => isFailure(result)).length;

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
                  whiteSpace={String(cell).length > 20 ? 'normal' : undefined}
                  minW={String(cell).length > 20 ? 44 : undefined}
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

export function Counts({ report, isResult }: { report: ImportReport; isResult?: boolean }): ReactNode {
  const [failed, adds] = [failuresIn(report), !isResult || report.imported];
  return (
    <FigureStrip
      label={isResult ? '导入结果' : '预览结果'}
      figures={[
        ['读到', `${report.totalCount} 行`],
        ['新增', `${adds ? report.counts.Inserted : 0} 行`],
        adds && Boolean(report.counts.Updated) && ['补全', `${report.counts.Updated} 行`],
        ['已存在', `${report.counts.Exist} 行`],
        ['有问题', `${failed} 行`, failed > 0 ? 'fg.error' : undefined],
        adds && report.totalMoney !== null && ['新增金额', <Money key="money" yuan={report.totalMoney} />],
      ]}
    />
  );
}

/** The warning names the first; this lists them all. */
export function HeldBack({ report: { heldBack = [] } }: { report: ImportReport }): ReactNode {
  return (
    heldBack.length > 1 && (
      <Box>
        <Text fontWeight="medium" mb={2}>
          只能存为草稿的行
        </Text>
        <RowsGrid
          label="只能存为草稿的行"
          headers={['行', '不能提交的原因']}
          rows={heldBack.slice(0, MOST_ROWS).map(({ rowNo, message }) => [rowNo, message])}
        />
      </Box>
    )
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

export function Preview(props: PreviewProps): ReactNode {
  const { record, report, onChange } = props;
  const failures = report.rows.filter(({ result }) => isFailure(result));
  const sampled = Object.keys(report.sample[0]?.values ?? {});
  const labelOf = (name: string): string => fieldOf(record, name).label;
  return (
    <>
      <SheetChoice {...props} onPick={(sheet) => onChange({ sheet })} />
      <FileFills {...props} />
      {report.missingFields.length > 0 ? (
        <Notice status="warning">没有认出哪一列是{report.missingFields.map(labelOf).join('、')}，请在下面指定。</Notice>
      ) : (
        <Counts report={report} />
      )}
      <Mapping {...props} />
      {report.totalCount > 0 && report.counts.Exist === report.totalCount && (
        <Notice status="info">这些记录都已经导入过，不会重复添加。</Notice>
      )}
      <Notices texts={report.warnings} />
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
      <HeldBack report={report} />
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
    </>
  );
}
