import { Box, Button, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { BulkOutcome } from '@/domain/wire/params';
import { Modal } from '../modal';
import { Notice } from '../states';
import { Pager } from './pager';
import { TabStrip } from './tab-strip';
import { useLocalState } from './use-local-state';

interface BulkResultProps {
  verb: string;
  /** The names of the records, by id, in the order in which they were sent. */
  targets: Record<string, string>;
  outcomes: BulkOutcome['items'];
  onClose: () => void;
}

/** What became of each record: refused with its reason, not reached, or done. */
export function BulkResult({ verb, targets, outcomes, onClose }: BulkResultProps): ReactNode {
  const waiting = Object.keys(targets).slice(outcomes.length);
  const groups = [
    { label: `不能${verb}`, items: outcomes.filter(({ error }) => error !== null) },
    { label: '未处理', items: waiting.map((id) => ({ id, error: null })) },
    { label: `已${verb}`, items: outcomes.filter(({ error }) => error === null) },
  ].filter(({ items }) => items.length > 0);
  const [shown, show] = useState(groups[0]?.label ?? '');
  const items = groups.find(({ label }) => label === shown)?.items ?? [];
  const paging = useLocalState(50);
  const { page, pageSize } = paging;
  const counts = groups.toReversed().map((group) => `${group.label} ${group.items.length} 条`);
  return (
    <Modal title={`批量${verb}的结果`} size="lg" onClose={onClose} footer={<Button onClick={onClose}>知道了</Button>}>
      <Notice status="warning">
        {waiting.length > 0 && '已停止。'}
        {counts.join('，')}。
      </Notice>
      <Box>
        <TabStrip
          label="结果"
          tabs={groups.map((group) => ({ value: group.label, label: group.label, count: group.items.length }))}
          value={shown}
          onChange={(label) => (show(label), paging.reset())}
        />
        <Box as="ul" key={shown + page} aria-label={shown} maxH="40vh" overflowY="auto" tabIndex={0}>
          {items.slice((page - 1) * pageSize, page * pageSize).map(({ id, error }) => (
            <Box as="li" key={id} py={2} borderTopWidth={1} borderColor="border.muted" overflowWrap="anywhere">
              <Text fontWeight={error ? 'medium' : undefined}>{targets[id]}</Text>
              {error && <Text color="fg.muted">{error}</Text>}
            </Box>
          ))}
        </Box>
        {items.length > pageSize && <Pager state={paging} total={items.length} compact />}
      </Box>
    </Modal>
  );
}
