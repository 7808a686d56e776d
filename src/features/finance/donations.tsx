import type { ReactNode } from 'react';
import { donation } from '@/domain/finance/donation';

import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { ApprovablePage } from '@/ui/record/record-page';
import { donationPaths } from './paths';

const SECTIONS: Section<typeof donation>[] = [
  {
    of: donation,
    title: '到账信息',
    names: ['donatorName', 'totalIncomeMoney', 'incomeDate', 'incomeType', 'bankAccount', 'bankSerialNo'],
  },
  {
    of: donation,
    title: '用途与约定',
    names: ['capitalProperty', 'usableFromDate', 'agreementNo', 'currencyType', 'handlerUserId', 'remark'],
  },
  { of: donation, title: '捐赠人信息', names: ['donatorType', 'donatorBankAccount', 'isOverseas', 'isAnonymous'] },
  { of: donation, title: '捐赠票据', names: ['receiptStatus', 'receiptCode', 'receiptNo', 'receiptDate'] },
];

export function List(): ReactNode {
  return (
    <ListPage
      record={donation}
      paths={donationPaths}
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
        'receiptStatus',
        'donatorName',
        'bankAccount',
        'currencyType',
      ]}
    />
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={donation} paths={donationPaths}>
      {SECTIONS.map((section) => (
        <Inputs key={section.title} {...section} />
      ))}
    </FormPage>
  );
}

export const DonationFacts = (): ReactNode => SECTIONS.map((section) => <Facts key={section.title} {...section} />);

export const Detail = (): ReactNode => <ApprovablePage record={donation} />;
