import { z } from 'zod';
import { auditPhases } from '../approval/enums';
import { f } from '../records/fields';
import { enumOf } from '../wire/params';

export const progresses = {
  Waiting: '待财务提交',
  Reviewing: '审批中',
  Approved: '待付款',
  Paid: '已付款',
  Stopped: '未获支付',
} as const;
export type Progress = keyof typeof progresses;

const draftedExpense = z.object({
  id: z.string(),
  code: z.string().nullable(),
  projectName: z.string().nullable(),
  totalMoney: z.number().describe('Yuan'),
  auditPhase: enumOf(auditPhases),
  payDate: z.string().nullable(),
});
export type DraftedExpense = z.output<typeof draftedExpense>;

const READ = { computed: true, virtual: true } as const;

/** The fields of a request whose expenses are approved and paid in its place. */
export const DRAFTED = {
  progress: f.choice('进展', progresses, READ),
  expenses: f.structured('支出', z.array(draftedExpense), { ...READ, internal: true }),
};

function progressOfOne({ auditPhase, payDate }: DraftedExpense): Progress {
  if (auditPhase === 'Approved') return payDate ? 'Paid' : 'Approved';
  if (auditPhase === 'Rejected' || auditPhase === 'Voided') return 'Stopped';
  return auditPhase === 'Draft' ? 'Waiting' : 'Reviewing';
}

/** That of the expense which is furthest behind. */
export function progressOf(expenses: DraftedExpense[]): Progress {
  const each = new Set(expenses.map(progressOfOne));
  return (
    (['Waiting', 'Reviewing', 'Approved', 'Stopped', 'Paid'] as const).find((stage) => each.has(stage)) ?? 'Stopped'
  );
}
