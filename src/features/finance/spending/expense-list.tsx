import { Badge } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { expense, expenseCalls } from '@/domain/finance/expense';
import type { Dto } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { RunButton } from '@/features/finance/runs/run-list';
import { useLooseFields } from '@/ui/form/loose-fields';
import { BulkDialog } from '@/ui/list/bulk-dialog';
import type { Column } from '@/ui/list/columns';
import { ListPage } from '@/ui/list/list-page';
import type { Selection } from '@/ui/list/selection';
import { QuietButton } from '@/ui/page';
import { useMay } from '@/ui/viewer';
import { useIsStaff } from './grant-parts';
import { useAccountField } from './payment-dialog';

const PAID: Column<Dto<typeof expense>> = {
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

function BulkPayment({ selection, onClose }: { selection: Selection; onClose: () => void }): ReactNode {
  const payDate = f.date('付款日期', { hint: '不填则用各自的应付日期' });
  const { values, inputs } = useLooseFields({ payDate, bankAccount: useAccountField() }, null);
  return (
    <BulkDialog
      verb="登记付款"
      targets={selection.names}
      send={(ids) => request(expenseCalls.bulkSavePayDate, { ...values, ids, versions: selection.versionsOf(ids) })}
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
          'isPaid',
          'projectName',
          'dueDate',
          'expenseType',
          'payType',
          'payeeName',
          'payeeBankAccount',
          'contractNo',
        ]}
        moreBulkActions={(selection) => (
          <>
            <RunButton expenseIds={selection.ids} />
            {mayPay && <QuietButton onClick={() => setPaying(selection)}>登记付款</QuietButton>}
          </>
        )}
      />
      {paying && <BulkPayment selection={paying} onClose={() => setPaying(undefined)} />}
    </>
  );
}
