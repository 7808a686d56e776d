import { Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { paymentRun } from '@/domain/finance/payment-run';
import { runCalls } from '@/domain/finance/run-calls';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { runLife } from '@/machines/payment/run';
import { Commands, type Offer } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { Confirm, DialogButton } from '@/ui/modal';
import { Fact, Facts } from '@/ui/record/facts';
import { LinkedFact, RecordLink } from '@/ui/record/linked';
import { RecordPage } from '@/ui/record/record-page';
import { Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { Payments } from './payments';
import { DownloadDialog, ResultDialog } from './run-dialogs';
import { PATIENT, RUN_STATUS } from './run-list';

export { Form, List } from './run-list';

function useExpenses(id: string): { items: { id: string; code: string | null }[]; isApproved: boolean } {
  const items = useQuery(query(runCalls.getExpenses, { id }, { alsoOn: [expense.service] })).data?.items ?? [];
  return { items, isApproved: items.some(({ auditPhase }) => auditPhase === 'Approved') };
}

function Actions(): ReactNode {
  const run = useShown(paymentRun).dto;
  const { id, kind, openCount, failedCount } = run;
  const [may, navigate, { isApproved }] = [useMay(paymentRun), useNavigate(), useExpenses(id)];
  const [hasFile, isSent] = [kind !== 'Withheld', !runLife.can(run, 'Send')];
  const downloading = (close: () => void): ReactNode => <DownloadDialog run={run} onClose={close} />;
  const cancelling: Offer = {
    dialog: (close) => (
      <Confirm
        title="取消这个批次"
        label="取消批次"
        cancelLabel="返回"
        danger
        action={() => request(runCalls.cancel, { id }, PATIENT)}
        onClose={close}
      >
        <Text>{kind === 'People' ? '它的支出会一并撤回或作废。' : '其中的款项回到待付，可以另行付款。'}</Text>
      </Confirm>
    ),
  };
  async function resend(): Promise<void> {
    await navigate(pathTo(pathsOf(paymentRun).detail, (await request(runCalls.resend, { id }, PATIENT)).id));
  }
  const resending = (close: () => void): ReactNode => (
    <Confirm title="重付没有付成的款项" label="重付" action={resend} onClose={close}>
      <Text>
        它们会进入一个新批次。账户更正已经确认的用新账户，没有更正的仍用原账户；更正还在确认的不在其中，确认之后再点一次重付。
      </Text>
    </Confirm>
  );
  return (
    <>
      <Commands
        life={runLife}
        of={run}
        offers={{
          Cancel: hasFile && may('Create') && cancelling,
          Send: hasFile && isApproved && may('DownloadBankFile') && { main: true, dialog: downloading },
        }}
      />
      {hasFile && isSent && openCount > 0 && may('DownloadBankFile') && (
        <DialogButton dialog={downloading}>再次下载</DialogButton>
      )}
      {failedCount > 0 && may('Create') && (
        <DialogButton main={openCount === 0} dialog={resending}>
          重付
        </DialogButton>
      )}
      {openCount > 0 && (isSent || !hasFile) && may('Pay') && (
        <DialogButton main dialog={(close) => <ResultDialog run={run} onClose={close} />}>
          {runLife.verbOf('Settle')}
        </DialogButton>
      )}
    </>
  );
}

function Links({
  label,
  service,
  items,
}: {
  label: string;
  service: string;
  items: { id: string; code: string | null }[];
}): ReactNode {
  return (
    items.length > 0 && (
      <Fact label={label}>
        <Flex wrap="wrap" columnGap={3} rowGap={1}>
          {items.map(({ id, code }) => (
            <RecordLink key={id} service={service} id={id}>
              {code}
            </RecordLink>
          ))}
        </Flex>
      </Fact>
    )
  );
}

function Summary(): ReactNode {
  const run = useShown(paymentRun).dto;
  const { items, isApproved } = useExpenses(run.id);
  const later = useQuery(query(callsOf(paymentRun).getAll, { originId: run.id, maxResultCount: 50 })).data?.items ?? [];
  const isOfMany = run.kind === 'People' || run.kind === 'Payroll';
  return (
    <>
      {isOfMany && items.length > 0 && !isApproved && runLife.can(run, 'Send') && (
        <Notice status="info">下面的支出通过审批之后，才能下载银行文件。</Notice>
      )}
      <Facts
        of={paymentRun}
        title="批次"
        lead={<Fact label="状态">{RUN_STATUS.cell(run)}</Fact>}
        names={['totalMoney', 'paidMoney', 'paymentCount', 'accountId', 'projectId', 'downloadTime']}
      >
        <Fact label="编号">{run.code}</Fact>
        <LinkedFact of={paymentRun} name="originId" />
        <Links label="支出" service={expense.service} items={isOfMany ? items : []} />
        <Links
          label="后续批次"
          service={paymentRun.service}
          items={later.map(({ id, code, caption }) => ({ id, code: `${code} ${caption}` }))}
        />
      </Facts>
      <Payments />
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={paymentRun} actions={<Actions />}>
    <Summary />
  </RecordPage>
);
