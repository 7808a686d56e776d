import { Badge, Flex, Text } from '@chakra-ui/react';
import { Suspense, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { expense, expenseCalls, paymentFields } from '@/domain/finance/expense';
import { expenseChange } from '@/domain/finance/expense-change';
import { refund } from '@/domain/finance/refund';
import { pathsOf } from '@/domain/pages/page';
import type { Dto } from '@/domain/records/declaration';
import { f, type Field } from '@/domain/records/fields';
import { useAccountChoices } from '@/features/finance/books/account-choice';
import { changePathOf, CHANGES_PATH } from '@/features/finance/paths';
import { lazily, pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { useLooseFields } from '@/ui/form/loose-fields';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import type { Column } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import type { Selection } from '@/ui/list/selection';
import { DialogButton } from '@/ui/modal';
import { LinkButton, Panel, QuietButton } from '@/ui/page';
import { DraftAgainButton } from '@/ui/record/draft-again';
import { Fact, Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact } from '@/ui/record/linked';
import { Loading, Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { useIsStaff } from './grant-parts';
import { Related } from './related';

// The inbox shows an expense's facts, and should not wait for its form.
const LazyForm = lazily(async () => (await import('./expense-form')).Form);
export const Form = (): ReactNode => (
  <Suspense fallback={<Loading />}>
    <LazyForm />
  </Suspense>
);

type Expense = Dto<typeof expense>;

const PAID: Column<Expense> = {
  id: 'payDate',
  label: '付款日',
  width: 120,
  sortable: true,
  cell: ({ payDate, isApproved, openChangeCode }) =>
    openChangeCode ? (
      <Badge colorPalette="blue">变更中</Badge>
    ) : (
      (payDate ?? (isApproved && <Badge colorPalette="orange">待付款</Badge>))
    ),
};

const useAccountField = (): Field => f.choice('付款账户', useAccountChoices(), { hint: '只有一个银行账户时可以不选' });

function BulkPayment({ selection, onClose }: { selection: Selection; onClose: () => void }): ReactNode {
  const payDate = f.date('付款日期', { hint: '不填则用各自的应付日期' });
  const { values, inputs } = useLooseFields({ payDate, bankAccount: useAccountField() }, null);
  return (
    <BulkDialog
      verb="登记付款"
      targets={selection.names}
      send={(ids) => request(expenseCalls.bulkSavePayDate, { ...values, ids })}
      onDone={selection.remove}
      onClose={onClose}
    >
      {inputs}
    </BulkDialog>
  );
}

export function List(): ReactNode {
  const [paying, setPaying] = useState<Selection>();
  const [mayPay, isStaff] = [useMay(expense)('Pay'), useIsStaff()];
  return (
    <>
      <ListPage
        record={expense}
        description={isStaff ? undefined : '基金会已拨给贵机构的款项。'}
        columns={['payeeName', 'totalMoney', 'auditPhase', PAID, 'summary', 'expenseType', 'projectId', 'code']}
        moreColumns={['fundId', 'payType', 'contractNo', 'invoiceNo', 'voucherNo', 'dueDate', 'creatorUserId']}
        filters={[
          'payDate',
          'dueDate',
          'isPaid',
          'projectName',
          'expenseType',
          'payType',
          'payeeName',
          'payeeBankAccount',
          'contractNo',
        ]}
        moreBulkActions={(selection) =>
          mayPay && <QuietButton onClick={() => setPaying(selection)}>登记付款</QuietButton>
        }
      />
      {paying && <BulkPayment selection={paying} onClose={() => setPaying(undefined)} />}
    </>
  );
}

function PaymentDialog({ dto, onClose }: { dto: Expense; onClose: () => void }): ReactNode {
  return (
    <CommandDialog
      title="登记付款"
      label="登记"
      note="钱确实付出之后再登记。登记后只能通过变更或作废更正。"
      fields={{ ...paymentFields, bankAccount: useAccountField() }}
      start={dto}
      send={(values) => request(expenseCalls.savePayDate, { ...values, id: dto.id }, { quiet: true })}
      onClose={onClose}
    />
  );
}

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
          {mayPay && !dto.openChangeCode && (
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
      {dto.openChangeCode && (
        <Notice status="info">
          这笔支出的变更 {dto.openChangeCode} 还在办理。通过之前仍按下面的内容计算，不能付款、退款或作废。
        </Notice>
      )}
      <Facts
        of={expense}
        title="用途"
        names={['totalMoney', 'summary', 'expenseType', 'projectId', 'fundId', 'contractNo']}
        actions={
          mayDraftAgain && dto.sourceFormId && <DraftAgainButton shownOn={expense} sourceFormId={dto.sourceFormId} />
        }
      >
        <LinkedFact of={expense} name="partnerCapitalApplyId" />
        <LinkedFact of={expense} name="travelId" />
        {dto.sourceName && <Fact label="来源单据">{dto.sourceName}</Fact>}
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
