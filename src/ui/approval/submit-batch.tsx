import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, refreshService } from '@/api/queries';
import { batchCallsOf, type BatchChoice } from '@/domain/approval/batches';
import type { Declaration } from '@/domain/records/declaration';
import { Confirm, DialogButton } from '../modal';
import { Loading, RefusalNotice } from '../states';
import { toastSuccess } from '../toaster';
import { Money } from '../values';
import { QUIET } from './decision-dialog';
import { useOverrunReason } from './overrun';
import { Trail } from './trail';

interface SubmitBatchProps {
  record: Declaration;
  which: BatchChoice;
  onDone?: () => void;
  onClose: () => void;
}

/** Sends many drafts through one approval, after showing how many they are and who will review them. */
export function SubmitBatch({ record, onDone, onClose, ...props }: SubmitBatchProps): ReactNode {
  const [which] = useState(props.which);
  const calls = batchCallsOf(record);
  const { data: batch, error } = useQuery({
    queryKey: ['batch', record.service, which],
    queryFn: () => request(calls.createQuery, which, QUIET),
    ...ONCE,
  });
  const overrun = useOverrunReason(batch?.overrun);
  async function submit(): Promise<void> {
    const { totalCount } = await overrun.send((stated) => request(calls.start, { ...which, ...stated }, QUIET));
    toastSuccess(`已提交 ${totalCount} 条`);
    onDone?.();
    await refreshService(record.service);
  }
  return (
    <Confirm
      title="合为一次审批"
      label="提交审批"
      disabled={!batch}
      isReady={overrun.isReady}
      action={submit}
      onClose={onClose}
    >
      {batch ? (
        <>
          <Text>
            共 {batch.totalCount} 条{record.label}
            {batch.totalMoney !== null && (
              <>
                ，合计 <Money yuan={batch.totalMoney} fontWeight="semibold" />
              </>
            )}
            。审批人会看到全部明细，一次决定整批。
          </Text>
          {overrun.input}
          <Text color="fg.muted">将按“{batch.flowDesc}”送审：</Text>
          <Trail label="审批人" steps={batch.nodes} />
        </>
      ) : (
        !error && <Loading />
      )}
      <RefusalNotice error={error} />
    </Confirm>
  );
}

/** The button that follows an import. */
export function SubmitImport({
  reportName,
  ...props
}: Pick<SubmitBatchProps, 'record' | 'onDone'> & { reportName: string }): ReactNode {
  return (
    <DialogButton main dialog={(close) => <SubmitBatch {...props} which={{ reportName }} onClose={close} />}>
      整批提交审批
    </DialogButton>
  );
}
