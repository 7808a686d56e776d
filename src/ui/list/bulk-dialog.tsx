import { Text } from '@chakra-ui/react';
import { Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import type { BulkOutcome } from '@/domain/wire/params';
import { ProgressLine } from '../controls/drop-zone';
import { lazily } from '../feature';
import { Confirm } from '../modal';
import { toastSuccess } from '../toaster';

const BulkResult = lazily(async () => (await import('./bulk-result')).BulkResult);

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

/** Confirms an action on the records that it was opened with, runs it until it ends or is stopped, and reports on each. */
export function BulkDialog({ verb, danger, send, onDone, onClose, children, ...props }: BulkDialogProps): ReactNode {
  const [targets] = useState(props.targets);
  const [outcomes, setOutcomes] = useState<BulkOutcome['items']>([]);
  const [step, setStep] = useState<'asking' | 'running' | 'stopping' | 'ended'>('asking');
  const isStopped = useRef(false);
  useEffect(() => () => void (isStopped.current = true), []);
  const ids = Object.keys(targets);

  async function run(): Promise<void> {
    isStopped.current = false;
    setStep('running');
    // After a dropped connection, trying again carries on from where it stopped.
    let all = outcomes;
    try {
      while (all.length < ids.length && !isStopped.current) {
        const { items } = await send(ids.slice(all.length, all.length + PER_REQUEST));
        all = [...all, ...items];
        setOutcomes(all);
        onDone(items.flatMap(({ id, error }) => (error === null ? [String(id)] : [])));
      }
    } finally {
      setStep('asking');
    }
    if (all.length < ids.length || all.some(({ error }) => error !== null)) return setStep('ended');
    toastSuccess(`已${verb} ${ids.length} 条`);
    return onClose();
  }

  function leave(): void {
    isStopped.current = true;
    if (step !== 'asking') setStep('stopping');
    else if (outcomes.length > 0) setStep('ended');
    else onClose();
  }

  if (step === 'ended')
    return (
      <Suspense>
        <BulkResult verb={verb} targets={targets} outcomes={outcomes} onClose={onClose} />
      </Suspense>
    );
  return (
    <Confirm
      title={`${verb} ${ids.length} 条记录`}
      label={verb}
      cancelLabel={{ asking: '取消', running: '停止', stopping: '正在停止…' }[step]}
      danger={danger}
      action={run}
      isStoppable
      staysOpen
      onClose={leave}
    >
      {children}
      {(step !== 'asking' || outcomes.length > 0) && (
        <>
          <ProgressLine done={outcomes.length / ids.length} />
          <Text role="status" color="fg.muted">
            已处理 {outcomes.length} / {ids.length} 条
          </Text>
        </>
      )}
    </Confirm>
  );
}
