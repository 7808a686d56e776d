import { and, asc, count, desc, eq, inArray, lte, or, sql, type SQL } from 'drizzle-orm';
import { inboxCalls, type Inbox, type InboxItem } from '@/domain/catalog/inbox';
import { toYuan } from '@/domain/values/money';
import type { OutputOf, ParsedInputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import type { Context } from '../context';
import { contains, isAnyOf } from '../database/columns';
import { tally } from '../database/rollup';
import { only } from '../database/rows';
import { anyContains } from '../database/search-index';
import { eachOnItsOwn, route, steppedRoute, type Route } from '../http/route';
import { may } from '../records/scope';
import { Refusal } from '../refusal';
import { copies, runs, tasks } from '../schema/approval';
import { users } from '../schema/identity';
import { isAbandoned } from './abandoned';
import { openCaseOfTask } from './case';
import { audit } from './commands';
import { outcomeOf } from './task-outcome';

type Query = ParsedInputOf<typeof inboxCalls.getAll>;

const listsTasks = (box: Inbox): boolean => box === 'Waiting' || box === 'Decided';

const isOpenTaskOf = ({ caller }: Context): SQL | undefined =>
  and(eq(tasks.userId, caller.userId), eq(tasks.state, 'Open'), eq(tasks.eligible, true));

/** It lacks a reviewer, or the applicant who was to correct it. */
const needsSomeone = ({ runtime }: Context): SQL | undefined =>
  or(eq(runs.phase, 'Blocked'), and(eq(runs.phase, 'Returned'), isAbandoned(runtime.recordTypes)));

function isIn(context: Context, box: Inbox): SQL | undefined {
  const { caller } = context;
  switch (box) {
    case 'Waiting':
      return isOpenTaskOf(context);
    case 'Decided':
      return and(eq(tasks.userId, caller.userId), inArray(tasks.state, ['Pass', 'Reject', 'Back']));
    case 'Mine':
      return and(eq(runs.applicantId, caller.userId), eq(runs.isRetired, false));
    case 'Copied':
      return sql`exists (select from ${copies} where ${copies.runId} = ${runs.id} and ${copies.userId} = ${caller.userId})`;
    case 'Blocked':
      return and(needsSomeone(context), isOverseen(context));
  }
}

/** The runs of the types on which the caller has the Audit permission. */
export function isOverseen({ caller, runtime }: Context): SQL | undefined {
  const overseen = runtime.recordTypes.flatMap(({ record }) =>
    record.approval && may(caller, 'Audit', record) ? [record.approval.matterType] : [],
  );
  return and(
    inArray(runs.hostType, overseen),
    caller.acrossUnits ? undefined : eq(runs.applicantUnitId, caller.unit.id),
  );
}

/** The applicants are looked up first, so that both sides of the OR are on the runs' own indexes. */
async function hasWords({ tx }: Context, keyword: string): Promise<SQL | undefined> {
  const applicants = await tx
    .select({ id: users.id })
    .from(users)
    .where(or(contains(users.fullName, keyword), contains(users.searchKey, keyword)));
  const ids = applicants.map(({ id }) => id);
  return or(
    await anyContains(tx, [runs.title, runs.code, runs.summary], keyword),
    ids.length > 0 ? isAnyOf(runs.applicantId, ids) : undefined,
  );
}

async function matches(context: Context, { box, hostType, auditPhase, keyword }: Query): Promise<SQL | undefined> {
  return and(
    isIn(context, box),
    hostType ? eq(runs.hostType, hostType) : undefined,
    auditPhase && eq(runs.phase, auditPhase),
    keyword ? await hasWords(context, keyword) : undefined,
  );
}

/** A box of runs joins no task. */
const taskOfRun = (box: Inbox): SQL => (listsTasks(box) ? eq(tasks.runId, runs.id) : sql`false`);

export const countInBox = async (context: Context, query: Query): Promise<number> =>
  countOf(context, query, await matches(context, query));

async function countOf(context: Context, query: Query, matched: SQL | undefined): Promise<number> {
  const { box, keyword, hostType, auditPhase } = query;
  const countIn = async (table: typeof runs | typeof tasks, where: SQL | undefined): Promise<number> =>
    (await tally(context.tx, table, { where })).count;
  // One table, and so perhaps its rollup, is enough unless a filter is on the other.
  if (!listsTasks(box)) return countIn(runs, matched);
  if (!keyword && !hostType && !auditPhase)
    return countIn(tasks, box === 'Decided' ? eq(tasks.deciderId, context.caller.userId) : isIn(context, box));
  const rows = await context.tx
    .select({ total: count() })
    .from(runs)
    .leftJoin(tasks, taskOfRun(query.box))
    .where(matched);
  return only(rows).total;
}

// Whoever has waited longest comes first; everything else is newest first.
const ORDER = {
  Waiting: [asc(tasks.id)],
  Decided: [desc(tasks.closedAt), desc(tasks.id)],
  Mine: [desc(runs.id)],
  Copied: [desc(runs.id)],
  Blocked: [asc(runs.id)],
};

function list(context: Context, query: Query, where: SQL | undefined): Promise<InboxItem[]> {
  const isOpen = eq(tasks.state, 'Open');
  return context.tx
    .select({
      id: sql<string>`coalesce(${tasks.id}, ${runs.id})`,
      hostType: runs.hostType,
      hostId: runs.hostId,
      code: runs.code,
      title: runs.title,
      summary: runs.summary,
      money: sql`${runs.money}`.mapWith((fen) => toYuan(Number(fen))) as SQL<number | null>,
      applicantName: users.fullName,
      nodeDesc: sql<string | null>`coalesce(${tasks.nodeDesc}, ${runs.nodeDesc})`,
      auditPhase: runs.phase,
      taskState: tasks.state,
      isOverdue: sql<boolean>`(${isOpen} and ${lte(tasks.dueAt, context.now)}) is true`,
      wasUrged: sql<boolean>`(${isOpen} and ${runs.urgedAt} is not null) is true`,
      time: sql`coalesce(${tasks.closedAt}, ${tasks.openedAt}, ${runs.startedAt})`.mapWith((time: string) =>
        new Date(time).toISOString(),
      ),
    })
    .from(runs)
    .innerJoin(users, eq(users.id, runs.applicantId))
    .leftJoin(tasks, taskOfRun(query.box))
    .where(where)
    .orderBy(...ORDER[query.box])
    .limit(query.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(query.skipCount ?? 0);
}

/** One of the caller's tasks, whatever has become of it: a link in an e-mail may be days old. */
async function itemOfTask(context: Context, id: string): Promise<OutputOf<typeof inboxCalls.getTask>> {
  const items = await list(context, { box: 'Waiting' }, and(eq(tasks.id, id), eq(tasks.userId, context.caller.userId)));
  if (!items[0]) throw new Refusal(404, '找不到这项审批任务。它可能是发给另一个账号的');
  const task = only(await context.tx.select().from(tasks).where(eq(tasks.id, id)));
  return { ...items[0], outcome: task.state === 'Open' ? null : await outcomeOf(context, task) };
}

export const inboxRoutes: Route[] = [
  route(inboxCalls.getTask, 'signedIn', (context, { id }) => itemOfTask(context, id)),
  route(inboxCalls.getAll, 'signedIn', async (context, query) => {
    const where = await matches(context, query);
    const [totalCount, items] = await Promise.all([countOf(context, query, where), list(context, query, where)]);
    return { totalCount, items };
  }),
  route(inboxCalls.getCounts, 'signedIn', async (context) => {
    const [waiting, returned, reviewing, blocked] = await Promise.all([
      countInBox(context, { box: 'Waiting' }),
      countInBox(context, { box: 'Mine', auditPhase: 'Returned' }),
      countInBox(context, { box: 'Mine', auditPhase: 'Reviewing' }),
      countInBox(context, { box: 'Blocked' }),
    ]);
    return { waiting, returned, reviewing, blocked };
  }),
  steppedRoute(inboxCalls.bulkPass, 'signedIn', ({ input, step }) =>
    eachOnItsOwn(step, input.taskIds, async (context, taskId) =>
      audit(context, await openCaseOfTask(context, taskId, context.caller.userId), {
        action: 'Pass',
        taskId,
        opinion: input.opinion,
      }),
    ),
  ),
];
