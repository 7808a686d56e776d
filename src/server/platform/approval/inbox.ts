import { and, asc, count, desc, eq, inArray, or, sql, type SQL } from 'drizzle-orm';
import { inboxCalls, type Inbox, type InboxItem } from '@/domain/approval/calls';
import { toYuan } from '@/domain/values/money';
import type { ParsedInputOf } from '@/domain/wire/call';
import { DEFAULT_PAGE_SIZE, type Page } from '@/domain/wire/params';
import type { Context } from '../context';
import { contains } from '../database/columns';
import { only } from '../database/rows';
import { eachOnItsOwn, route, stagedRoute, type Route } from '../http/route';
import { users } from '../identity/tables';
import { idFromText, may, typeNamed } from '../records/scope';
import { notFound } from '../refusal';
import { openCase } from './case';
import { audit } from './commands';
import { runItems, runs, tasks } from './tables';

type Query = ParsedInputOf<typeof inboxCalls.getAll>;

const listsTasks = (box: Inbox): boolean => box === 'Waiting' || box === 'Decided';

function isIn({ caller, runtime }: Context, box: Inbox): SQL | undefined {
  switch (box) {
    case 'Waiting':
      return and(
        eq(tasks.userId, caller.userId),
        eq(tasks.state, 'Open'),
        eq(tasks.eligible, true),
        eq(runs.phase, 'Reviewing'),
      );
    case 'Decided':
      return and(eq(tasks.userId, caller.userId), inArray(tasks.state, ['Pass', 'Reject', 'Back']));
    case 'Mine':
      return and(
        eq(runs.applicantId, caller.userId),
        sql`exists (select from ${runItems} where ${runItems.runId} = ${runs.id} and ${runItems.isLatest})`,
      );
    case 'Blocked': {
      const overseen = runtime.recordTypes.flatMap(({ record }) =>
        record.approval && may(caller, 'Audit', record) ? [record.approval.matterType] : [],
      );
      return and(
        eq(runs.phase, 'Blocked'),
        inArray(runs.hostType, overseen),
        caller.acrossUnits ? undefined : eq(runs.applicantUnitId, caller.unit.id),
      );
    }
  }
}

function matches(context: Context, { box, hostType, auditPhase, keyword }: Query): SQL | undefined {
  const searched = [runs.title, runs.code, runs.summary, users.fullName, users.searchKey];
  return and(
    isIn(context, box),
    hostType && eq(runs.hostType, hostType),
    auditPhase && eq(runs.phase, auditPhase),
    keyword ? or(...searched.map((column) => contains(column, keyword))) : undefined,
  );
}

/** A box of runs joins no task. */
const taskOfRun = (box: Inbox): SQL => (listsTasks(box) ? eq(tasks.runId, runs.id) : sql`false`);

async function countOf(context: Context, query: Query): Promise<number> {
  const rows = await context.tx
    .select({ total: count() })
    .from(runs)
    .innerJoin(users, eq(users.id, runs.applicantId))
    .leftJoin(tasks, taskOfRun(query.box))
    .where(matches(context, query));
  return only(rows).total;
}

// Whoever has waited longest comes first; everything else is newest first.
const ORDER = {
  Waiting: [asc(tasks.id)],
  Decided: [desc(tasks.closedAt), desc(tasks.id)],
  Mine: [desc(runs.id)],
  Blocked: [asc(runs.id)],
};

async function list(context: Context, query: Query): Promise<Page<InboxItem>> {
  const rows = await context.tx
    .select({ run: runs, task: tasks, applicantName: users.fullName })
    .from(runs)
    .innerJoin(users, eq(users.id, runs.applicantId))
    .leftJoin(tasks, taskOfRun(query.box))
    .where(matches(context, query))
    .orderBy(...ORDER[query.box])
    .limit(query.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(query.skipCount ?? 0);
  const items = rows.map(({ run, task, applicantName }) => ({
    id: task?.id ?? run.id,
    hostType: run.hostType,
    hostId: run.hostId,
    code: run.code,
    title: run.title,
    summary: run.summary,
    money: run.money === null ? null : toYuan(run.money),
    applicantName,
    nodeDesc: task?.nodeDesc ?? run.nodeDesc,
    auditPhase: run.phase,
    taskState: task?.state ?? null,
    time: (task?.closedAt ?? task?.openedAt ?? run.startedAt).toISOString(),
  }));
  return { totalCount: await countOf(context, query), items };
}

async function passTask(context: Context, taskId: string, opinion?: string): Promise<void> {
  const [found] = await context.tx
    .select({ hostType: runs.hostType, hostId: runs.hostId })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(eq(tasks.id, taskId), eq(tasks.userId, context.caller.userId)));
  if (!found) throw notFound('审批');
  const type = typeNamed(context.runtime, found.hostType);
  await audit(context, await openCase(context, type, idFromText(type.record, found.hostId)), {
    action: 'Pass',
    taskId,
    opinion,
  });
}

export const inboxRoutes: Route[] = [
  route(inboxCalls.getAll, 'signedIn', list),
  route(inboxCalls.getCounts, 'signedIn', async (context) => ({
    waiting: await countOf(context, { box: 'Waiting' }),
    returned: await countOf(context, { box: 'Mine', auditPhase: 'Returned' }),
    reviewing: await countOf(context, { box: 'Mine', auditPhase: 'Reviewing' }),
    blocked: await countOf(context, { box: 'Blocked' }),
  })),
  stagedRoute(inboxCalls.bulkPass, 'signedIn', ({ input, transact }) =>
    eachOnItsOwn(transact, input.taskIds, (context, id) => passTask(context, id, input.opinion)),
  ),
];
