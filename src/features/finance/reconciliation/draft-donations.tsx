import { Button, List, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { reconciliationCalls } from '@/domain/finance/reconciliation';
import { pathsOf } from '@/domain/pages/page';
import type { InputOf, OutputOf } from '@/domain/wire/call';
import { QUIET } from '@/ui/approval/decision-dialog';
import { SubmitBatch } from '@/ui/approval/submit-batch';
import { Confirm, Modal } from '@/ui/modal';
import { LinkButton, QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';

type Call = typeof reconciliationCalls.draftDonations;

/** Turns receipts that the books lack into donations, and offers to submit them together. */
export function DraftDonations({
  which,
  onDone,
  onClose,
}: {
  which: InputOf<Call>;
  onDone: () => void;
  onClose: () => void;
}): ReactNode {
  const [outcome, setOutcome] = useState<OutputOf<Call>>();
  const [isSubmitting, setSubmitting] = useState(false);
  async function draft(): Promise<void> {
    setOutcome(await request(reconciliationCalls.draftDonations, which, QUIET));
    onDone();
    await refreshService(donation.service);
  }
  if (!outcome) {
    return (
      <Confirm title="生成捐赠草稿" label="生成" staysOpen action={draft} onClose={onClose}>
        <Text>
          {which.lineIds ? `为所选的 ${which.lineIds.length} 笔收入各` : '为账面没有的每笔收入'}生成一条捐赠草稿。
          {(!which.lineIds || which.skipDoubtful) && '利息、退款，以及可能已经登记过的，会留下来由您判断。'}
          捐赠人取自对方户名，都先记为非限定性，提交前可以修改。
        </Text>
      </Confirm>
    );
  }
  const { ids, skipped } = outcome;
  if (isSubmitting) return <SubmitBatch record={donation} which={{ ids }} onClose={onClose} />;
  const footer =
    ids.length > 0 ? (
      <>
        <LinkButton quiet to={`${pathsOf(donation).list}?auditPhase=Draft`}>
          先去核对
        </LinkButton>
        <Button onClick={() => setSubmitting(true)}>整批提交审批</Button>
      </>
    ) : (
      <QuietButton onClick={onClose}>知道了</QuietButton>
    );
  return (
    <Modal title="生成捐赠草稿" size="lg" footer={footer} onClose={onClose}>
      <Notice status={ids.length > 0 ? 'success' : 'info'}>
        已生成 {ids.length} 条草稿{skipped.length > 0 && `，${skipped.length} 笔没有生成`}。
      </Notice>
      {skipped.length > 0 && (
        <List.Root ps={5} gap={1} maxH="40vh" overflowY="auto" tabIndex={0}>
          {[...new Set(skipped)].map((reason) => (
            <List.Item key={reason}>{reason}</List.Item>
          ))}
        </List.Root>
      )}
    </Modal>
  );
}
