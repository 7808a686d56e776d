import { isDeepStrictEqual } from 'node:util';
import { asc, eq } from 'drizzle-orm';
import {
  applicantCalls,
  applicantFields,
  callApplication,
  PROJECT_FIELDS,
  type Answered,
  type CallApplication,
  type OwnApplication,
} from '@/domain/calls/application';
import type { NoticeStage } from '@/domain/calls/notice';
import { chinaIso, chinaTime } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { applicationLife, type ApplicationEvent } from '@/machines/call/application';
import { openApplicantAccount } from '@/server/organisations/applications';
import { partnerInvites } from '@/server/organisations/tables';
import type { Context, TenantContext } from '@/server/platform/context';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { setFileCookie } from '@/server/platform/http/authenticate';
import { needs, openRoute, route, stagedRoute, type Route, type SignedInRequest } from '@/server/platform/http/route';
import { countAttempt } from '@/server/platform/identity/throttle';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { stateAfter } from '@/server/platform/records/lifecycle';
import { errorsOf } from '@/server/platform/records/new-rows';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalid, notFound } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { callersOf } from '@/server/platform/tenancy/caller';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { records, type Records } from '@/server/platform/writing/records';
import { callApplicationType, guestToken, tell, type Application } from './applications';
import { noticeOf, publishedCall, summaryOf } from './notice';
import { callWithId, stageOf, type StoredCall } from './standing';
import { callApplications, openCalls } from './tables';

// The applicant's side, for a partner in its portal and for an organisation that has only a link.

const MAX_APPLICATIONS = 5000;
const A_DAY = { minutes: 24 * 60 };
const STARTS = {
  ...A_DAY,
  attempts: 50,
  message: '这个网络今天开始的申请太多了。请用已有的申请链接继续，或换一个网络',
};
const WRITES = { ...A_DAY, attempts: 200, message: '今天保存和提交的次数太多了，请明天再试，或联系基金会' };
/** How long a request that came in time may have waited for its turn. */
export const GRACE_MS = 120_000;

const own = (context: Context): Records<typeof callApplication> => records(context, callApplicationType, 'command');

function refuseUnlessAccepting(call: StoredCall, at: Date): void {
  const reasons: Record<NoticeStage, string | undefined> = {
    Upcoming: `申请从北京时间 ${chinaTime(call.startTime ?? at).slice(0, 16)} 开始`,
    Accepting: undefined,
    Reviewing: `申请已于北京时间 ${chinaTime(call.deadline).slice(0, 16)} 截止`,
    Decided: '这次征集已经结束',
    Cancelled: '这次征集已经取消',
  };
  const reason = reasons[stageOf(call, at)];
  if (reason) throw conflict(reason);
}

function whatCanChange(call: StoredCall, { status }: Application, at: Date): OwnApplication['canChange'] {
  if (stageOf(call, at) === 'Accepting') return 'All';
  return status === 'Incomplete' && ['Open', 'Screening'].includes(call.status) ? 'Papers' : 'Nothing';
}

/** The draft holds the call's questions from the start, so every save is read against the same ones. */
async function createDraft(context: Context, call: StoredCall, known: Partial<Answered>): Promise<string> {
  const drafts = own(context);
  const { id } = await drafts.create({ ...known, openCallId: call.id }, null);
  if (call.form?.fields.length) {
    const { description: _description, ...form } = call.form;
    const answers = { ...form, values: {}, texts: {} };
    await derivedRows(context, callApplications).set(eq(callApplications.id, id), { answers });
  }
  return id;
}

export async function startAsGuest(context: TenantContext, callId: string, displayName: string): Promise<string> {
  const call = await publishedCall(context, callId);
  refuseUnlessAccepting(call, context.now);
  if ((await context.tx.$count(callApplications, eq(callApplications.openCallId, call.id))) >= MAX_APPLICATIONS)
    throw conflict(`这次征集已有 ${MAX_APPLICATIONS} 份申请，不能再接受新的。请联系基金会`);
  const { userId } = await openApplicantAccount(context, displayName);
  await createDraft({ ...context, caller: only(await callersOf(context, [userId])) }, call, { displayName });
  return guestToken(context, userId);
}

const ownApplications = ({ tx, caller }: Context): Promise<{ id: string; openCallId: string | null }[]> =>
  tx
    .select({ id: callApplications.id, openCallId: callApplications.openCallId })
    .from(callApplications)
    .where(eq(callApplications.ownerUnitId, caller.unit.id));

async function profileOf({ tx, caller }: Context): Promise<typeof organizationUnits.$inferSelect> {
  return only(await tx.select().from(organizationUnits).where(eq(organizationUnits.id, caller.unit.id)));
}

export async function beginAsPartner(context: Context, callId: string): Promise<string> {
  const { tx, tenantId, caller } = context;
  if (caller.isStaff) throw forbidden('基金会的同事不能申请');
  const call = await publishedCall(context, callId);
  await advisoryLock(tx, tenantId, `application of ${caller.unit.id}`);
  const begun = (await ownApplications(context)).find(({ openCallId }) => openCallId === callId);
  if (begun) return begun.id;
  refuseUnlessAccepting(call, context.now);
  const profile = Object.entries(await profileOf(context)).filter(([name]) => name in applicantFields);
  return createDraft(context, call, Object.fromEntries(profile));
}

/** The caller's own application, locked after its call. */
async function lockOwn(context: Context, id: string): Promise<{ call: StoredCall; row: Application }> {
  const { caller } = context;
  if (caller.isStaff || !(caller.isApplicant || may(caller, 'Edit', callApplication))) throw forbidden();
  const found = (await ownApplications(context)).find((one) => one.id === id);
  if (!found) throw notFound(callApplication.label);
  return { call: await callWithId(context, found.openCallId, 'share'), row: await own(context).find(id, true) };
}

const withoutFiles = ({ answers }: Application): unknown[] =>
  answers?.fields?.flatMap(({ key, type }) => (type === 'Files' ? [] : [answers.values[key]])) ?? [];

function refuseIfProjectChanged(before: Application, after: Application): void {
  const isSame = PROJECT_FIELDS.every((name) => before[name] === after[name]);
  if (!isSame || !isDeepStrictEqual(withoutFiles(before), withoutFiles(after)))
    throw conflict('申请已经截止，现在只能补交材料和更正机构信息，不能再改项目内容');
}

async function store(context: Context, before: Application, { id, version, ...input }: Answered): Promise<Application> {
  const { caller } = context;
  const answers =
    input.answers && before.answers ? { formId: before.answers.formId, values: input.answers.values } : undefined;
  // A partner applies under its own name.
  const { displayName, creditCode } = caller.isApplicant ? input : await profileOf(context);
  await own(context).update(
    id,
    { ...input, answers, displayName, creditCode: creditCode ?? input.creditCode },
    version,
  );
  const row = await own(context).find(id);
  if (caller.isApplicant && row.displayName && row.displayName !== before.displayName)
    await derivedRows(context, organizationUnits).set(eq(organizationUnits.id, caller.unit.id), {
      displayName: row.displayName,
    });
  return row;
}

async function refuseIfUnfinished(context: Context, { maxMoney }: StoredCall, row: Application): Promise<void> {
  const errors = errorsOf(callApplicationType, row, 'final');
  if ((row.applyMoney ?? 0) > maxMoney)
    errors.push({ field: 'applyMoney', message: `申请金额不能超过单项上限 ${formatFen(maxMoney)}` });
  if (context.caller.isApplicant && !(await own(context).get(row.id)).attachments?.length)
    errors.push({ field: 'attachmentIds', message: '请上传登记证书的照片或扫描件' });
  if (errors.length > 0) throw invalid(errors);
}

export async function act(
  context: Context,
  event: Extract<ApplicationEvent, 'Save' | 'Submit' | 'Withdraw'>,
  input: Answered,
  arrival = context.now,
): Promise<CallApplication> {
  const { call, row: before } = await lockOwn(context, input.id);
  const isForPapers = event !== 'Withdraw' && whatCanChange(call, before, arrival) === 'Papers';
  if (!isForPapers) refuseUnlessAccepting(call, arrival);
  stateAfter(applicationLife, before, event, '这份申请');
  const row = event === 'Withdraw' ? before : await store(context, before, input);
  if (isForPapers) refuseIfProjectChanged(before, row);
  if (event === 'Submit') await refuseIfUnfinished(context, call, row);
  await own(context).send(
    applicationLife,
    row,
    event,
    event === 'Submit' ? { submitTime: chinaIso(arrival), note: null } : {},
  );
  if (event === 'Submit' && before.status === 'Draft') await tell(context, call, row, '已经收到，等待初审。');
  return own(context).get(row.id);
}

export async function readOwn(context: Context, given?: string): Promise<OwnApplication> {
  const { tx, caller, tenantId, now } = context;
  const isOpen = caller.isApplicant || (!caller.isStaff && caller.permissions.has(callApplication.permission));
  if (!isOpen) throw forbidden();
  const found = (await ownApplications(context)).find(({ id }) => id === (given ?? id));
  if (!found) throw notFound(callApplication.label);
  const [call, row] = [await callWithId(context, found.openCallId), await own(context).find(found.id)];
  const [invite] = caller.isApplicant
    ? await tx.select().from(partnerInvites).where(eq(partnerInvites.organizationUnitId, caller.unit.id))
    : [];
  return {
    tenantId,
    call: await noticeOf(context, call),
    application: await own(context).get(found.id),
    formDescription: call.form?.description ?? null,
    canChange: whatCanChange(call, row, now),
    isGuest: caller.isApplicant,
    isToJoin: invite !== undefined,
    hasAskedToJoin: invite?.hasUsed ?? false,
  };
}

/** The deadline is judged by when the request came, and not by when a busy server got to it. */
async function answer(request: SignedInRequest<Answered>, event: Parameters<typeof act>[1]): Promise<CallApplication> {
  const { runtime, caller, http, input, once } = request;
  const arrival = new Date(runtime.now().getTime() - Math.min(http.reply.elapsedTime, GRACE_MS));
  if (caller.isApplicant) await countAttempt(runtime, { ...WRITES, key: `call application:${caller.userId}` });
  return once((context) => act(context, event, input, arrival));
}

export const applyingRoutes: Route[] = [
  openRoute(applicantCalls.start, async ({ runtime, input: { tenantId, openCallId, displayName }, http }) => {
    await inTenant(runtime, tenantId, (context) => publishedCall(context, openCallId));
    await countAttempt(runtime, { ...STARTS, key: `call:${openCallId}:${http.request.ip}` });
    return {
      accessToken: await inTenant(runtime, tenantId, (context) => startAsGuest(context, openCallId, displayName)),
    };
  }),
  route(applicantCalls.getOpenCalls, needs(callApplication.permission), async (context) => {
    const open = await context.tx
      .select()
      .from(openCalls)
      .where(eq(openCalls.status, 'Open'))
      .orderBy(asc(openCalls.deadline));
    const begun = await ownApplications(context);
    const items = open.map((call) =>
      Object.assign(summaryOf(context, call), {
        applicationId: begun.find(({ openCallId }) => openCallId === call.id)?.id ?? null,
      }),
    );
    return { items: items.filter(({ stage }) => stage !== 'Reviewing') };
  }),
  route(applicantCalls.begin, needs(`${callApplication.permission}.Create`), async (context, { openCallId }) => ({
    id: await beginAsPartner(context, openCallId),
  })),
  stagedRoute(applicantCalls.getOwn, 'signedIn', async ({ runtime, transact, caller, token, http, input }) => {
    const reply = await transact((context) => readOwn(context, input.id));
    if (token && caller.isApplicant) setFileCookie(runtime, http.reply, { token, unitId: caller.unit.id });
    return reply;
  }),
  stagedRoute(applicantCalls.save, 'signedIn', (request) => answer(request, 'Save')),
  stagedRoute(applicantCalls.submit, 'signedIn', (request) => answer(request, 'Submit')),
  stagedRoute(applicantCalls.withdraw, 'signedIn', (request) => answer(request, 'Withdraw')),
];
