import { and, eq, inArray } from 'drizzle-orm';
import { RANKED } from '@/domain/calls/application';
import { callDecision, type RankedRow } from '@/domain/calls/decision';
import { firstPassedOver, givenIn } from '@/domain/calls/ranking';
import type { Values } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, formatYuan, sumOf, sumOfYuan, toYuan } from '@/domain/values/money';
import { applicationLife } from '@/machines/call/application';
import { callLife } from '@/machines/call/call';
import { recordType, type Change, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { conflict, invalidField } from '@/server/platform/refusal';
import { organizationUnits } from '@/server/platform/schema/identity';
import { records } from '@/server/platform/writing/records';
import { callApplicationType, tell, type Application } from './applications';
import { openCallType } from './calls';
import { endExperts } from './experts';
import { rankingOf } from './ranking';
import { awardedIn, callWithId, decisionUnderWay, lockCall, type StoredCall } from './standing';
import { callApplications, callDecisions } from './tables';
import { giveAward } from './winners';

type Decision = Values<typeof callDecision>;
type Award = NonNullable<Decision['awards']>[number];

const MOST_NAMED = 5;

function candidatesIn({ tx }: Context, callId: string | null, ids?: string[]): Promise<Application[]> {
  const { openCallId, status, id } = callApplications;
  const isIn = callId === null ? isAnyOf(id, []) : eq(openCallId, callId);
  return tx
    .select()
    .from(callApplications)
    .where(and(isIn, inArray(status, RANKED), ids && isAnyOf(id, ids)))
    .orderBy(id);
}

const idsOf = (awards: Award[] | null): string[] => (awards ?? []).map(({ applicationId }) => applicationId);

/** The lines carry their names, so that what is signed reads by itself. */
async function derive(context: Context, { values, changed }: Change<typeof callDecision>): Promise<Partial<Decision>> {
  if (!changed.has('awards') && !changed.has('openCallId')) return {};
  const rows = await candidatesIn(context, values.openCallId, idsOf(values.awards));
  const awards = (values.awards ?? []).map((line, index, all) => {
    const row = rows.find(({ id }) => id === line.applicationId);
    if (!row) throw invalidField('awards', `第 ${index + 1} 项不是这次征集里通过初审的申请`);
    if (idsOf(all).indexOf(row.id) !== index) throw invalidField('awards', `${row.displayName}在名单里出现了两次`);
    return Object.assign({}, line, { organizationName: row.displayName, projectName: row.projectName });
  });
  return { awards, totalMoney: sumOf(awards) };
}

function objectionTo(
  call: StoredCall,
  line: Award,
  row: Application | undefined,
  isOutOfTurn: boolean,
): string | false {
  const name = line.organizationName ?? '';
  if (!row) return `${name}已经不在排名里，请把它从名单中去掉`;
  if (!applicationLife.can(row, 'Award')) return `${name}的申请${applicationLife.whyNot(row, 'Award')}`;
  if (row.erasedDate) return `${name}的资料已于 ${row.erasedDate} 抹除，不能再资助`;
  if (line.money > call.maxMoney) return `给${name}的资助超过了单项上限 ${formatFen(call.maxMoney)}`;
  if (line.money > (row.applyMoney ?? 0)) return `给${name}的资助超过了它申请的 ${formatFen(row.applyMoney ?? 0)}`;
  return isOutOfTurn && !line.reason && `名次比${name}靠前的申请没有得到资助，请写明不按名次的理由`;
}

const namesOf = (rows: RankedRow[]): string =>
  rows
    .slice(0, MOST_NAMED)
    .map(({ organizationName }) => organizationName)
    .join('、') + (rows.length > MOST_NAMED ? `等 ${rows.length} 家` : '');

async function objectionsTo(
  context: Context,
  { id, openCallId, awards }: Decision & { id?: string },
): Promise<string[]> {
  if (!openCallId) return [];
  const call = await callWithId(context, openCallId);
  if (!callLife.can(call, 'Decide')) return [`“${call.displayName}”${callLife.whyNot(call, 'Decide')}`];
  const other = await decisionUnderWay(context, call.id, id);
  if (other) return [`这次征集的决议 ${other.code} 正在审批，请等它结束`];
  if (call.status === 'Decided' && !awards?.length) return ['这次征集已经有了结果，追加的决议至少要有一项资助'];

  const { items } = await rankingOf(context, call);
  const unscored = items.filter(({ mean }) => mean === null);
  if (unscored.length > 0) return [`${namesOf(unscored)}还没有任何分数，不能排名`];
  const rows = await candidatesIn(context, call.id);
  const erasedIds = rows.flatMap((row) => (row.erasedDate ? [row.id] : []));
  const passedOver = firstPassedOver(items, new Set([...idsOf(awards), ...erasedIds]));
  const left = call.potMoney - (await awardedIn(context, call.id));
  return [
    sumOf(awards) > left && `资助合计 ${formatFen(sumOf(awards))}，超过了可用的 ${formatFen(left)}`,
    ...(awards ?? []).map((line) => {
      const isIt = (row: { id: string }): boolean => row.id === line.applicationId;
      return objectionTo(call, line, rows.find(isIt), (items.find(isIt)?.rank ?? 0) > passedOver);
    }),
  ].filter((objection) => objection !== false);
}

/** Their awards would wait, since a suspended partner can neither sign in nor be given a project. */
async function suspendedAmong({ tx }: Context, rows: Application[]): Promise<string[]> {
  const units = await tx.select().from(organizationUnits).where(eq(organizationUnits.status, 'Suspended'));
  return units
    .filter(({ id, creditCode }) => rows.some((row) => row.ownerUnitId === id || row.creditCode === creditCode))
    .map(({ displayName }) => displayName);
}

/** Only now does any applicant hear. */
async function decide(context: Context, decision: Row<typeof callDecision>): Promise<void> {
  const calls = records(context, openCallType, 'effect');
  const before = await calls.find(decision.openCallId ?? '', true);
  const call = await calls.send(callLife, before, 'Decide', { endDate: before.endDate ?? chinaDate(context.now) });
  await endExperts(context, call.id);
  for (const row of await candidatesIn(context, call.id)) {
    const money = decision.awards?.find(({ applicationId }) => applicationId === row.id)?.money;
    if (money) await giveAward(context, call, row, money, { record: callDecision, row: decision });
    else if (applicationLife.can(row, 'Decline')) {
      await records(context, callApplicationType, 'effect').send(applicationLife, row, 'Decline');
      await tell(context, call, row, '这次没有获得资助。感谢贵机构的参与。');
    }
  }
}

export const callDecisionType = recordType(callDecision, callDecisions, {
  ownReferences: ['awards.applicationId'],
  derive,
  async lock(context, rows) {
    for (const { openCallId } of rows) await lockCall(context, openCallId);
  },
  async objections(context, rows) {
    const found: (string | undefined)[] = [];
    for (const row of rows) found.push((await objectionsTo(context, row)).slice(0, MOST_NAMED).join('；') || undefined);
    return found;
  },
  async admit(context, rows) {
    const fresh: Partial<Decision>[] = [];
    for (const { openCallId } of rows)
      fresh.push({ ranking: await rankingOf(context, await callWithId(context, openCallId), true) });
    return fresh;
  },
  async brief(context, { openCallId, ranking, awards }) {
    if (!ranking) return [];
    const left = sumOfYuan([ranking.potMoney, -givenIn(ranking.items), -toYuan(sumOf(awards))]);
    const short = ranking.items.filter(({ missingCount }) => missingCount > 0);
    const explained = (awards ?? []).filter(({ reason }) => reason).map(({ organizationName }) => organizationName);
    const suspended = await suspendedAmong(context, await candidatesIn(context, openCallId, idsOf(awards)));
    return [
      { label: '资助总额', text: `${formatYuan(ranking.potMoney)}，通过后还剩 ${formatYuan(left)}`, isConcern: false },
      ...(short.length > 0 ? [{ label: '分数不全', text: namesOf(short), isConcern: true }] : []),
      ...(explained.length > 0 ? [{ label: '不按名次', text: explained.join('、'), isConcern: true }] : []),
      ...(suspended.length > 0 ? [{ label: '已暂停合作', text: suspended.join('、'), isConcern: true }] : []),
    ];
  },
  async applyEffect(context, rows) {
    for (const row of rows) await decide(context, row);
  },
  undoEffect() {
    throw conflict('结果已经通知申请方，决议不能作废。要取消某一项资助，请作废它的意向书');
  },
});
