import { and, sql, type SQL } from 'drizzle-orm';
import type { Runtime } from '../context';
import { isAnyOf } from '../database/columns';
import { removeErasedFromDisk } from '../files/clean-up';
import type { Eraser } from '../http/route';
import { jobRun, type JobRun } from '../jobs/job';
import { erasures, type Erased } from '../schema/privacy';
import { asFoundation } from '../tenancy/acting';
import { noteErased } from './finish';

/** A transaction for each, which notes its record as erased. So an earlier one may already have reached a later one. */
async function eraseAmong(job: JobRun, eraser: Eraser, ids: string[]): Promise<number> {
  const { table } = eraser;
  const isDue = (among: string[]): SQL | undefined =>
    and(isAnyOf(table.id, among), sql`${table.id} not in (select ${erasures.recordId} from ${erasures})`);
  let count = 0;
  for (const { id } of await job.transact(({ tx }) => tx.select({ id: table.id }).from(table).where(isDue(ids))))
    count += await job.transact(async (context) => {
      const [row] = await context.tx
        .select()
        .from(table)
        .where(isDue([String(id)]));
      // Nobody is signed in, and whoever first erased the person may not be among the restored users.
      if (row) await eraser.erase(await asFoundation(context, { fullName: '系统（恢复备份）' }), row);
      return row ? 1 : 0;
    });
  return count;
}

/** Erases the records that the journal names and the restored data still holds. Returns how many. It is safe to repeat. */
export async function eraseAgain(runtime: Runtime, erasers: Eraser[], journal: Erased[]): Promise<number> {
  let count = 0;
  for (const tenantId of new Set(journal.map((line) => line.tenantId))) {
    const job = jobRun(runtime, tenantId);
    const ids = journal.filter((line) => line.tenantId === tenantId).map(({ recordId }) => recordId);
    for (const eraser of erasers) count += await eraseAmong(job, eraser, ids);
    // Those that this archive lacks are kept too, for the day when a later one is restored.
    await job.transact((context) => noteErased(context, ids));
    await removeErasedFromDisk(job);
  }
  return count;
}
