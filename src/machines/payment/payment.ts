import { setup } from 'xstate';
import { paymentStatuses } from '@/domain/finance/enums';
import { defineLifecycle } from '../lifecycle';

const owed = { Resend: 'Resent', Drop: 'Dropped', Rectify: 'Paid' } as const;
const owedAgain = [
  { guard: 'wasPaid', target: 'Bounced', description: 'it had been paid' },
  { target: 'Failed', description: 'it never left' },
] as const;

/** One try at paying one payee. Sending it again is another payment, in another run, so none is ever sent twice. */
export const paymentMachine = setup({
  types: {
    context: {} as { date: string | null },
    events: {} as { type: 'Send' | 'Succeed' | 'Fail' | 'Bounce' | 'Resend' | 'Drop' | 'Restore' | 'Rectify' },
  },
  guards: { wasPaid: ({ context }) => context.date !== null },
}).createMachine({
  id: 'payment',
  context: { date: null },
  initial: 'Waiting',
  states: {
    Waiting: { on: { Send: 'Sent' } },
    Sent: { on: { Succeed: 'Paid', Fail: 'Failed' } },
    Paid: { on: { Bounce: 'Bounced' } },
    Failed: { on: owed },
    Bounced: { on: owed },
    Resent: { on: { Restore: owedAgain } },
    Dropped: { on: { Restore: owedAgain } },
  },
});

export const paymentLife = defineLifecycle({
  machine: paymentMachine,
  field: 'status',
  states: paymentStatuses,
  verbs: {
    Send: '交给银行',
    Succeed: '登记已付',
    Fail: '登记失败',
    Bounce: '登记退汇',
    Resend: '重付',
    Drop: '不再支付',
    Restore: '恢复待付',
    Rectify: '改为已付',
  },
});
