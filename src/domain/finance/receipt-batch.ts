import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { donation } from './donation';
import { receiptBatchStatuses } from './enums';

/** Receipts that are issued together in the 财政票据 system: a list goes out, and their numbers come back. */
export const receiptBatch = defineRecord({
  name: 'receiptBatch',
  label: '开票批次',
  service: 'ReceiptBatch',
  permission: 'Pages.ReceiptBatch',
  codePrefix: 'KP',
  tenantWide: true,
  readOnly: true,
  fields: {
    caption: f.text('名称', { required: true }),
    status: f.choice('状态', receiptBatchStatuses, { lifecycle: true, default: 'Prepared' }),
    totalMoney: f.money('金额'),
    receiptCount: f.integer('票据张数', { default: 0 }),
    waitingCount: f.integer('待开张数', { default: 0 }),
  },
  title: 'caption',
  amount: 'totalMoney',
  filters: { status: 'equals' },
  customFilters: { isOpen: f.boolean('还没有开完'), donationId: f.ref('含有的捐赠', donation) },
});
