import { z } from 'zod';
import { auditPhases } from '@/domain/terms/approval';
import { f } from '../records/fields';
import { enumOf } from '../wire/params';

export const progresses = {
  Waiting: '待财务提交',
  Reviewing: '审批中',
  Approved: '待付款',
  PartlyPaid: '部分付款',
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
  isRefunded: z.boolean().describe('All of it has come back'),
});
export type DraftedExpense = z.output<typeof draftedExpense>;

const READ = { computed: true, virtual: true } as const;

/** The fields of a request whose expenses are approved and paid in its place. */
export const DRAFTED = {
  progress: f.choice('进展', progresses, READ),
  paidMoney: f.money('已付', READ),
  /** Its expenses that pay it, or are on the way to, add up to less than it asks. */
  hasUnpaidPart: f.boolean('有未获支付的部分', { ...READ, internal: true }),
  expenses: f.structured('支出', z.array(draftedExpense), { ...READ, internal: true }),
};

function progressOfOne({ auditPhase, payDate }: Pick<DraftedExpense, 'auditPhase' | 'payDate'>): Progress {
  if (auditPhase === 'Approved') return payDate ? 'Paid' : 'Approved';
  return auditPhase === 'Draft' ? 'Waiting' : 'Reviewing';
}

/** Until something is paid, that of the standing expense which is furthest behind. From then on, how much is paid. */
export function progressOf(
  standing: Pick<DraftedExpense, 'auditPhase' | 'payDate'>[],
  paid: number,
  due: number,
): Progress {
  const each = new Set(standing.map(progressOfOne));
  const behind = (['Waiting', 'Reviewing', 'Approved'] as const).find((stage) => each.has(stage));
  if (paid <= 0) return behind ?? 'Stopped';
  return behind || paid < due ? 'PartlyPaid' : 'Paid';
}
