import { and, asc, eq, inArray, not, sql } from 'drizzle-orm';
import type { Reassignment } from '@/domain/approval/calls';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import type { TaskHolder } from '@/domain/approval/reviewer-calls';
import { hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { Context } from '../context';
import { isAnyOf } from '../database/columns';
import { notify } from '../notices/notify';
import { derivedRows } from '../records/derived-rows';
import { announceChange, recordHistory } from '../records/history';
import { inScope, isStranded, may } from '../records/scope';
import { conflict } from '../refusal';
import { runs } from '../schema/approval';
import { columnOf } from '../schema/record-table';
import { history } from '../schema/records';
import { isAbandoned } from './abandoned';
import { wholeRun, type Case } from './case';
import { dispatch } from './commands';
import { isOverseen } from './inbox';
import { applicantsOf } from './trial';

// What a leaver had yet to submit or to correct goes to a colleague, who becomes its applicant.

export async function handOver(context: Context, opened: Case, { userId, opinion }: Reassignment): Promise<void> {
  const approval = await wholeRun(context, opened);
  const { type, row, rows, people, actor, position } = approval;
  const { record, table } = type;
  const leaverId = position.run.applicantId;
  const heir = applicantsOf(context, record, people).find(({ id }) => id === userId);
  const isColleague = row.ownerUnitId === null ? heir?.isStaff : heir?.unitIds.includes(row.ownerUnitId);
  const [leaver, to] = [people.nameOf(leaverId ?? 0), { userId, eligible: isColleague === true }];
  const detail = `由${leaver}交给${people.nameOf(userId)}`;
  await dispatch(context, approval, { type: 'HandOver', by: actor, to, opinion }, { detail });
  if (record.authorOnly) throw conflict(`${record.label}只能由本人填写，不能交接`);

  // A draft is its creator's, and a request becomes a draft again when it is withdrawn.
  const ids = rows.filter(({ creatorUserId }) => creatorUserId === leaverId).map(({ id }) => id);
  const [before, after] = [{ creatorUserId: leaverId }, { creatorUserId: userId }];
  await derivedRows(context, table).set(isAnyOf(table.id, ids), after);
  await recordHistory(
    context,
    record,
    'HandOver',
    ids.map((id) => ({ id, before, after })),
  );
  await announceChange(context, record, 'dataUpdated', row);
  const about = { type: record.label, title: titleOf(record, row), code: row.code ?? '' };
  await notify(context, 'HandedOver', {
    userIds: [userId],
    values: { ...about, applicant: leaver, actor: context.caller.fullName, opinion: opinion ?? '' },
    link: linkTo(RECORD_PATH, hostTypeOf(record), String(row.id)),
  });
}

/** Whoever wrote the record, if it has been handed over since. What it owes a person is still theirs. */
export async function leaverOf({ tx }: Context, record: Declaration, id: string): Promise<number | undefined> {
  const [first] = await tx
    .select({ before: history.before })
    .from(history)
    .where(and(eq(history.hostType, hostTypeOf(record)), eq(history.hostId, id), eq(history.kind, 'HandOver')))
    .orderBy(asc(history.id))
    .limit(1);
  return first && Number(first.before.creatorUserId);
}

type Request = TaskHolder['requests'][number] & { userId: unknown };

/** Leavers' requests that nobody else can carry on, of the types that the caller oversees. Shared drafts need no heir. */
export async function leaversRequests(context: Context): Promise<Request[]> {
  const { tx, caller, runtime } = context;
  const types = runtime.recordTypes.filter(
    ({ record }) => record.approval && !record.authorOnly && may(caller, 'Audit', record),
  );
  const isUnfinished = and(inArray(runs.phase, ['Returned', 'Rejected']), not(runs.isRetired));
  const isOfTheTypes = isAnyOf(
    runs.hostType,
    types.map(({ record }) => hostTypeOf(record)),
  );
  const requests: Request[] = await tx
    .select({
      id: runs.hostId,
      hostType: runs.hostType,
      userId: runs.applicantId,
      title: sql<string>`concat(${runs.code}, ' ', ${runs.title})`,
    })
    .from(runs)
    .where(and(isUnfinished, isOfTheTypes, isAbandoned(types), isOverseen(context)))
    .orderBy(asc(runs.id));
  for (const type of types.filter(({ record }) => record.approval?.drafts === 'author')) {
    const { record, table, rules } = type;
    const isPart = rules.openDrafts?.(caller);
    const isLeftDraft = and(eq(columnOf(table, 'auditPhase'), 'Draft'), isStranded(type));
    const drafts = await tx
      .select({
        id: sql<string>`${table.id}::text`,
        hostType: sql<string>`${hostTypeOf(record)}::text`,
        userId: table.creatorUserId,
        title: sql<string>`concat(${table.code}, ' ', ${columnOf(table, record.title)})`,
      })
      .from(table)
      .where(and(isLeftDraft, inScope(caller, type), isPart && not(isPart)))
      .orderBy(asc(table.id));
    requests.push(...drafts);
  }
  return requests;
}
