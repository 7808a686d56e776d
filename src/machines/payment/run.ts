import { setup } from 'xstate';
import { runStatuses } from '@/domain/finance/enums';
import { defineLifecycle } from '../lifecycle';

const allSettled = { guard: 'nothingIsOwed', target: 'Done', description: 'nothing is owed' } as const;

/** A payment run. A bounce reopens one that was done. */
export const runMachine = setup({
  types: {
    context: {} as { openCount: number; failedCount: number },
    events: {} as { type: 'Send' | 'Cancel' | 'Settle' | 'Reopen' },
  },
  guards: { nothingIsOwed: ({ context }) => context.openCount + context.failedCount === 0 },
}).createMachine({
  id: 'paymentRun',
  context: { openCount: 1, failedCount: 0 },
  initial: 'Prepared',
  states: {
    Prepared: { on: { Send: 'Sent', Cancel: 'Cancelled' } },
    Sent: { on: { Settle: [allSettled, { target: 'PartlyPaid', description: 'some are still owed' }] } },
    PartlyPaid: { on: { Settle: allSettled } },
    Done: { on: { Reopen: 'PartlyPaid' } },
    Cancelled: {},
  },
});

export const runLife = defineLifecycle({
  machine: runMachine,
  field: 'status',
  states: runStatuses,
  verbs: { Send: '下载银行文件', Cancel: '取消批次', Settle: '登记结果', Reopen: '登记退汇' },
});
