import { Badge, Code, List, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { DatabaseBackup } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import {
  backUpNow,
  DAILY_HOUR,
  getUpkeep,
  STALE_DAYS,
  upkeepKinds,
  type UpkeepKind,
  type UpkeepOutcome,
  type UpkeepRun,
} from '@/domain/upkeep/upkeep';
import { chinaTime } from '@/domain/values/dates';
import { RequestButton } from '@/ui/commands';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded, Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { FromNow } from '@/ui/values';
import { Checkpoints } from './checkpoints';
import { Checkup } from './checkup';
import { SheetNotice } from './sheet-notice';

const OUTCOMES: Record<UpkeepOutcome, [label: string, colour: string]> = {
  Running: ['进行中', 'blue'],
  Succeeded: ['成功', 'green'],
  Problems: ['发现问题', 'orange'],
  Failed: ['没有完成', 'red'],
};

const toMinute = (time: string): string => chinaTime(time).slice(0, 16);
const unbroken = (text: string): ReactNode => <Text whiteSpace="nowrap">{text}</Text>;

const columns: PlainColumn<UpkeepRun>[] = [
  { label: '时间', cell: ({ time }) => unbroken(toMinute(time)) },
  { label: '事项', cell: ({ kind, isDaily }) => unbroken(`${isDaily ? '每日' : '手动'}${upkeepKinds[kind]}`) },
  {
    label: '结果',
    cell: ({ outcome }) => <Badge colorPalette={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>,
  },
];
const summaryColumn: PlainColumn<UpkeepRun> = {
  label: '说明',
  cell: ({ summary }) => summary && <Text flex={1}>{summary}</Text>,
};

function Trouble({ run: { kind, outcome, summary, problems, time } }: { run: UpkeepRun }): ReactNode {
  const which = `${toMinute(time)} 的${upkeepKinds[kind]}`;
  if (outcome === 'Failed')
    return (
      <Notice status="error">
        {which}没有完成{summary ? `：${summary}` : '，请告诉维护服务器的同事'}
      </Notice>
    );
  return (
    <Notice status="warning">
      {which}发现了问题：
      <List.Root ps={4} mt={1}>
        {[...new Set(problems)].map((problem) => (
          <List.Item key={problem}>{problem}</List.Item>
        ))}
      </List.Root>
    </Notice>
  );
}

interface LastProps {
  kind: UpkeepKind;
  time: string | null;
  runs: UpkeepRun[];
  /** When the page's data was fetched. */
  now: number;
  children: ReactNode;
}

function LastSuccess({ kind, time, runs, now, children }: LastProps): ReactNode {
  const latest = runs.find((run) => run.kind === kind && run.outcome !== 'Running');
  const isStale = time !== null && now - Date.parse(time) > STALE_DAYS * 86_400_000;
  const title = `最近一次成功的${upkeepKinds[kind]}`;
  return (
    <Panel title={title} aria-label={title}>
      <Stack gap={3}>
        <Stack direction="row" align="baseline" gap={3} wrap="wrap">
          <Text fontSize="2xl" fontWeight="semibold" color={isStale ? 'orange.fg' : undefined}>
            {time ? <FromNow time={time} /> : '还没有'}
          </Text>
          {time && <Text color="fg.muted">{toMinute(time)}</Text>}
        </Stack>
        {latest && latest.outcome !== 'Succeeded' && <Trouble run={latest} />}
        {isStale && (
          <Notice status="warning">
            已经超过 {STALE_DAYS} 天没有成功{upkeepKinds[kind]}了。
          </Notice>
        )}
        {children}
      </Stack>
    </Panel>
  );
}

function BackupPlan({ keep, folder }: { keep: number; folder: string | null }): ReactNode {
  if (keep === 0) return <Notice status="warning">每日备份已关闭，请向维护服务器的同事确认另有备份。</Notice>;
  if (!folder) return <Text color="fg.muted">备份含数据和附件，保留最近 {keep} 份，由维护服务器的同事保管。</Text>;
  return (
    <Text color="fg.muted" overflowWrap="anywhere">
      最近 {keep} 份每日备份保存在服务器的 <Code display="inline">{folder}</Code>
      ，请定期复制到这台电脑以外的地方。抹除过个人信息的，连同其中的 <Code display="inline">erasures.txt</Code>{' '}
      一起复制。备份含有全部租户的数据，所以不能从网页下载。
    </Text>
  );
}

/** Said once the key is on paper; until then these may be the only ones that can be opened. */
function InClear({ names }: { names: string[] }): ReactNode {
  return (
    <Notice status="warning">
      备份目录里还有早先版本的备份。它们没有加密，里面的密钥也能打开新的备份，请不要复制出去；确定不再退回旧版本后，连同以前的副本一起删除。
      <List.Root ps={4} mt={1}>
        {names.map((name) => (
          <List.Item key={name}>{name}</List.Item>
        ))}
      </List.Root>
    </Notice>
  );
}

const backUp = (): Promise<void> => request(backUpNow, {}, { timeout: 0 }).then(() => toastSuccess('已备份'));

export function UpkeepPage(): ReactNode {
  const status = useQuery(query(getUpkeep, {}));
  const now = status.dataUpdatedAt;
  return (
    <Page
      narrow
      actions={status.data?.folder && <RequestButton request={backUp}>立即备份</RequestButton>}
      description={`每天凌晨 ${DAILY_HOUR} 点自动进行；那时没有开机的，启动五分钟后补做。`}
    >
      <Loaded query={status}>
        {({ lastBackup, lastVerify, keep, folder, runs, sheet, inClear }) => (
          <>
            {sheet === 'Unconfirmed' && <SheetNotice />}
            {sheet === 'Confirmed' && inClear.length > 0 && <InClear names={inClear} />}
            <SimpleGrid columns={{ base: 1, lg: 2 }} gap={4}>
              <LastSuccess kind="Backup" time={lastBackup} runs={runs} now={now}>
                <BackupPlan keep={keep} folder={folder} />
              </LastSuccess>
              <LastSuccess kind="Verify" time={lastVerify} runs={runs} now={now}>
                <Text color="fg.muted">
                  核对每条记录是否与审批时一致、审批记录和附件有没有被改动，以及账目是否平衡。
                </Text>
              </LastSuccess>
            </SimpleGrid>
            <Checkup />
            <Panel title="最近的记录">
              {runs.length === 0 ? (
                <Empty icon={DatabaseBackup} title="还没有记录" hint="第一次备份和核验在服务启动五分钟后进行。" />
              ) : (
                <PlainTable label="最近的记录" columns={folder ? [...columns, summaryColumn] : columns} items={runs} />
              )}
            </Panel>
            <Checkpoints />
          </>
        )}
      </Loaded>
    </Page>
  );
}
