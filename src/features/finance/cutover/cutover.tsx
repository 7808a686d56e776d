import { Box, Link, List, Stack, Text } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { urlOf } from '@/api/client';
import { query } from '@/api/queries';
import { financeImport } from '@/domain/finance/cutover';
import { cutoverCalls, type CutoverReport } from '@/domain/finance/cutover-calls';
import { cutoverSheets, type SheetName } from '@/domain/finance/cutover-sheets';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { fieldsOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { DropZone, ProgressLine } from '@/ui/controls/drop-zone';
import { pathTo } from '@/ui/feature';
import { useLooseFields } from '@/ui/form/loose-fields';
import { TrialButtons, useFileTrial } from '@/ui/import/file-trial';
import { RowsGrid } from '@/ui/import/preview';
import { Pager } from '@/ui/list/pager';
import { LoadedTable, PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { TabStrip } from '@/ui/list/tab-strip';
import { useLocalState } from '@/ui/list/use-local-state';
import { ActionBar, Page, Panel, TextLink } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { Empty, Loaded, Notice, Notices, RefusalNotice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { Money, PhaseBadge } from '@/ui/values';
import { useMay } from '@/ui/viewer';

type SheetRow = CutoverReport['sheets'][number] & { id: string };

const freshIn = ({ Inserted = 0, Updated = 0 }: Record<string, number>): number => Inserted + Updated;

const SHEET_COLUMNS: PlainColumn<SheetRow>[] = [
  { label: '工作表', cell: ({ sheet }) => cutoverSheets[sheet].label },
  { label: '新增', alignEnd: true, cell: ({ counts }) => freshIn(counts) },
  { label: '已存在', alignEnd: true, cell: ({ counts }) => counts.Exist },
  { label: '有问题', alignEnd: true, cell: ({ count, counts }) => count - freshIn(counts) - (counts.Exist ?? 0) },
  { label: '金额合计', alignEnd: true, cell: ({ money }) => (money === null ? null : <Money yuan={money} />) },
];
const OPENING_COLUMNS: PlainColumn<CutoverReport['openings'][number]>[] = [
  { label: '账户或资金', cell: ({ name }) => name },
  { label: '年初余额', alignEnd: true, cell: ({ opening }) => <Money yuan={opening} /> },
  { label: '启用日余额', alignEnd: true, cell: ({ balance }) => <Money yuan={balance} /> },
];

function Preview({
  report: { problems, warnings, sheets, rows, openings, counts, totalCount },
}: {
  report: CutoverReport;
}): ReactNode {
  return (
    <Stack gap={4}>
      <Notices status="error" texts={problems} />
      {counts.Exist === totalCount && <Notice status="info">这些内容都已经导入过，不会重复添加。</Notice>}
      <Notices texts={warnings} />
      <PlainTable
        label="预览结果"
        columns={SHEET_COLUMNS}
        items={sheets.map((row) => Object.assign({ id: row.sheet }, row))}
      />
      {rows.length > 0 && (
        <>
          <Text fontWeight="medium">请改正这些行，再重新选择文件</Text>
          <RowsGrid
            label="有问题的行"
            headers={['位置', '原因']}
            rows={rows.map(({ sheet, rowNo, message }) => [`${cutoverSheets[sheet].label} 第 ${rowNo} 行`, message])}
          />
        </>
      )}
      {openings.length > 0 && (
        <>
          <Text fontWeight="medium">请把倒推的年初余额与去年的报表核对。对不上，说明本年收支有遗漏。</Text>
          <PlainTable label="年初余额" columns={OPENING_COLUMNS} items={openings} />
        </>
      )}
    </Stack>
  );
}

function NewImport(): ReactNode {
  const navigate = useNavigate();
  const { values, inputs, isReady } = useLooseFields(
    { cutoverDate: { ...financeImport.fields.cutoverDate, hint: '余额都是这一天结束时的' } },
    null,
  );
  const trial = useFileTrial(cutoverCalls.import, ({ id }) => {
    if (id) void navigate(pathTo(pathsOf(financeImport).detail, id), { state: { submit: true } });
  });
  const { shown, send, progress, error } = trial;
  if (!shown) {
    return (
      <Panel title="导入工作簿">
        <Stack gap={4}>
          <List.Root as="ol" ps={5} gap={1}>
            <List.Item>
              <Link href={urlOf(cutoverCalls.downloadTemplate, {})} download variant="underline">
                下载模板
              </Link>
              ，填上账户、限定性资金和库存的余额，前三年的收入和净资产，在执行的项目，以及今年已有的收支。
            </List.Item>
            <List.Item>填写启用日期，上传后核对预览。这一步不会写入。</List.Item>
            <List.Item>提交审批。通过之后全部一次入账；同样的内容再导入不会重复。</List.Item>
          </List.Root>
          {inputs}
          <DropZone
            label="选择工作簿"
            hint="Excel，不超过 50 MB"
            progress={progress}
            onFiles={([file]) =>
              file && isReady() && send('Preview', { cutoverDate: String(values.cutoverDate) }, file)
            }
          />
          <RefusalNotice error={error} />
        </Stack>
      </Panel>
    );
  }
  const { file, options, report } = shown;
  const isSound = report.rows.length + report.problems.length === 0 && freshIn(report.counts) > 0;
  return (
    <>
      <Panel title={`预览：${file.name}，${options.cutoverDate} 启用`} overflowWrap="anywhere">
        <Preview report={report} />
      </Panel>
      {progress !== undefined && <ProgressLine done={progress} />}
      <RefusalNotice error={error} />
      <ActionBar>
        <TrialButtons trial={trial} verb="提交审批" isSound={isSound} onImport={() => send('Import', options)} />
      </ActionBar>
    </>
  );
}

const IMPORT_COLUMNS: PlainColumn<Dto<typeof financeImport>>[] = [
  {
    label: '文件',
    cell: ({ id, fileName }) => <TextLink to={pathTo(pathsOf(financeImport).detail, id)}>{fileName}</TextLink>,
  },
  { label: '状态', cell: ({ auditPhase }) => <PhaseBadge phase={auditPhase} /> },
  { label: '启用日期', cell: ({ cutoverDate }) => cutoverDate },
  { label: '账户余额合计', alignEnd: true, cell: ({ totalMoney }) => <Money yuan={totalMoney ?? 0} /> },
  { label: '导入人', cell: ({ titles }) => titles.creatorUserId },
];

export function CutoverPage(): ReactNode {
  const earlier = useQuery(query(callsOf(financeImport).getAll, { maxResultCount: 100 }));
  return (
    <Page narrow description="从表格改用本系统时，把已有的账一次带进来。">
      {useMay(financeImport)('Import') && <NewImport />}
      <Panel title="导入记录">
        <LoadedTable label="导入记录" columns={IMPORT_COLUMNS} query={earlier} empty={<Empty title="还没有导入过" />} />
      </Panel>
    </Page>
  );
}

function Rows({ id, sheet }: { id: string; sheet: SheetName }): ReactNode {
  const state = useLocalState(50);
  const paging = { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const rows = useQuery({
    ...query(cutoverCalls.getRows, { id, sheet, ...paging }, { quiet: true }),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={rows}>
      {({ items, totalCount }) => {
        const used = fieldsOf(cutoverSheets[sheet] as Declaration).filter(([name]) =>
          items.some(({ values }) => values[name]),
        );
        return (
          <>
            <RowsGrid
              label={cutoverSheets[sheet].label}
              headers={['行', ...used.map(([, { label }]) => label)]}
              rows={items.map(({ rowNo, values }) => [rowNo, ...used.map(([name]) => values[name] ?? '')])}
            />
            <Box mx={-4}>
              <Pager state={state} total={totalCount} compact />
            </Box>
          </>
        );
      }}
    </Loaded>
  );
}

export function RecordFacts(): ReactNode {
  const { id, contents } = useShown(financeImport).dto;
  const [chosen, setChosen] = useState<string>();
  const shown = contents?.find(({ sheet }) => sheet === chosen) ?? contents?.[0];
  return (
    <>
      <Facts of={financeImport} title="导入信息" names={['cutoverDate', 'totalMoney', 'fileName']} />
      {shown && (
        <Panel py={{ base: 1, md: 1 }}>
          <TabStrip
            label="工作表"
            tabs={(contents ?? []).map(({ sheet, count }) => ({
              value: sheet,
              label: cutoverSheets[sheet].label,
              count,
            }))}
            value={shown.sheet}
            onChange={setChosen}
          />
          <Text color="fg.muted" my={3}>
            共 {shown.count} 行
            {shown.money !== null && (
              <>
                ，合计 <Money yuan={shown.money} color="fg" fontWeight="semibold" />
              </>
            )}
          </Text>
          <Rows key={shown.sheet} id={id} sheet={shown.sheet} />
        </Panel>
      )}
    </>
  );
}
