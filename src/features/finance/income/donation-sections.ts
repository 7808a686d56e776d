import { donation } from '@/domain/finance/donation';
import type { Section } from '@/ui/record/facts';

// The form and the record's page group the fields alike.

export const RECEIVED = ['donatorName', 'totalIncomeMoney', 'incomeDate', 'incomeType'] as const;
export const TERMS = ['usableFromDate', 'agreementNo', 'currencyType', 'handlerUserId', 'remark'] as const;
export const DONOR: Section<typeof donation> = {
  of: donation,
  title: '捐赠人信息',
  names: ['donatorId', 'donatorType', 'donatorBankAccount', 'isOverseas', 'isAnonymous'],
};
export const RECEIPT: Section<typeof donation> = {
  of: donation,
  title: '捐赠票据',
  names: ['wantsReceipt', 'receiptStatus', 'receiptCode', 'receiptNo', 'receiptDate'],
};
