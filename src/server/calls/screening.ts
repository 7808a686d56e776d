import { and, eq, inArray, ne } from 'drizzle-orm';
import { callApplication, ownLink, RANKED, screeningCalls, type Verdict } from '@/domain/calls/application';
import { openCall } from '@/domain/calls/open-call';
import { permissionTo } from '@/domain/identity/permissions';
import { applicationLife } from '@/machines/call/application';
import { isUnderWay } from '@/machines/call/call';
import { ADMITTED } from '@/server/organisations/units';
import type { Context } from '@/server/platform/context';
import { eachOnItsOwn, needs, route, steppedRoute, type Route } from '@/server/platform/http/route';
import { endAllSessions } from '@/server/platform/identity/sign-in';
import { recordHistory } from '@/server/platform/records/history';
import { CHANGED_SINCE, changedSince } from '@/server/platform/records/selection';
import { conflict, invalidField } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { callApplicationType, guestOf, guestToken, tell, type Application } from './applications';
import { assign } from './assignments';
import { callWithId, lockCall, refuseIfBeingDecided } from './standing';
import { callApplications } from './tables';

const NEWS: Record<Verdict, string> = {
  Accept: '已通过初审，将由专家评审。',
  Refuse: '没有通过初审：',
  AskForPapers: '需要补充材料：',
};

/** The other submitted applications that give the same credit code. */
const namesakesOf = ({ tx }: Context, { id, openCallId, creditCode }: Application) =>
  tx
    .select()
    .from(callApplications)
    .where(
      and(
        eq(callApplications.openCallId, openCallId ?? ''),
        eq(callApplications.creditCode, creditCode ?? ''),
        ne(callApplications.id, id),
        ne(callApplications.status, 'Draft'),
        ne(callApplications.status, 'Withdrawn'),
      ),
    );

export async function screen(
  context: Context,
  id: string,
  { verdict, note, isInBulk }: { verdict: Verdict; note?: string; isInBulk?: boolean },
  hasChanged = (_row: Application): boolean => false,
): Promise<void> {
  const applications = records(context, callApplicationType, 'command');
  const call = await lockCall(context, (await applications.find(id)).openCallId);
  const row = await applications.find(id, true);
  if (hasChanged(row)) throw conflict(CHANGED_SINCE);
  if (!isUnderWay(call)) throw conflict('这次征集已经结束，不能再初审');
  await refuseIfBeingDecided(context, call.id);
  const isRanked = ({ status }: Pick<Application, 'status'>): boolean => RANKED.some((ranked) => ranked === status);
  const rival = verdict === 'Accept' && (await namesakesOf(context, row)).find(isRanked);
  if (rival)
    throw conflict(
      `${rival.code}（${rival.displayName}）用同一个信用代码通过了初审。一家机构只能有一份，请先把它改为不予通过`,
    );
  const [warning] = verdict === 'Accept' && isInBulk ? await warningsOf(context, row) : [];
  if (warning) throw conflict(`要打开单独处理：${warning}`);
  const screened = await applications.send(applicationLife, row, verdict, { note: note || null });
  await assign(context, call);
  await tell(context, call, screened, NEWS[verdict] + (note ?? ''));
}

async function warningsOf(context: Context, row: Application): Promise<string[]> {
  const { creditCode, status } = organizationUnits;
  const [partner] = await context.tx
    .select()
    .from(organizationUnits)
    .where(and(eq(creditCode, row.creditCode ?? ''), inArray(status, ADMITTED)));
  const others = (await namesakesOf(context, row)).map(({ code, displayName }) => `${code}（${displayName}）`);
  const isByLink = partner && partner.id !== row.ownerUnitId && !row.erasedDate;
  return [
    others.length > 0 && `${others.join('、')}填了同一个信用代码。请核对登记证书，只有一份能通过初审`,
    isByLink &&
      `信用代码属于“${partner.displayName}”，但申请不是从它的账号提交的。请先向它核实；中选后，资助会记在它名下`,
    partner?.status === 'Suspended' && `与“${partner.displayName}”的合作已经暂停`,
  ].filter((warning) => typeof warning === 'string');
}

export const TO_RUN = needs(permissionTo('RunCall', openCall));

const routes = [
  steppedRoute(screeningCalls.screen, TO_RUN, async ({ input, step }) => {
    if (input.verdict !== 'Accept' && !input.note) throw invalidField('note', '请写明原因或要补的材料，申请方会看到');
    const hasChanged = changedSince(input);
    return eachOnItsOwn(step, input.ids, (context, id) => screen(context, id, input, hasChanged));
  }),
  route(screeningCalls.getChecks, needs(openCall.permission), async (context, { id }) => {
    const row = await records(context, callApplicationType).find(id);
    const call = await callWithId(context, row.openCallId);
    return {
      warnings: await warningsOf(context, row),
      isGuest: (await guestOf(context, row)) !== undefined,
      canScreen: isUnderWay(call),
    };
  }),
  route(screeningCalls.reissueLink, TO_RUN, async (context, { id }) => {
    const guestId = await guestOf(context, await records(context, callApplicationType, 'command').find(id));
    if (guestId === undefined) throw conflict('这份申请没有链接：对方已是伙伴，可以直接登录；或者它的资料已经抹除');
    await endAllSessions(context, guestId);
    await recordHistory(context, callApplication, 'ReissueLink', [{ id }]);
    return { link: context.runtime.settings.publicUrl + ownLink(await guestToken(context, guestId)) };
  }),
];

/** An application belongs to its own organisation, whichever view the screener has chosen. */
export const screeningRoutes: Route[] = routes.map((one) => Object.assign(one, { acrossUnits: true }));
