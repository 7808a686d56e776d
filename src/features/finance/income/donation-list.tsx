import type { ReactNode } from 'react';
import { donation } from '@/domain/finance/donation';
import { BatchButton } from '@/features/finance/receipts/batch-list';
import { ListPage } from '@/ui/list/list-page';

export function List(): ReactNode {
  return (
    <ListPage
      record={donation}
      columns={[
        'donatorName',
        'totalIncomeMoney',
        'incomeDate',
        'auditPhase',
        'incomeType',
        'capitalProperty',
        'receiptStatus',
        'code',
      ]}
      moreColumns={[
        'fundId',
        'bankAccount',
        'bankSerialNo',
        'receiptNo',
        'handlerUserId',
        'remark',
        'creatorUserId',
        'creationTime',
      ]}
      filters={[
        'incomeDate',
        'incomeType',
        'capitalProperty',
        'totalIncomeMoney',
        'fundId',
        'receiptStatus',
        'donatorName',
        'donatorId',
        'bankAccount',
        'currencyType',
        'wantsReceipt',
        'awaitsReceipt',
        'agreementNo',
        'settlementId',
      ]}
      moreBulkActions={({ ids }) => <BatchButton donationIds={ids} />}
    />
  );
}
