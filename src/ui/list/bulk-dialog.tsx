import { Button, List, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { BulkOutcome } from '@/domain/wire/params';
import { ProgressLine } from '../controls/drop-zone';
import { Confirm, Modal } from '../modal';
import { Notice } from '../states';
import { toastSuccess } from '../toaster';

// Small enough that each request stays well inside the time-out.
const PER_REQUEST = 25;

interface BulkDialogProps {
  /** The verb, such as 提交. */
  verb: string;
  /** The names of the records, by id. */
  targets: Record<string, string>;
  danger?: boolean;
  send: (ids: string[]) => Promise<BulkOutcome>;
  /** Called with the ids that are done, as they are. */
  onDone: (ids: string[]) => void;
  onClose: () => void;
  children?: ReactNode;
}

/** Confirms an action on many records, runs it, and reports each one that was refused. */
export function BulkDialog({ verb, danger, send, onDone, onClose, children, ...props }: BulkDialogProps): ReactNode {
  const [targets] = useState(props.targets);
  const [outcomes, setOutcomes] = useState<BulkOutcome['items']>([]);
  const ids = Object.keys(targets);
  const refused = outcomes.filter(({ error }) => error !== null);

  async function run(): Promise<void> {
    // After a dropped connection, trying again carries on from where it stopped.
    let all = outcomes;
    while (all.length < ids.length) {
      const { items } = await send(ids.slice(all.length, all.length + PER_REQUEST));
      all = [...all, ...items];
      setOutcomes(all);
      onDone(items.flatMap(({ id, error }) => (error === null ? [String(id)] : [])));
    }
    if (all.some(({ error }) => error !== null)) return;
    toastSuccess(`已${verb} ${ids.length} 条`);
    onClose();
  }

  if (outcomes.length < ids.length || refused.length === 0) {
    return (
      <Confirm
        title={`${verb} ${ids.length} 条记录`}
        label={verb}
        danger={danger}
        action={run}
        staysOpen
        onClose={onClose}
      >
        {children}
        {outcomes.length > 0 && <ProgressLine done={outcomes.length / ids.length} />}
      </Confirm>
    );
  }
  return (
    <Modal title={`批量${verb}的结果`} size="lg" onClose={onClose} footer={<Button onClick={onClose}>知道了</Button>}>
      <Notice status="warning">
        已{verb} {ids.length - refused.length} 条，{refused.length} 条没有{verb}：
      </Notice>
      <List.Root variant="plain" gap={2} maxH="50vh" overflowY="auto" tabIndex={0}>
        {refused.map(({ id, error }) => (
          <List.Item key={id} display="block">
            <Text fontWeight="medium">{targets[id]}</Text>
            <Text color="fg.muted">{error}</Text>
          </List.Item>
        ))}
      </List.Root>
    </Modal>
  );
}
