import { asc, eq } from 'drizzle-orm';
import type { Subject } from '@/domain/approval/flow';
import type { Context } from '../context';
import { copies, type Run } from '../schema/approval';
import { membersOf, People, type Origin } from './people';

/** Who gets a copy when the flow approves a record. */
export const copiedAtApproval = (copyTo: Subject[], people: People, origin: Origin): number[] =>
  membersOf(copyTo, 'Foundation', people, origin).map(({ id }) => id);

/** Opens the run's records to these people, and returns those who had no copy yet. */
export async function storeCopies({ tx, now }: Context, run: Run, userIds: number[]): Promise<number[]> {
  if (userIds.length === 0) return [];
  const added = await tx
    .insert(copies)
    .values(userIds.map((userId) => ({ runId: run.id, userId, time: now })))
    .onConflictDoNothing()
    .returning();
  return added.map(({ userId }) => userId);
}

export async function copyNamesOf({ tx }: Context, run: Run | undefined, people: People): Promise<string[]> {
  const rows = run
    ? await tx.select().from(copies).where(eq(copies.runId, run.id)).orderBy(asc(copies.time), asc(copies.userId))
    : [];
  return rows.map(({ userId }) => people.nameOf(userId));
}
