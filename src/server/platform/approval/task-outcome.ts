import { and, eq, inArray, sql } from 'drizzle-orm';
import type { TenantContext } from '../context';
import { tasks, type Task } from '../schema/approval';
import { users } from '../schema/identity';

const DECIDED = { Pass: '同意', Reject: '拒绝', Back: '退回' } as const;

/** Why a task no longer waits, as its holder is told. */
export async function outcomeOf({ tx }: TenantContext, { state, runId, visit, closedAt }: Task): Promise<string> {
  if (state === 'Pass' || state === 'Reject' || state === 'Back') return `您已${DECIDED[state]}`;
  // In a countersign, an earlier pass is not why the task ended.
  const isDecision = and(
    inArray(tasks.state, ['Pass', 'Reject', 'Back']),
    closedAt ? eq(tasks.closedAt, closedAt) : sql`false`,
  );
  const [other] = await tx
    .select({ name: users.fullName, state: tasks.state })
    .from(tasks)
    .innerJoin(users, eq(users.id, tasks.userId))
    .where(and(eq(tasks.runId, runId), eq(tasks.visit, visit), isDecision));
  return other ? `${other.name}已${DECIDED[other.state as keyof typeof DECIDED]}` : '不再需要您审批';
}
