import { and, eq, inArray } from 'drizzle-orm';
import { taskLink } from '@/domain/approval/links';
import { matterTypes } from '@/domain/catalog/areas';
import { formatFen } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { typeNamed } from '@/server/platform/records/scope';
import { runs, tasks, type Task } from '@/server/platform/schema/approval';
import { chatLinks, type chatMessages } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import { notices } from '@/server/platform/schema/notices';
import { addressOf, isLinkOf, type App } from './app';
import type { Card } from './vendors/adapter';

// A message's words are written when it is sent, so none waits in the queue with a name that has since been erased.

export type Message = typeof chatMessages.$inferSelect;

const DECIDED = { Pass: '同意', Reject: '拒绝', Back: '退回' } as const;

async function outcomeOf({ tx }: TenantContext, { state, runId, visit }: Task): Promise<string> {
  if (state === 'Pass' || state === 'Reject' || state === 'Back') return `您已${DECIDED[state]}`;
  const isDecision = inArray(tasks.state, ['Pass', 'Reject', 'Back']);
  const [other] = await tx
    .select({ name: users.fullName, state: tasks.state })
    .from(tasks)
    .innerJoin(users, eq(users.id, tasks.userId))
    .where(and(eq(tasks.runId, runId), eq(tasks.visit, visit), isDecision))
    .orderBy(tasks.closedAt)
    .then((rows) => rows.slice(-1));
  return other ? `${other.name}已${DECIDED[other.state as keyof typeof DECIDED]}` : '不再需要您审批';
}

async function cardOfTask(context: TenantContext, app: App, { id, reference }: Message, taskId: string): Promise<Card> {
  const { tx, runtime } = context;
  const { task, run, applicant } = only(
    await tx
      .select({ task: tasks, run: runs, applicant: users.fullName })
      .from(tasks)
      .innerJoin(runs, eq(runs.id, tasks.runId))
      .innerJoin(users, eq(users.id, runs.applicantId))
      .where(eq(tasks.id, taskId)),
  );
  // A beneficiary's name does not go to a vendor, from whom no erasure could take it back.
  const { holdsPersonalData } = typeNamed(runtime, run.hostType).record;
  const name = `${matterTypes[run.hostType] ?? ''} ${holdsPersonalData ? run.code : run.title}`;
  const text = [`${applicant}提交`, run.code, run.money !== null && formatFen(run.money), task.nodeDesc]
    .filter(Boolean)
    .join(' · ');
  const card = { id, text, url: addressOf(context, taskLink(taskId), id) };
  if (reference !== null) return { ...card, title: `${await outcomeOf(context, task)}：${name}` };
  const [from] = await tx.select().from(chatLinks).where(isLinkOf(app, run.applicantId));
  return { ...card, title: `请审批：${name}`, task: { fromId: from?.memberId } };
}

/** For a task's message that has been sent, it is the card that replaces it. */
export async function cardOf(context: TenantContext, app: App, message: Message): Promise<Card> {
  const { id, taskId, noticeId } = message;
  if (taskId) return cardOfTask(context, app, message, taskId);
  const { title, content, link } = only(
    await context.tx
      .select()
      .from(notices)
      .where(eq(notices.id, noticeId ?? id)),
  );
  return { id, title, text: content, url: addressOf(context, link, id) };
}
