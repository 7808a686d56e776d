import { Input, Button, Span, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query, queryClient } from '@/api/queries';
import { reviewerCalls, type TaskHolder } from '@/domain/approval/reviewer-calls';
import { ColleaguePicker } from '@/ui/approval/colleague-picker';
import { Labelled, Select } from '@/ui/controls/controls';
import type { Option } from '@/ui/inputs/combobox';
import { Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Empty, Loaded, Notice, RefusalNotice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

const itemsOf = (holder?: TaskHolder): { id: string; title: string }[] =>
  holder ? [...holder.tasks, ...holder.requests] : [];

function HandOver({ holders, onClose }: { holders: TaskHolder[]; onClose: () => void }): ReactNode {
  const { user } = useViewer();
  const first =
    holders.find(({ isActive, requests }) => !isActive || requests.length > 0) ??
    holders.find(({ userId }) => userId === user.id) ??
    holders[0];
  const [fromUserId, setFromUserId] = useState(first?.userId ?? 0);
  const [to, setTo] = useState<Option | null>(null);
  const [opinion, setOpinion] = useState('');
  const from = holders.find(({ userId }) => userId === fromUserId);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () =>
      request(reviewerCalls.handOver, { fromUserId, toUserId: Number(to?.value), opinion }, { quiet: true }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['AuditInbox'] }),
  });
  if (data) {
    const refused = data.items.filter((item) => item.error !== null);
    return (
      <Modal title="交接待办" onClose={onClose} footer={<Button onClick={onClose}>完成</Button>}>
        <Notice status={refused.length > 0 ? 'warning' : 'success'}>
          已把 {data.items.length - refused.length} 项待办交给{to?.label}
          {refused.length > 0 && `，${refused.length} 项没有交接`}。
        </Notice>
        {refused.map(({ id, error: reason }) => (
          <Text key={id}>
            {itemsOf(from).find((item) => item.id === id)?.title}：<Span color="fg.error">{reason}</Span>
          </Text>
        ))}
      </Modal>
    );
  }
  const footer = (
    <>
      <QuietButton onClick={onClose}>取消</QuietButton>
      <Button type="submit" disabled={!to} loading={isPending}>
        交接 {itemsOf(from).length} 项
      </Button>
    </>
  );
  return (
    <Modal title="交接待办" footer={footer} onClose={onClose} onSubmit={() => to && !isPending && mutate()}>
      <Text color="fg.muted">
        把一个人的全部待办交给另一位同事，用于离职、调岗或长假。已停用或无权再办的人留下的草稿和被退回、被拒绝的申请也一并交接。每一项都会留下记录。
      </Text>
      <Labelled label="谁的待办">
        <Select
          choices={Object.fromEntries(
            holders.map(({ userId, name, isActive, tasks, requests }) => [
              userId,
              `${name}（${isActive ? '' : '已停用，'}${tasks.length + requests.length} 项）`,
            ]),
          )}
          value={String(fromUserId)}
          onChange={(id) => setFromUserId(Number(id))}
        />
      </Labelled>
      <Labelled label="交给" required>
        <ColleaguePicker chosen={to} onPick={setTo} />
      </Labelled>
      <Labelled label="说明（可不填）">
        <Input maxLength={2000} value={opinion} onChange={({ target }) => setOpinion(target.value)} />
      </Labelled>
      {from && from.flows.length > 0 && (
        <Notice status="info">
          流程“{from.flows.join('”“')}”指名了{from.name}。如果是离职或调岗，还需要管理员修改这些流程。
        </Notice>
      )}
      <RefusalNotice error={error} />
    </Modal>
  );
}

export function HandOverDialog({ onClose }: { onClose: () => void }): ReactNode {
  const holders = useQuery({ ...query(reviewerCalls.getTaskHolders, {}), ...ONCE });
  if (holders.isPending) return null;
  if (holders.data?.items.length) return <HandOver holders={holders.data.items} onClose={onClose} />;
  return (
    <Modal title="交接待办" onClose={onClose}>
      <Loaded query={holders}>{() => <Empty title="没有可以交接的待办" />}</Loaded>
    </Modal>
  );
}
