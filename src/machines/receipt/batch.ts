import { setup } from 'xstate';
import { receiptBatchStatuses } from '@/domain/finance/enums';
import { defineLifecycle } from '../lifecycle';

const record = [
  { guard: 'noneWaits', target: 'Issued', description: 'every receipt has its number' },
  { target: 'PartlyIssued', description: 'some are left' },
] as const;

/** A batch of receipts. A red receipt does not reopen it: its gifts go back to the queue, for another batch. */
export const receiptBatchMachine = setup({
  types: {
    context: {} as { waitingCount: number },
    events: {} as { type: 'List' | 'Record' | 'Cancel' | 'Finish' },
  },
  guards: { noneWaits: ({ context }) => context.waitingCount === 0 },
}).createMachine({
  id: 'receiptBatch',
  context: { waitingCount: 1 },
  initial: 'Prepared',
  states: {
    Prepared: { on: { List: 'Listed', Record: record, Cancel: 'Cancelled' } },
    Listed: { on: { List: {}, Record: record, Cancel: 'Cancelled' } },
    PartlyIssued: { on: { List: {}, Record: record, Finish: 'Issued' } },
    Issued: {},
    Cancelled: {},
  },
});

export const receiptBatchLife = defineLifecycle({
  machine: receiptBatchMachine,
  field: 'status',
  states: receiptBatchStatuses,
  verbs: { List: '导出开票清单', Record: '导入票据号码', Cancel: '取消批次', Finish: '其余不再开' },
});
