import { and, asc, eq, gte, lte, or } from 'drizzle-orm';
import { includesSubject, subjectsInFlow } from '@/domain/approval/flow';
import { agencyFields, DEFAULT_PHRASES, reviewerCalls, type TaskHolder } from '@/domain/approval/reviewer-calls';
import { readField } from '@/domain/records/read-field';
import { chinaDate } from '@/domain/values/dates';
import type { ParsedInputOf } from '@/domain/wire/call';
import type { Context } from '../context';
import { contains } from '../database/columns';
import { advisoryLock } from '../database/database';
import { eachOnItsOwn, route, steppedRoute, type Route } from '../http/route';
import { hasLeft, idFromText, typeNamed } from '../records/scope';
import { conflict, invalidField, notFound } from '../refusal';
import { agencies, auditFlows, phrases, runs, tasks } from '../schema/approval';
import { users, userUnits } from '../schema/identity';
import { isNoAuditor } from '../tenancy/auditors';
import { openCase, openCaseOfTask } from './case';
import { reassign, transfer } from './commands';
import { handOver, leaversRequests } from './hand-over';
import { isOverseen } from './inbox';
import { loadPeople } from './people';

async function createAgent(context: Context, input: ParsedInputOf<typeof reviewerCalls.createAgent>): Promise<null> {
  const { tx, tenantId, caller, now } = context;
  const dateOf = (name: keyof typeof agencyFields): string => {
    const { value, error } = readField(agencyFields[name], input[name]);
    if (typeof value !== 'string') throw invalidField(name, error ?? `请填写${agencyFields[name].label}`);
    return value;
  };
  const [startDate, endDate] = [dateOf('startDate'), dateOf('endDate')];
  if (endDate < startDate) throw invalidField('endDate', '结束日期不能早于开始日期');
  if (endDate < chinaDate(now)) throw invalidField('endDate', '结束日期已经过去了');
  const agent = (await loadPeople(context)).get(input.agentUserId);
  if (!agent?.isActive || !agent.unitIds.includes(caller.unit.id) || agent.id === caller.userId)
    throw invalidField('agentUserId', '代理人应是本机构的另一位在用的同事');

  await advisoryLock(tx, tenantId, `agents of ${caller.userId}`);
  await tx.delete(agencies).where(and(eq(agencies.userId, caller.userId), hasLeft(agencies.agentUserId)));
  const [other] = await tx
    .select()
    .from(agencies)
    .where(and(eq(agencies.userId, caller.userId), lte(agencies.startDate, endDate), gte(agencies.endDate, startDate)));
  if (other) throw conflict(`${other.startDate} 至 ${other.endDate} 已经设置了代理人，请先取消它`);
  await tx.insert(agencies).values({ userId: caller.userId, agentUserId: agent.id, startDate, endDate });
  return null;
}

async function taskHolders(context: Context): Promise<TaskHolder[]> {
  const { tx, caller } = context;
  const open = await tx
    .select({ id: tasks.id, userId: tasks.userId, code: runs.code, title: runs.title })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(and(eq(tasks.state, 'Open'), or(eq(tasks.userId, caller.userId), isOverseen(context))))
    .orderBy(asc(tasks.id));
  const flows = await tx.select().from(auditFlows).where(eq(auditFlows.isActive, true));
  const requests = await leaversRequests(context);
  return [...(await loadPeople(context)).values()]
    .map(({ id, fullName, isActive }) => ({
      userId: id,
      name: fullName,
      isActive,
      tasks: open
        .filter(({ userId }) => userId === id)
        .map((task) => ({ id: task.id, title: `${task.code} ${task.title}` })),
      requests: requests
        .filter(({ userId }) => userId === id)
        .map((request) => ({ id: request.id, hostType: request.hostType, title: request.title })),
      flows: flows
        .filter((flow) => includesSubject(subjectsInFlow(flow), { kind: 'User', id }))
        .map(({ desc }) => desc),
    }))
    .filter((holder) => holder.tasks.length + holder.requests.length > 0);
}

export const reviewerRoutes: Route[] = [
  route(reviewerCalls.lookupColleagues, 'signedIn', async ({ tx, caller }, { keyword }) => ({
    items: await tx
      .select({ id: users.id, title: users.fullName })
      .from(users)
      .innerJoin(userUnits, and(eq(userUnits.userId, users.id), eq(userUnits.unitId, caller.unit.id)))
      .where(
        and(
          eq(users.isActive, true),
          isNoAuditor(users.id),
          keyword ? or(contains(users.fullName, keyword), contains(users.searchKey, keyword)) : undefined,
        ),
      )
      .orderBy(asc(users.searchKey))
      .limit(30),
  })),

  route(reviewerCalls.getAgents, 'signedIn', async ({ tx, caller, now }) => ({
    items: await tx
      .select({ id: agencies.id, agentName: users.fullName, startDate: agencies.startDate, endDate: agencies.endDate })
      .from(agencies)
      .innerJoin(users, eq(users.id, agencies.agentUserId))
      .where(and(eq(agencies.userId, caller.userId), gte(agencies.endDate, chinaDate(now)), eq(users.isActive, true)))
      .orderBy(asc(agencies.startDate)),
  })),
  route(reviewerCalls.createAgent, 'signedIn', createAgent),
  route(reviewerCalls.deleteAgent, 'signedIn', async ({ tx, caller }, { id }) => {
    const gone = await tx
      .delete(agencies)
      .where(and(eq(agencies.id, id), eq(agencies.userId, caller.userId)))
      .returning();
    if (gone.length === 0) throw notFound('休假代理');
    return null;
  }),

  route(reviewerCalls.getTaskHolders, 'signedIn', async (context) => ({ items: await taskHolders(context) })),
  steppedRoute(
    reviewerCalls.handOver,
    'signedIn',
    async ({ caller, transact, step, input: { fromUserId, toUserId, opinion } }) => {
      const holder = (await transact(taskHolders)).find(({ userId }) => userId === fromUserId);
      if (!holder) throw conflict('这个人没有您可以交接的待办');
      const hand = fromUserId === caller.userId ? transfer : reassign;
      const ofTasks = await eachOnItsOwn(
        step,
        holder.tasks.map(({ id }) => id),
        async (context, taskId) =>
          hand(context, await openCaseOfTask(context, taskId, fromUserId), { userId: toUserId, taskId, opinion }),
      );
      const ofRequests = await eachOnItsOwn(
        step,
        holder.requests.map(({ id }) => id),
        async (context, id) => {
          const type = typeNamed(context.runtime, holder.requests.find((request) => request.id === id)?.hostType ?? '');
          await handOver(context, await openCase(context, type, idFromText(type.record, id)), {
            userId: toUserId,
            opinion,
          });
        },
      );
      return { items: [...ofTasks.items, ...ofRequests.items] };
    },
  ),

  route(reviewerCalls.getPhrases, 'signedIn', async ({ tx, caller }) => {
    const [saved] = await tx.select().from(phrases).where(eq(phrases.userId, caller.userId));
    return { items: saved?.items ?? DEFAULT_PHRASES };
  }),
  route(reviewerCalls.updatePhrases, 'signedIn', async ({ tx, caller }, input) => {
    const items = [...new Set(input.items)];
    await tx
      .insert(phrases)
      .values({ userId: caller.userId, items })
      .onConflictDoUpdate({ target: phrases.userId, set: { items } });
    return { items };
  }),
];
