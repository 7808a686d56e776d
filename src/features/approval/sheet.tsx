import { Box, Button, Flex, Heading, Span, Stack, Text } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { auditCallsOf, type AuditStatusReply, type LogEntry } from '@/domain/approval/calls';
import { fieldsOf, lineFields, linesOf, type Declaration, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { auditPhases } from '@/domain/terms/approval';
import { chinaTime } from '@/domain/values/dates';
import { capitalAmount } from '@/domain/values/money';
import { verbsOf } from '@/ui/approval/log-verbs';
import { statusQuery } from '@/ui/approval/status';
import { pathTo, type RecordView } from '@/ui/feature';
import { LinkButton, Page } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useRecord } from '@/ui/use-record';
import { useViewer } from '@/ui/viewer';
import { Hosted } from './hosted';

// Paper is white in either theme, and only the sheet goes onto it.
const PRINTING = `
  @page { size: A4; margin: 16mm; @bottom-center { content: '第 ' counter(page) ' 页，共 ' counter(pages) ' 页'; font-size: 9pt; } }
  @media print {
    body *:not(:has([data-sheet]), [data-sheet], [data-sheet] *) { display: none !important; }
    :has([data-sheet]) { display: block !important; margin: 0 !important; padding: 0 !important; min-height: 0 !important;
      background: none !important; color-scheme: light !important; }
  }`;

const PAPER = {
  width: 'full',
  maxW: '210mm',
  // A phone scrolls the sheet sideways rather than crush its columns.
  minW: '160mm',
  mx: 'auto',
  p: { base: 4, md: '16mm' },
  bg: 'white',
  color: 'black',
  fontSize: '10pt',
  shadow: 'sm',
  _print: { minW: 0, maxW: 'none', p: '1px', shadow: 'none' },
  '& table': { width: 'full', tableLayout: 'fixed', borderCollapse: 'collapse' },
  '& :is(th, td)': { border: '1px solid #444', px: 2, py: 1.5, overflowWrap: 'anywhere', whiteSpace: 'pre-wrap' },
  '& table[data-lines]': { tableLayout: 'auto', '& :is(th, [data-figure])': { whiteSpace: 'nowrap' } },
  '& th': { fontWeight: 'medium', bg: '#f3f3f3', textAlign: 'start' },
  '& tr': { breakInside: 'avoid' },
  '& h3': { mt: 5, mb: 1.5, fontWeight: 'semibold', breakAfter: 'avoid' },
};

interface Cell {
  label: string;
  text: string;
  isWide?: boolean;
}

function cellsOf(record: Declaration, dto: Dto, { applicantName }: AuditStatusReply, log: LogEntry[]): Cell[] {
  const submitted = log.findLast(({ kind }) => ['StartAudit', 'Continue', 'Carry'].includes(kind));
  const fields = fieldsOf(record).flatMap(([name, field]): Cell[] => {
    const value = dto[name];
    const text = formatField(field, value, dto.titles[name]);
    if (!text || field.internal || (field.kind === 'structured' && field.lines)) return [];
    // A title that is made from the lines would only repeat them.
    if (name === record.title && field.computed && linesOf(record).length > 0) return [];
    if (field.kind !== 'money') return [{ label: field.label, text, isWide: text.length > 24 || text.includes('\n') }];
    return [
      {
        label: field.label,
        text: `${text}\u3000大写：${capitalAmount(Math.round(Number(value) * 100))}`,
        isWide: true,
      },
    ];
  });
  const files = (dto.attachments ?? []).map(({ fileName }) => fileName).join('、');
  return [
    { label: '申请人', text: applicantName ?? dto.titles.creatorUserId ?? '' },
    { label: '提交时间', text: submitted ? chinaTime(submitted.time) : '尚未提交' },
    ...fields,
    { label: '附件', text: files || '无', isWide: true },
  ];
}

/** Two short cells share a row. */
function rowsOf(cells: Cell[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const cell of cells) {
    const last = rows.at(-1);
    if (last?.length === 1 && !last[0]?.isWide && !cell.isWide) last.push(cell);
    else rows.push([cell]);
  }
  return rows;
}

const Columns = ({ widths }: { widths: number[] }): ReactNode => (
  <colgroup>
    {widths.map((width, index) => (
      <col key={index} style={{ width: `${width}%` }} />
    ))}
  </colgroup>
);

const FIGURES = new Set(['money', 'integer', 'decimal', 'date']);

function LineTables({ record, dto }: { record: Declaration; dto: Dto }): ReactNode {
  return fieldsOf(record).map(([name, field]) => {
    if (field.kind !== 'structured' || !field.lines) return null;
    const items = (dto[name] ?? []) as (Record<string, unknown> & { id: string })[];
    const columns = lineFields(field.lines).filter(
      ([key, cell]) => !cell.internal && items.some((line) => formatField(cell, line[key])),
    );
    return (
      items.length > 0 && (
        <Fragment key={name}>
          <h3>{field.label}</h3>
          <table aria-label={field.label} data-lines>
            <thead>
              <tr>
                {columns.map(([key, { label }]) => (
                  <th key={key}>{label}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {items.map((line) => (
                <tr key={line.id}>
                  {columns.map(([key, cell]) => (
                    <td key={key} data-figure={FIGURES.has(cell.kind) || undefined}>
                      {formatField(cell, line[key])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Fragment>
      )
    );
  });
}

function Decisions({ log, view }: { log: LogEntry[]; view: RecordView }): ReactNode {
  const verbs = verbsOf(log, view);
  return (
    <table aria-label="审批记录">
      <Columns widths={[18, 13, 14, 38, 17]} />
      <thead>
        <tr>
          {['环节', '经办人', '结果', '意见', '时间'].map((label) => (
            <th key={label}>{label}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {log.map(({ hash, nodeDesc, userName, isVoid, detail, opinion, attachments, time }, index) => (
          <tr key={hash}>
            <td>{nodeDesc ?? '—'}</td>
            <td>{userName}</td>
            <td>{`${verbs[index]}${isVoid ? '（已失效）' : ''}`}</td>
            <td>
              {[detail, opinion, ...attachments.map(({ fileName }) => `附件：${fileName}`)].filter(Boolean).join('\n')}
            </td>
            <td>{chinaTime(time).replace(' ', '\n')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Paper({
  view,
  dto,
  status,
  log,
}: {
  view: RecordView;
  dto: Dto;
  status: AuditStatusReply;
  log: LogEntry[];
}): ReactNode {
  const { record } = view;
  const { tenant, user } = useViewer();
  const { auditPhase, seal, flowDesc, flowVersion, copyNames } = status;
  const [printedAt] = useState(() => chinaTime(new Date()));
  const caveat = seal?.problem
    ? `核验未通过：${seal.problem}`
    : auditPhase !== 'Approved' && `本单的状态是“${auditPhases[auditPhase]}”`;
  return (
    <Box as="article" data-sheet css={PAPER}>
      <Text textAlign="center" fontSize="12pt">
        {tenant.name}
      </Text>
      <Heading as="h2" textAlign="center" fontSize="18pt" letterSpacing="0.15em" my={2}>
        {record.label.replace(/(审批)?单?$/, '审批单')}
      </Heading>
      <Flex justify="space-between" wrap="wrap" mb={1.5}>
        <span>编号：{dto.code}</span>
        <span>状态：{auditPhases[auditPhase]}</span>
      </Flex>
      {caveat && (
        <Text border="2px solid" p={2} mb={2} textAlign="center" fontWeight="bold">
          {caveat}，不能作为审批通过的凭据。
        </Text>
      )}
      <table aria-label="内容">
        <Columns widths={[18, 32, 18, 32]} />
        <tbody>
          {rowsOf(cellsOf(record, dto, status, log)).map((cells, index) => (
            <tr key={index}>
              {cells.map(({ label, text }) => (
                <Fragment key={label}>
                  <th scope="row">{label}</th>
                  <td colSpan={cells.length === 1 ? 3 : 1}>{text}</td>
                </Fragment>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <LineTables record={record} dto={dto} />
      {log.length > 0 && (
        <>
          <h3>审批记录{flowDesc && `（${flowDesc}，第 ${flowVersion} 版）`}</h3>
          <Decisions log={log} view={view} />
        </>
      )}
      <Stack gap={1} mt={3} fontSize="9pt" breakInside="avoid">
        {copyNames.length > 0 && <p>抄送：{copyNames.join('、')}</p>}
        {seal?.hash && (
          <>
            <p>
              封印：<Span fontFamily="mono">{seal.hash.replace(/.{8}(?!$)/g, '$& ')}</Span>
            </p>
            <p>封印由以上内容和每一条审批记录算出。在这条记录的“完整流程”页输入封印，可以核对本单与系统是否一致。</p>
          </>
        )}
        <p>
          {user.fullName}打印于 {printedAt}
        </p>
      </Stack>
    </Box>
  );
}

function Sheet({ view, id }: { view: RecordView; id: RecordId }): ReactNode {
  const { record, paths } = view;
  const reading = useRecord(record, id);
  const status = useQuery(statusQuery(record, id));
  const log = useQuery(query(auditCallsOf(record).getLogs, { id }, { quiet: true }));
  const actions = (
    <>
      <LinkButton quiet to={pathTo(paths.detail, id)}>
        查看记录
      </LinkButton>
      <Button onClick={() => print()}>
        <Printer /> 打印
      </Button>
    </>
  );
  return (
    <Page
      narrow
      description="按 A4 纸排版，也可以在打印窗口中存为 PDF。"
      actions={reading.data && status.data && log.data && actions}
    >
      <Global styles={PRINTING} />
      <Loaded query={reading}>
        {(dto) => (
          <Loaded query={status}>
            {(reply) => (
              <Loaded query={log}>
                {({ items }) => (
                  <Box
                    role="region"
                    aria-label="审批单"
                    tabIndex={0}
                    mdDown={{ overflowX: 'auto' }}
                    _print={{ overflow: 'visible !important' }}
                  >
                    <Paper view={view} dto={dto} status={reply} log={items} />
                  </Box>
                )}
              </Loaded>
            )}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

export const SheetPage = (): ReactNode => <Hosted>{(view, id) => <Sheet view={view} id={id} />}</Hosted>;
