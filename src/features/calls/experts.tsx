import { Box, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { expertCalls, expertFields, type ExpertRow } from '@/domain/calls/experts';
import { openCall, type OpenCall } from '@/domain/calls/open-call';
import { takesExperts } from '@/machines/call/call';
import { Check } from '@/ui/controls/controls';
import { CommandDialog } from '@/ui/form/command-dialog';
import { LoadedTable, type PlainColumn } from '@/ui/list/plain-table';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { Issuing, Reissuing } from './issuing';

const QUIET = { quiet: true };

function Removal({ expert, onClose }: { expert: ExpertRow; onClose: () => void }): ReactNode {
  const { id, name, scoredCount } = expert;
  const [dropsScores, setDropsScores] = useState(false);
  const action = (): Promise<null> => request(expertCalls.remove, { id, dropsScores }, QUIET);
  return (
    <Confirm title={`移除专家：${name}`} label="移除" size="sm" danger action={action} onClose={onClose}>
      <Text>链接立即失效，还没有提交评分的申请改派给其他专家。</Text>
      {scoredCount > 0 && (
        <Check checked={dropsScores} onChange={setDropsScores}>
          已提交的 {scoredCount} 个分数也不算，请别人重评
        </Check>
      )}
    </Confirm>
  );
}

const reissuing = ({ id, name }: ExpertRow, onClose: () => void): ReactNode => (
  <Reissuing
    name={name}
    note="原来的链接会失效，已经打的分数都还在。"
    send={() => request(expertCalls.reissueLink, { id }, QUIET)}
    onClose={onClose}
  />
);

const standingOf = ({ hasAccount, hasDeclared }: ExpertRow): string =>
  hasAccount ? (hasDeclared ? '已作声明' : '还没有作声明') : '账号已结束';

const COLUMNS: PlainColumn<ExpertRow>[] = [
  {
    label: '专家',
    cell: ({ name, affiliation }) => (
      <>
        {name}{' '}
        <Text as="span" color="fg.muted" fontWeight="normal">
          {affiliation}
        </Text>
      </>
    ),
  },
  { label: '利益冲突', cell: standingOf },
  { label: '回避', alignEnd: true, cell: ({ conflictCount }) => conflictCount || null },
  { label: '已评 / 分到', alignEnd: true, cell: (one) => `${one.scoredCount} / ${one.assignedCount}` },
];

export function Experts({ call }: { call: OpenCall }): ReactNode {
  const experts = useQuery(query(expertCalls.getAll, { openCallId: call.id }, { alsoOn: [openCall.service] }));
  const mayChange = useMay(openCall)('RunCall') && takesExperts(call);
  const count = experts.data?.items.filter(({ hasAccount }) => hasAccount).length ?? 0;

  const adding = (onClose: () => void): ReactNode => (
    <Issuing
      onClose={onClose}
      asking={(onIssued, close) => (
        <CommandDialog
          title="添加专家"
          label="添加"
          note="专家不用注册。凭链接只能看到分给自己的申请，出结果后链接失效。"
          fields={expertFields}
          send={async (values) => {
            const link = await request(expertCalls.add, { ...values, openCallId: call.id }, QUIET);
            onIssued({ ...link, name: String(values.name) });
          }}
          onClose={close}
        />
      )}
    />
  );
  const buttons: PlainColumn<ExpertRow> = {
    label: '操作',
    alignEnd: true,
    cell: (expert) =>
      expert.hasAccount ? (
        <Flex gap={2} justify="end">
          <DialogButton size="xs" dialog={(close) => reissuing(expert, close)}>
            重发链接
          </DialogButton>
          <DialogButton size="xs" color="fg.error" dialog={(close) => <Removal expert={expert} onClose={close} />}>
            移除
          </DialogButton>
        </Flex>
      ) : null,
  };
  return (
    <Panel
      title="评审专家"
      actions={
        mayChange && (
          <DialogButton size="xs" dialog={adding}>
            <Plus /> 添加专家
          </DialogButton>
        )
      }
    >
      {mayChange && count > 0 && count < call.expertCount && (
        <Box mb={3}>
          <Notice status="warning">
            每份申请要 {call.expertCount} 位专家，现在只有 {count} 位。
          </Notice>
        </Box>
      )}
      <LoadedTable
        label="评审专家"
        query={experts}
        columns={mayChange ? [...COLUMNS, buttons] : COLUMNS}
        empty="还没有专家。"
      />
    </Panel>
  );
}
