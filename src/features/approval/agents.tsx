import { Button, Flex, SimpleGrid, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { agencyFields, reviewerCalls } from '@/domain/approval/reviewer-calls';
import { chinaDate } from '@/domain/values/dates';
import { ColleaguePicker } from '@/ui/approval/colleague-picker';
import { Labelled } from '@/ui/controls/controls';
import type { Option } from '@/ui/inputs/combobox';
import { FieldInput } from '@/ui/inputs/field-input';
import { Confirm } from '@/ui/modal';
import { toastSuccess } from '@/ui/toaster';

function Arranged(): ReactNode {
  const items = useQuery(query(reviewerCalls.getAgents, {})).data?.items ?? [];
  const { mutate: cancel } = useMutation({ mutationFn: (id: string) => request(reviewerCalls.deleteAgent, { id }) });
  return (
    <Stack as="ul" gap={2} _empty={{ display: 'none' }}>
      {items.map(({ id, agentName, startDate, endDate }) => (
        <Flex
          as="li"
          key={id}
          align="center"
          justify="space-between"
          gap={2}
          ps={3}
          pe={1}
          py={1}
          bg="bg.subtle"
          rounded="l2"
        >
          <Text>
            {startDate} 至 {endDate}，由{agentName}代理
          </Text>
          <Button variant="ghost" size="xs" onClick={() => cancel(id)}>
            取消代理
          </Button>
        </Flex>
      ))}
    </Stack>
  );
}

export function AgentsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [agent, setAgent] = useState<Option | null>(null);
  const [dates, setDates] = useState(() => ({ startDate: chinaDate(new Date()), endDate: '' }));
  async function save(): Promise<void> {
    await request(reviewerCalls.createAgent, { agentUserId: Number(agent?.value), ...dates }, { quiet: true });
    toastSuccess('已设置代理');
  }
  return (
    <Confirm title="休假代理" label="设置代理" cancelLabel="关闭" disabled={!agent} action={save} onClose={onClose}>
      <Text color="fg.muted">这段时间里新到的审批交给代理人，记录上会写明是代您审批。已有的待办请用“交接待办”。</Text>
      <Arranged />
      <Labelled label="代理人" required>
        <ColleaguePicker chosen={agent} onPick={setAgent} />
      </Labelled>
      <SimpleGrid columns={2} gap={4}>
        {(['startDate', 'endDate'] as const).map((name) => (
          <Labelled key={name} label={agencyFields[name].label} required>
            <FieldInput
              field={agencyFields[name]}
              value={dates[name]}
              onChange={(date) => setDates((before) => ({ ...before, [name]: String(date) }))}
            />
          </Labelled>
        ))}
      </SimpleGrid>
    </Confirm>
  );
}
