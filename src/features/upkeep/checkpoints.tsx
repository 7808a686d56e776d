import { Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { download } from '@/api/client';
import { query } from '@/api/queries';
import { checkpointMail } from '@/domain/services/checkpoint-mail';
import { checkpointCalls, spacedOut, type CheckpointLine } from '@/domain/upkeep/checkpoints';
import { chinaTime, monthLabel } from '@/domain/values/dates';
import { SettingsPanel } from '@/ui/form/settings-panel';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { Panel, QuietButton } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';

const columns: PlainColumn<CheckpointLine>[] = [
  {
    label: '存证',
    cell: ({ id, closedMonth }) => `第 ${id} 号${closedMonth ? `，${monthLabel(closedMonth)}结账` : ''}`,
  },
  { label: '时间', cell: ({ time }) => chinaTime(time).slice(0, 16) },
  { label: '指纹', cell: ({ fingerprint }) => <Text fontFamily="mono">{spacedOut(fingerprint.slice(0, 32))}…</Text> },
  {
    label: '文件',
    cell: ({ id }) => (
      <QuietButton
        size="xs"
        aria-label={`下载第 ${id} 号存证`}
        onClick={() => void download(checkpointCalls.download, { id })}
      >
        下载
      </QuietButton>
    ),
  },
];

/** The latest few are enough, since each vouches for all before it. */
export function Checkpoints(): ReactNode {
  const latest = useQuery(query(checkpointCalls.getAll, { maxResultCount: 5 }, { alsoOn: [checkpointMail.service] }));
  return (
    <>
      <Panel title="存证">
        <Stack gap={3}>
          <Text color="fg.muted">
            每天和每次结账时，善录给全部审批记录、账目和日志算一个指纹并签名。在这台电脑以外留一份，以后即使是管数据库的人改写了它们，也核对得出来。
          </Text>
          <Loaded query={latest}>
            {({ items }) =>
              items.length > 0 ? (
                <PlainTable label="存证" columns={columns} items={items} />
              ) : (
                <Text>第一份存证随第一次每日核验生成。</Text>
              )
            }
          </Loaded>
        </Stack>
      </Panel>
      {latest.data?.isUnsent && <Notice status="warning">还没有设置邮件服务，下面的收件人收不到存证。</Notice>}
      <SettingsPanel group={checkpointMail} />
    </>
  );
}
