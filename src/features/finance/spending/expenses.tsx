import { Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { expense } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { paymentRun } from '@/domain/finance/payment-run';
import { refund } from '@/domain/finance/refund';
import { pathsOf } from '@/domain/pages/page';
import type { Dto } from '@/domain/records/declaration';
import { changePathOf, CHANGES_PATH } from '@/features/finance/paths';
import { lazily, pathTo } from '@/ui/feature';
import { lazyScreen } from '@/ui/lazy-screen';
import { DialogButton } from '@/ui/modal';
import { LinkButton, Panel } from '@/ui/page';
import { DraftAgainButton } from '@/ui/record/draft-again';
import { Fact, Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact, RecordLink } from '@/ui/record/linked';
import { Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { Related } from './related';

// The inbox shows an expense's facts, and should not wait for its form, its list or a dialog.
const PaymentDialog = lazily(async () => (await import('./payment-dialog')).PaymentDialog);
export const List = lazyScreen(async () => (await import('./expense-list')).List);
export const Form = lazyScreen(async () => (await import('./expense-form')).Form);

type Expense = Dto<typeof expense>;

function Payment({ dto }: { dto: Expense }): ReactNode {
  const [mayPay, mayChange, mayRefund] = [useMay(expense)('Pay'), useMay(expenseChange), useMay(refund)('Create')];
  const small = { quiet: true, size: 'xs' } as const;
  const corrections = dto.isApproved && (
    <Flex gap={2} wrap="wrap" justify="end" align="center">
      {mayChange('List') && (
        <LinkButton {...small} to={pathTo(CHANGES_PATH, dto.id)}>
          变更记录
        </LinkButton>
      )}
      {mayChange('Create') && !dto.openChangeCode && (
        <LinkButton {...small} to={changePathOf(dto.id)}>
          申请变更
        </LinkButton>
      )}
      {mayRefund && dto.payDate && !dto.openChangeCode && (
        <LinkButton {...small} to={`${pathsOf(refund).create}?expenseRecordId=${dto.id}`}>
          登记退款
        </LinkButton>
      )}
    </Flex>
  );
  if (dto.payDate)
    return (
      <Facts
        of={expense}
        title="付款"
        names={['payDate', 'bankAccount', 'bankSerialNo', 'voucherNo']}
        actions={corrections}
      >
        <Related record={refund} filter={{ expenseRecordId: dto.id }} />
      </Facts>
    );
  return (
    dto.isApproved && (
      <Panel title="付款" actions={corrections}>
        <Flex align="center" justify="space-between" gap={3}>
          <Text color="fg.muted">审批已通过，还没有付款。</Text>
          {mayPay && !dto.openChangeCode && !dto.paymentRunId && (
            <DialogButton main dialog={(close) => <PaymentDialog dto={dto} onClose={close} />}>
              登记付款
            </DialogButton>
          )}
        </Flex>
      </Panel>
    )
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(expense);
  const mayDraftAgain = useMay(expense)('Create') && dto.auditPhase === 'Voided' && !dto.partnerCapitalApplyId;
  return (
    <>
      {dto.runNote && <Notice status="warning">{dto.runNote}。</Notice>}
      {dto.openChangeCode && (
        <Notice status="info">
          这笔支出的变更 {dto.openChangeCode} 还在办理。通过之前仍按下面的内容计算，不能付款、退款或作废。
        </Notice>
      )}
      <Facts
        of={expense}
        title="用途"
        names={['totalMoney', 'summary', 'expenseType', 'projectId', 'departmentId', 'fundId', 'contractNo']}
        actions={
          mayDraftAgain && dto.sourceFormId && <DraftAgainButton shownOn={expense} sourceFormId={dto.sourceFormId} />
        }
      >
        <LinkedFact of={expense} name="partnerCapitalApplyId" />
        <LinkedFact of={expense} name="travelId" />
        {dto.sourceName && <Fact label="来源单据">{dto.sourceName}</Fact>}
        {dto.paymentRunId && (
          <Fact label={paymentRun.label}>
            <RecordLink service={paymentRun.service} id={dto.paymentRunId}>
              名单和付款结果
            </RecordLink>
          </Fact>
        )}
        {dto.isForStock && <Fact label="采购入库的物资">出库时计入支出</Fact>}
      </Facts>
      <Payment dto={dto} />
      <LineFacts of={expense} name="items" />
      <Facts
        of={expense}
        title="收款方"
        names={['payeeName', 'payeeBankName', 'payeeBankAccount', 'payType', 'dueDate', 'invoiceNo', 'remark']}
      />
    </>
  );
}
