import { and, eq, sql } from 'drizzle-orm';
import type { z } from 'zod';
import type { Declaration } from '@/domain/records/declaration';
import { UNREACHED, type ErasureReply } from '@/domain/records/erasure';
import type { Call } from '@/domain/wire/call';
import type { Context, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { forgetRemovedWords } from '../database/search-filing';
import { stagedRoute, type Access, type Route } from '../http/route';
import { eraseFromJobs } from '../long-jobs/store';
import { logAccess } from '../records/access-log';
import { announceChange, recordHistory } from '../records/history';
import { users } from '../schema/identity';
import { notices } from '../schema/notices';
import { erasures } from '../schema/privacy';
import { formCaches, savedViews } from '../schema/records';
import { importReports } from '../schema/sheets';
import { eraseFromAnswers } from './answers';
import { writeJournal } from './journal';
import { leaveNameMarks } from './marks';
import { eraseFromResults, remainingMentions, withholdFromPublished } from './mentions';
import { Redaction } from './redaction';

/** Notices, jobs, import reports, autosaved forms and saved views are passing copies, so a namesake's lose the name too. A user's name stays. */
export async function erasePassingCopies(context: Context, given: Redaction): Promise<void> {
  const { tx, runtime } = context;
  const namesakes = await tx.select({ name: users.fullName }).from(users).where(given.mayBeIn(users.fullName));
  const spared = namesakes.map(({ name }) => name);
  const redaction = new Redaction(
    given.names.filter((name) => !spared.includes(name)),
    spared,
  );
  const quoting = tx.select().from(notices).where(redaction.mayBeIn(notices.title, notices.content));
  for (const { id, title, content } of await quoting)
    await tx.update(notices).set(redaction.apply({ title, content })).where(eq(notices.id, id));

  const holdsName = (encrypted: string | null): boolean =>
    encrypted !== null && redaction.changes(runtime.vault.decrypt(encrypted));
  await eraseFromJobs(context, holdsName);
  const reports = (await tx.select().from(importReports)).filter((row) => [row.failedRows, row.result].some(holdsName));
  await tx.delete(importReports).where(
    isAnyOf(
      importReports.id,
      reports.map(({ id }) => id),
    ),
  );
  for (const { userId, formType, hostId } of (await tx.select().from(formCaches)).filter(({ data }) => holdsName(data)))
    await tx
      .delete(formCaches)
      .where(and(eq(formCaches.userId, userId), eq(formCaches.formType, formType), eq(formCaches.hostId, hostId)));
  for (const { id, name, params } of await tx.select().from(savedViews))
    if (redaction.changes(name) || holdsName(params)) await tx.delete(savedViews).where(eq(savedViews.id, id));
}

export async function noteErased({ tx }: TenantContext, ids: string[]): Promise<void> {
  await tx.execute(
    sql`insert into ${erasures} (record_id) select unnest(${sql.param(ids)}::uuid[]) on conflict do nothing`,
  );
}

/**
 * The last step of every erasure. What remains is kept in the access log, since the name cannot be searched for again.
 * `otherIds` are records of theirs that an earlier archive may hold apart from this one.
 */
export async function finishErasure(
  context: Context,
  record: Declaration,
  person: Pick<Row, 'id' | 'code' | 'ownerUnitId'>,
  redaction: Redaction,
  otherIds: string[] = [],
): Promise<ErasureReply> {
  const ids = [String(person.id), ...otherIds];
  await noteErased(context, ids);
  await eraseFromAnswers(context, ids, redaction);
  await leaveNameMarks(context, redaction.names);
  await erasePassingCopies(context, redaction);
  await eraseFromResults(context, redaction);
  await withholdFromPublished(context, { names: redaction.names, isErased: true });
  const remaining = await remainingMentions(context, redaction);
  const left = remaining.length > 0 ? `。仍有同样的姓名：${remaining.join('；')}` : '';
  await recordHistory(context, record, 'Erase', [{ id: person.id }]);
  await logAccess(context, 'Erase', record, person, `档案、修改历史、审批快照和附件${left}`);
  await forgetRemovedWords(context.tx);
  await announceChange(context, record, 'dataUpdated', person);
  return { remaining, unreached: UNREACHED };
}

const JOURNAL_BEHIND = '备份目录里的抹除名册：现在写不进去，请管理员检查备份盘，接上后会自动补记';

/** The journal is written after the commit, so that it never names someone whose erasure was refused. */
export function erasureRoute<Input extends z.ZodType>(
  call: Call<Input, z.ZodType<ErasureReply>>,
  access: Access,
  erase: (context: Context, input: z.output<Input>) => Promise<ErasureReply>,
): Route {
  return stagedRoute(call, access, async ({ runtime, input, once }) => {
    const { remaining, unreached } = await once((context) => erase(context, input));
    return {
      remaining,
      unreached: (await writeJournal(runtime)) ? unreached : [...unreached, JOURNAL_BEHIND],
    };
  });
}
