import { and, eq, lte, type SQL } from 'drizzle-orm';
import { decide } from '@/machines/approval/decide';
import type { TenantContext } from '../context';
import { recurringJob } from '../jobs/job';
import { loadRows } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { runs, tasks, type Run } from '../schema/approval';
import { standingOf } from './case';
import { tellOverdue } from './notices';

const REMIND_AGAIN_MS = 86_400_000;

const isDue = (now: Date): SQL | undefined =>
  and(eq(tasks.state, 'Open'), eq(tasks.eligible, true), lte(tasks.remindAt, now));

/** The run may have moved on since it was found, so it is read again under the record's lock, and only tasks still due count. */
async function remind(context: TenantContext, { hostType, hostId }: Pick<Run, 'hostType' | 'hostId'>): Promise<void> {
  const { tx, now, runtime } = context;
  const type = typeNamed(runtime, hostType);
  const [row] = await loadRows(context, type, [idFromText(type.record, hostId)], true);
  if (!row) return;
  const { position, run, people } = await standingOf(context, type, row);
  const outcome = decide(position, { type: 'Deadline' });
  if (!run || outcome.objection || !outcome.effects.includes('remind')) return;
  const overdue = await tx
    .update(tasks)
    .set({ remindAt: new Date(now.getTime() + REMIND_AGAIN_MS) })
    .where(and(eq(tasks.runId, run.id), isDue(now)))
    .returning();
  await tellOverdue(context, run, people, overdue);
}

/** Reminds the holder of an overdue task, and again each day. It decides nothing. */
export const deadlineJob = recurringJob('approval-deadlines', 10, async ({ transact }) => {
  const due = await transact(({ tx, now }) =>
    tx
      .selectDistinct({ hostType: runs.hostType, hostId: runs.hostId })
      .from(tasks)
      .innerJoin(runs, eq(runs.id, tasks.runId))
      .where(and(isDue(now), eq(runs.phase, 'Reviewing'))),
  );
  for (const run of due) await transact((context) => remind(context, run));
});
