import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import { RECORD_PATH, taskLink } from '@/domain/approval/links';
import { matterTypes } from '@/domain/catalog/areas';
import { noticeKindLabels } from '@/domain/notices/kinds';
import { formatFen } from '@/domain/values/money';
import { outcomeOf } from '@/server/platform/approval/task-outcome';
import type { TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { asShownTo } from '@/server/platform/notices/withheld';
import { Redaction, spellingsIn } from '@/server/platform/privacy/redaction';
import { typeNamed } from '@/server/platform/records/scope';
import { runs, tasks } from '@/server/platform/schema/approval';
import { chatLinks, type chatMessages } from '@/server/platform/schema/chat';
import { users } from '@/server/platform/schema/identity';
import { notices } from '@/server/platform/schema/notices';
import { beneficiariesNamedIn } from '@/server/projects/reach-hooks';
import { addressOf, isLinkOf, type App } from './app';
import type { Card } from './vendors/adapter';

// A message's words are written when it is sent, so none waits in the queue with a name that has since been erased.

export type Message = typeof chatMessages.$inferSelect;

/** A beneficiary's name does not go to a vendor, from whom no erasure could take it back. */
const mayBeNamed = ({ runtime }: TenantContext, hostType: string): boolean =>
  hostType in matterTypes && !typeNamed(runtime, hostType).record.holdsPersonalData;

/** Empty for a link that is to neither a task nor the page which every approvable type shares. */
async function hostTypeAt({ tx }: TenantContext, link: string): Promise<string> {
  const [records = ''] = RECORD_PATH.split(':');
  if (link.startsWith(records)) return link.slice(records.length).split('/')[0] ?? '';
  const taskId = link.slice(taskLink('').length);
  if (link !== taskLink(taskId) || !z.guid().safeParse(taskId).success) return '';
  const [run] = await tx
    .select({ hostType: runs.hostType })
    .from(tasks)
    .innerJoin(runs, eq(runs.id, tasks.runId))
    .where(eq(tasks.id, taskId));
  return run?.hostType ?? '';
}

async function cardOfTask(context: TenantContext, app: App, { id, reference }: Message, taskId: string): Promise<Card> {
  const { tx } = context;
  const { task, run, applicant } = only(
    await tx
      .select({ task: tasks, run: runs, applicant: users.fullName })
      .from(tasks)
      .innerJoin(runs, eq(runs.id, tasks.runId))
      .innerJoin(users, eq(users.id, runs.applicantId))
      .where(eq(tasks.id, taskId)),
  );
  const name = `${matterTypes[run.hostType] ?? ''} ${mayBeNamed(context, run.hostType) ? run.title : (run.code ?? '')}`;
  const text = [`${applicant}提交`, run.code, run.money !== null && formatFen(run.money), task.nodeDesc]
    .filter(Boolean)
    .join(' · ');
  const card = { id, text, url: addressOf(context, taskLink(taskId), id) };
  if (reference !== null) return { ...card, title: `${await outcomeOf(context, task)}：${name}` };
  const [from] = await tx.select().from(chatLinks).where(isLinkOf(app, run.applicantId));
  return { ...card, title: `请审批：${name}`, task: { fromId: from?.memberId } };
}

/** Someone who has left, or was linked by mistake, is told nothing more of the task. */
async function isStillLinked({ tx }: TenantContext, app: App, { taskId, memberId }: Message): Promise<boolean> {
  const found = await tx
    .select({ id: tasks.id })
    .from(tasks)
    .innerJoin(users, eq(users.id, tasks.userId))
    .innerJoin(chatLinks, and(eq(chatLinks.userId, users.id), eq(chatLinks.app, app.key)))
    .where(and(eq(tasks.id, taskId ?? ''), eq(chatLinks.memberId, memberId), eq(users.isActive, true)));
  return found.length > 0;
}

async function draftOf(context: TenantContext, app: App, message: Message): Promise<Card> {
  const { id, taskId, noticeId } = message;
  if (taskId && !(await isStillLinked(context, app, message)))
    return { id, title: '不再需要您审批', text: '可以忽略这条消息。', url: addressOf(context, '/', id), task: {} };
  if (taskId) return cardOfTask(context, app, message, taskId);
  const notice = only(
    await context.tx
      .select()
      .from(notices)
      .where(eq(notices.id, noticeId ?? id)),
  );
  const { kind, title, content, link } = only(await asShownTo(context, notice.userId, [notice]));
  const words = mayBeNamed(context, await hostTypeAt(context, link))
    ? { title, text: content }
    : { title: noticeKindLabels[kind], text: '请点开查看。' };
  return { id, ...words, url: addressOf(context, link, id) };
}

/** For a task's message that has been sent, it is the card that replaces it. */
export async function cardOf(context: TenantContext, app: App, message: Message): Promise<Card> {
  const { title, text, ...rest } = await draftOf(context, app, message);
  // A beneficiary may also be an expense's payee, or stand in a reviewer's opinion.
  const words = `${title}\n${text}`;
  const redaction = new Redaction(spellingsIn(words, await beneficiariesNamedIn(context, words)));
  return { ...rest, ...redaction.apply({ title, text }, '某某') };
}
