import { Box, Button, chakra, Flex, Text, Textarea } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { inboxCalls, MAX_TASKS, type Inbox, type InboxItem } from '@/domain/catalog/inbox';
import type { InputOf } from '@/domain/wire/call';
import { Check, Labelled, toggled } from '@/ui/controls/controls';
import { useKeptText } from '@/ui/kept-typing';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import { SelectAll } from '@/ui/list/select-all';
import { InboxLine } from '@/ui/record/inbox-line';
import { Money } from '@/ui/values';

function BulkPass({ items, onClose }: { items: InboxItem[]; onClose: () => void }): ReactNode {
  const [opinion, setOpinion, forget] = useKeptText('bulk pass');
  const totalFen = items.reduce((sum, { money }) => sum + Math.round((money ?? 0) * 100), 0);
  const targets = Object.fromEntries(items.map(({ id, code, title }) => [id, `${code} ${title}`]));
  return (
    <BulkDialog
      verb="同意"
      targets={targets}
      send={(taskIds) => request(inboxCalls.bulkPass, { taskIds, opinion })}
      onDone={forget}
      onClose={() => (forget(), onClose())}
    >
      <Text>
        金额合计 <Money yuan={totalFen / 100} fontWeight="semibold" />
        。每条记录都会单独留下您的审批记录。
      </Text>
      <Labelled label="意见（可不填）">
        <Textarea maxLength={2000} value={opinion} onChange={({ target }) => setOpinion(target.value)} />
      </Labelled>
    </BulkDialog>
  );
}

interface QueueProps {
  box: Inbox;
  items: InboxItem[];
  /** The filters, and how many they match on all pages. */
  matching: InputOf<typeof inboxCalls.getAll>;
  total: number;
  current?: InboxItem;
  onOpen: (item: InboxItem) => void;
  /** Shown in place of the rows when there are none. */
  empty: ReactNode;
}

export function Queue({ box, items, matching, total, current, onOpen, empty }: QueueProps): ReactNode {
  const [checked, setChecked] = useState<string[]>([]);
  const [passing, setPassing] = useState<InboxItem[]>();
  const chosen = items.filter(({ id }) => checked.includes(id));
  // By task: a record that is changed and sent again is a new task, which this does not hold.
  const passAll = async (): Promise<void> =>
    setPassing((await request(inboxCalls.getAll, { ...matching, maxResultCount: MAX_TASKS })).items);
  const canChoose = box === 'Waiting' && items.length > 0;
  return (
    <>
      {canChoose && (
        <Flex
          align="center"
          justify="space-between"
          px={4}
          minH={11}
          flexShrink={0}
          bg="bg.subtle"
          borderYWidth={1}
          borderColor="border.muted"
        >
          <Check
            checked={chosen.length === items.length || (chosen.length > 0 && 'indeterminate')}
            onChange={(all) => setChecked(all ? items.map(({ id }) => id) : [])}
          >
            选择本页
          </Check>
          {chosen.length === items.length && total > items.length && (
            <SelectAll size="xs" total={total} most={MAX_TASKS} select={passAll}>
              同意全部 {total} 条
            </SelectAll>
          )}
          {chosen.length > 0 && (
            <Button size="xs" onClick={() => setPassing(chosen)}>
              批量同意 {chosen.length} 条
            </Button>
          )}
        </Flex>
      )}
      {items.length === 0 && empty}
      <Box as="ul" aria-label="审批列表" overflowY="auto" minH={0}>
        {items.map((item) => (
          <Flex
            as="li"
            key={item.id}
            position="relative"
            align="center"
            ps={4}
            bg={item === current ? 'brand.subtle' : undefined}
            borderBottomWidth={1}
            borderColor="border.muted"
            _hover={{ bg: item === current ? undefined : 'bg.subtle' }}
          >
            {canChoose && (
              <Check
                name={`选择 ${item.title}`}
                checked={checked.includes(item.id)}
                onChange={(isIn) => setChecked(toggled(checked, item.id, isIn))}
                me={1}
              />
            )}
            <chakra.button
              flex={1}
              minW={0}
              py={3}
              pe={4}
              textAlign="start"
              cursor="pointer"
              focusVisibleRing="inside"
              aria-current={item === current}
              onClick={() => onOpen(item)}
            >
              <InboxLine item={item} box={box} />
            </chakra.button>
          </Flex>
        ))}
      </Box>
      {passing && <BulkPass items={passing} onClose={() => setPassing(undefined)} />}
    </>
  );
}
