import { and, asc, desc, eq, ne } from 'drizzle-orm';
import { getCallNotice, noticeLink, type CallNotice, type CallSummary } from '@/domain/calls/notice';
import { openCall } from '@/domain/calls/open-call';
import { toYuan } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { locate, type StoredFile } from '@/server/platform/files/stores';
import { openRoute } from '@/server/platform/http/route';
import { listedAttachments } from '@/server/platform/records/attachments';
import { notFound, Refusal } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { foundationName, lookInTenant } from '@/server/platform/tenancy/tenants';
import { criteriaOf, stageOf, type StoredCall } from './standing';
import { callApplications, openCalls, papers } from './tables';

const MOST_LISTED = 100;
const IS_PUBLISHED = ne(openCalls.status, 'Draft');

export const publicLinkOf = ({ runtime, tenantId }: TenantContext, id: string): string =>
  runtime.settings.publicUrl + noticeLink(tenantId, id);

export function summaryOf(context: TenantContext, call: StoredCall): CallSummary {
  const { id, displayName, startTime, deadline, resultDate } = call;
  return {
    id,
    displayName,
    stage: stageOf(call, context.now),
    potMoney: toYuan(call.potMoney),
    maxMoney: toYuan(call.maxMoney),
    startTime,
    deadline,
    resultDate,
    url: publicLinkOf(context, id),
  };
}

/** The same refusal for a draft, another foundation's call and one that never was. */
export async function publishedCall({ tx }: TenantContext, id: string): Promise<StoredCall> {
  const [found] = await tx
    .select({ call: openCalls })
    .from(openCalls)
    .innerJoin(tenants, eq(tenants.isActive, true))
    .where(and(eq(openCalls.id, id), IS_PUBLISHED));
  if (!found) throw new Refusal(404, '没有这次征集。请核对链接，或联系基金会');
  return found.call;
}

async function winnersOf({ tx }: TenantContext, callId: string): Promise<CallNotice['winners']> {
  const { displayName, projectName, awardMoney, openCallId, status, searchKey } = callApplications;
  const rows = await tx
    .select({ displayName, projectName, awardMoney })
    .from(callApplications)
    .where(and(eq(openCallId, callId), eq(status, 'Awarded')))
    .orderBy(asc(searchKey));
  return rows.map((row) => ({
    organizationName: row.displayName ?? '',
    projectName: row.projectName ?? '',
    money: toYuan(row.awardMoney ?? 0),
  }));
}

export async function noticeOf(context: TenantContext, call: StoredCall): Promise<CallNotice> {
  const { tx, runtime, tenantId } = context;
  const { id, content, hidesNames, keepDays, cancelReason } = call;
  const asked = await tx.select().from(papers).where(eq(papers.parentId, id)).orderBy(asc(papers.position));
  const files = `${runtime.settings.publicUrl}/api/public/${tenantId}/calls/${id}/files`;
  return {
    ...summaryOf(context, call),
    foundationName: await foundationName(context),
    content,
    papers: asked.map(({ name }) => name),
    criteria: (await criteriaOf(context, id)).map(({ name, weight }) => ({ name, weight })),
    files: (await listedAttachments(context, openCall, id)).map((file) => ({
      fileName: file.fileName,
      url: `${files}/${file.id}`,
    })),
    hidesNames,
    keepDays,
    cancelReason,
    winners: call.isResultPublic ? await winnersOf(context, id) : null,
  };
}

export const publicCall = async (context: TenantContext, id: string): Promise<CallNotice> =>
  noticeOf(context, await publishedCall(context, id));

export async function publicCallList(context: TenantContext): Promise<{ items: CallSummary[] }> {
  const calls = await context.tx
    .select()
    .from(openCalls)
    .where(IS_PUBLISHED)
    .orderBy(desc(openCalls.deadline), desc(openCalls.id))
    .limit(MOST_LISTED);
  return { items: calls.map((call) => summaryOf(context, call)) };
}

export async function publicCallFile(context: TenantContext, id: string, fileId: string): Promise<StoredFile> {
  await publishedCall(context, id);
  const file = (await listedAttachments(context, openCall, id)).find((listed) => listed.id === fileId);
  if (!file) throw notFound('附件');
  return locate(context, file);
}

export const noticeRoute = openRoute(getCallNotice, ({ runtime, input }) =>
  lookInTenant(runtime, input.tenantId, (context) => publicCall(context, input.id)),
);
