import { and, count, eq, inArray, notInArray } from 'drizzle-orm';
import { openCall, openCallCalls, type OpenCall } from '@/domain/calls/open-call';
import type { BlankForm } from '@/domain/forms/answers';
import type { Question } from '@/domain/forms/question';
import { chinaDate, chinaIso } from '@/domain/values/dates';
import { callLife, type CallEvent } from '@/machines/call/call';
import { callOff } from '@/server/platform/approval/by-effect';
import type { Context, Row } from '@/server/platform/context';
import { qrCodeOf } from '@/server/platform/files/qr-code';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { conflict } from '@/server/platform/refusal';
import { records, type Records } from '@/server/platform/writing/records';
import { tell } from './applications';
import { assign } from './assignments';
import { formOfCall, openCallType, refuseIfPast } from './calls';
import { callDecisionType } from './decisions';
import { endExperts } from './experts';
import { publicLinkOf } from './notice';
import { paperKey } from './reading';
import { TO_RUN } from './screening';
import { decisionUnderWay } from './standing';
import { callApplications } from './tables';

type Call = Row<typeof openCall>;
type More = Parameters<Records<typeof openCall>['set']>[1];

interface Command {
  /** Refuses, or gives what else changes with the state. */
  prepare?: (call: Call) => More | Promise<More>;
  follow?: (call: Call) => Promise<void>;
}

async function move(context: Context, id: string, event: CallEvent, { prepare, follow }: Command): Promise<OpenCall> {
  const calls = records(context, openCallType, 'command');
  const call = await calls.find(id, true);
  const moved = await calls.send(callLife, call, event, callLife.can(call, event) ? await prepare?.(call) : undefined);
  await follow?.(moved);
  return calls.get(id);
}

async function formFor(context: Context, { id, formId, papers }: Call): Promise<BlankForm> {
  const chosen = formId ? await formOfCall(context, formId) : undefined;
  const asked = (papers ?? []).map((paper): Question => ({
    key: paperKey(paper.id),
    label: paper.name,
    type: 'Files',
    required: true,
  }));
  return {
    formId: formId ?? id,
    formName: chosen ? '问题与材料' : '申请材料',
    description: chosen?.description ?? null,
    formVersion: chosen?.formVersion ?? 1,
    fields: [...(chosen?.fields ?? []), ...asked],
  };
}

export const publish = (context: Context, id: string): Promise<OpenCall> =>
  move(context, id, 'Publish', {
    async prepare(call) {
      refuseIfPast(context, call.deadline);
      return { form: await formFor(context, call) };
    },
  });

/** Closing early moves the deadline, so that the public page tells the truth. */
export const close = (context: Context, id: string): Promise<OpenCall> =>
  move(context, id, 'Close', {
    prepare({ deadline, startTime }) {
      const now = chinaIso(context.now);
      return { deadline: deadline < now ? deadline : now, startTime: startTime && startTime < now ? startTime : null };
    },
  });

export const startScoring = (context: Context, id: string): Promise<OpenCall> =>
  move(context, id, 'StartScoring', {
    async prepare() {
      const { openCallId, status } = callApplications;
      const waiting = await context.tx.$count(
        callApplications,
        and(eq(openCallId, id), inArray(status, ['Submitted', 'Incomplete'])),
      );
      if (waiting > 0) throw conflict(`还有 ${waiting} 份申请待初审或待补材料，请先给出结论`);
      if ((await context.tx.$count(callApplications, and(eq(openCallId, id), eq(status, 'Eligible')))) === 0)
        throw conflict('没有通过初审的申请。可以重新开放，或取消这次征集');
      return {};
    },
    follow: (call) => assign(context, call),
  });

const cancel = (context: Context, id: string, cancelReason: string): Promise<OpenCall> =>
  move(context, id, 'Cancel', {
    prepare: () => ({ cancelReason, endDate: chinaDate(context.now) }),
    async follow(call) {
      const decision = await decisionUnderWay(context, id);
      if (decision) await callOff(context, callDecisionType, decision.id, '征集已经取消');
      await endExperts(context, id);
      const { openCallId, status } = callApplications;
      const isWaiting = and(eq(openCallId, id), notInArray(status, ['Draft', 'Withdrawn', 'Ineligible']));
      for (const row of await context.tx.select().from(callApplications).where(isWaiting))
        await tell(context, call, row, `不再评审，因为这次征集已经取消：${cancelReason}`);
    },
  });

const toRead = needs(openCall.permission);

export const commandRoutes: Route[] = [
  route(openCallCalls.publish, TO_RUN, (context, { id }) => publish(context, id)),
  route(openCallCalls.close, TO_RUN, (context, { id }) => close(context, id)),
  route(openCallCalls.reopen, TO_RUN, (context, { id, deadline }) =>
    move(context, id, 'Reopen', { prepare: () => (refuseIfPast(context, deadline), { deadline }) }),
  ),
  route(openCallCalls.startScoring, TO_RUN, (context, { id }) => startScoring(context, id)),
  route(openCallCalls.cancel, TO_RUN, (context, { id, cancelReason }) => cancel(context, id, cancelReason)),
  route(openCallCalls.setResultPublic, TO_RUN, async (context, { id, isPublic }) => {
    const calls = records(context, openCallType, 'command');
    const call = await calls.find(id, true);
    if (call.status !== 'Decided') throw conflict('资助决议通过之后才能公布名单');
    await calls.set(call, { isResultPublic: isPublic });
    return calls.get(id);
  }),
  route(openCallCalls.getProgress, toRead, async (context, { id }) => {
    await records(context, openCallType).find(id);
    const { status, openCallId } = callApplications;
    const counted = await context.tx
      .select({ status, count: count() })
      .from(callApplications)
      .where(eq(openCallId, id))
      .groupBy(status);
    return {
      link: publicLinkOf(context, id),
      counts: Object.fromEntries(counted.map((one) => [one.status, one.count])),
    };
  }),
  stagedRoute(
    openCallCalls.getQrCode,
    toRead,
    async ({ transact, input: { id } }) => {
      const link = await transact(async (context) =>
        publicLinkOf(context, (await records(context, openCallType).find(id)).id),
      );
      return qrCodeOf(link, '征集二维码');
    },
    { acceptsCookie: true },
  ),
];
