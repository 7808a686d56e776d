import { between, eq, max, sql } from 'drizzle-orm';
import type { DeskItem } from '@/domain/desk/calls';
import { DISCLOSURE } from '@/domain/finance/annual-records';
import {
  disclosure,
  disclosureCalls,
  dutyRules,
  dutyStandings,
  type DisclosureDuty,
  type DisclosureKind,
  type DoneInput,
  type DutyPage,
  type DutyQuery,
  type DutyStanding,
  type EventInput,
} from '@/domain/finance/disclosure';
import { financePages } from '@/domain/finance/pages';
import { permissionTo } from '@/domain/identity/permissions';
import { addMonths, chinaDate, dayLabel, readDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import { futureObjection } from '@/server/finance/books/ledger';
import { financeImports } from '@/server/finance/tables';
import { recordType, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { newId } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { withQuery } from '@/server/platform/desk/listed-work';
import { needs, route, type Route, type Work } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { conflict, invalidField, notFound } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { dueDateIn, raisedIn, type Raised, type Window } from './causes';
import { inForce, loadProfiles, MAJORS, type Profile } from './profiles';
import { calendarStarts, disclosures } from './tables';

type Mark = Row<typeof disclosure>;

export const disclosureType = recordType(disclosure, disclosures, {
  async addDefaults({ tx, now }) {
    await tx
      .insert(calendarStarts)
      .values({ date: chinaDate(now) })
      .onConflictDoNothing();
  },
});

/** What was due before the foundation came here, or before its cut-over, was dealt with elsewhere. */
async function startOf({ tx }: TenantContext): Promise<string> {
  const cutover = tx
    .select({ date: max(financeImports.cutoverDate) })
    .from(financeImports)
    .where(eq(financeImports.isApproved, true));
  return only(
    await tx.select({ date: sql<string>`greatest(${calendarStarts.date}, (${cutover}))::text` }).from(calendarStarts),
  ).date;
}

function standingOf({ date, dueDate }: Raised, mark: Mark | undefined, today: string): DutyStanding {
  if (mark?.doneDate) return 'Done';
  if (today < date) return 'Ahead';
  return today > dueDate ? 'Overdue' : 'Open';
}

function toWire(duty: Raised, mark: Mark | undefined, today: string, hasLostCause = false): DisclosureDuty {
  const [title, law] = dutyRules[duty.kind];
  return {
    ...duty,
    title,
    law,
    money: duty.money === null ? null : toYuan(duty.money),
    standing: standingOf(duty, mark, today),
    isEntered: mark?.isEntered === true,
    hasLostCause,
    doneDate: mark?.doneDate ?? null,
    link: mark?.link ?? null,
    remark: mark?.remark ?? null,
  };
}

export async function dutiesIn(
  context: TenantContext,
  window: Window,
): Promise<{ duties: DisclosureDuty[]; since: string; profiles: Profile[] }> {
  const [since, profiles, today] = [await startOf(context), await loadProfiles(context), chinaDate(context.now)];
  const stored = await context.tx
    .select()
    .from(disclosures)
    .where(between(disclosures.dueDate, window.from, window.to));
  const marks = new Map(stored.map((mark) => [mark.dutyKey, mark]));
  const raised = (await raisedIn(context, window, profiles)).filter(
    ({ id, dueDate }) => dueDate >= since || marks.has(id),
  );
  const ids = new Set(raised.map(({ id }) => id));
  const duties = [
    ...raised.map((duty) => toWire(duty, marks.get(duty.id), today)),
    ...stored
      .filter(({ dutyKey }) => !ids.has(dutyKey))
      .map((mark) => {
        const { dutyKey: id, kind, subject, date, dueDate } = mark;
        const duty = { id, kind, subject, date, dueDate, url: null, partyName: null, money: null };
        return toWire(duty, mark, today, !mark.isEntered);
      }),
  ];
  return { since, profiles, duties: duties.toSorted((a, b) => (a.id < b.id ? -1 : 1)) };
}

/** The desk looks no further, so that it does not grow with the years. Older duties are listed by their year. */
const aroundToday = ({ now }: TenantContext): Window => ({
  from: addMonths(chinaDate(now), -12),
  to: addMonths(chinaDate(now), 12),
});

async function listDuties(context: Context, query: DutyQuery): Promise<DutyPage> {
  const { year, standing, skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE } = query;
  const window = year ? { from: `${year}-01-01`, to: `${year}-12-31` } : aroundToday(context);
  const { duties, since, profiles } = await dutiesIn(context, window);
  const having = (wanted?: string): DisclosureDuty[] =>
    duties.filter((duty) => (wanted ?? duty.standing) === duty.standing);
  // Around today, what is done must not bury what is not.
  if (!year) duties.sort((a, b) => Number(a.standing === 'Done') - Number(b.standing === 'Done'));
  const profile = inForce(profiles, Number(chinaDate(context.now).slice(0, 4)));
  return {
    totalCount: having(standing).length,
    items: having(standing).slice(skipCount, skipCount + maxResultCount),
    counts: Object.fromEntries(Object.keys(dutyStandings).map((name) => [name, having(name).length])),
    since,
    hasThresholds: MAJORS.every((name) => profile?.[name]),
  };
}

export const disclosureWork: Work = async (context) => {
  const { caller } = context;
  if (!caller.permissions.has(DISCLOSURE.permission) || !may(caller, 'Process', DISCLOSURE)) return [];
  const { duties } = await dutiesIn(context, aroundToday(context));
  const item = (standing: DutyStanding, kind: string, title: string, urgency: DeskItem['urgency']): DeskItem => {
    const own = duties.filter((duty) => duty.standing === standing);
    const hint = own[0] && `${dayLabel(own[0].dueDate)}截止：${own[0].title}`;
    return { kind, title, urgency, hint, count: own.length, url: withQuery(financePages.disclosure.url, { standing }) };
  };
  return [
    item('Overdue', 'LateDisclosure', '信息公开已逾期', 'Late'),
    item('Open', 'Disclosure', '信息公开待办', 'Routine'),
  ];
};

async function lockedMark({ tx, tenantId }: Context, id: string): Promise<Mark | undefined> {
  await advisoryLock(tx, tenantId, 'disclosures');
  return (await tx.select().from(disclosures).where(eq(disclosures.dutyKey, id)))[0];
}

const writing = (context: Context) => records(context, disclosureType, 'command');

export async function markDone(
  context: Context,
  { id, doneDate, link = null, remark = null }: DoneInput,
): Promise<null> {
  const [mark, day] = [await lockedMark(context, id), readDate(dueDateIn(id)).value];
  const { duties } = day ? await dutiesIn(context, { from: day, to: day }) : { duties: [] };
  const duty = duties.find((one) => one.id === id);
  if (!duty) throw conflict('这一项已经不存在：它的起因作废了，或者日期、金额变了。请刷新');
  if (mark?.doneDate) throw conflict(`这一项已于 ${mark.doneDate} 办理。要修改，请先改回待办`);
  if (!doneDate) throw invalidField('doneDate', '办理日期不能为空');
  const ahead = futureObjection(context, doneDate);
  if (ahead) throw invalidField('doneDate', ahead);
  if (doneDate < duty.date) throw invalidField('doneDate', `这一项从 ${duty.date} 起才能办理`);
  if (!link && !remark) throw invalidField('link', '请填写公开的网址；没有网址的，请写明怎样办理的');
  const { kind, subject, date, dueDate } = duty;
  await (mark
    ? writing(context).update(mark.id, { doneDate, link, remark })
    : writing(context).create({ dutyKey: id, kind, subject, date, dueDate, doneDate, link, remark }));
  return null;
}

async function markUndone(context: Context, id: string): Promise<null> {
  const mark = await lockedMark(context, id);
  if (!mark?.doneDate) throw conflict('这一项没有登记过办理');
  if (!mark.isEntered) return writing(context).delete(mark.id);
  await writing(context).update(mark.id, { doneDate: null, link: null, remark: null });
  return null;
}

async function addEvent(context: Context, { kind, subject, date }: EventInput): Promise<null> {
  if (!kind) throw invalidField('kind', '事项不能为空');
  if (!date) throw invalidField('date', '日期不能为空');
  const own = kind as DisclosureKind;
  const dueDate = dutyRules[own][2](date);
  await writing(context).create({
    dutyKey: `${dueDate}_${newId()}`,
    kind: own,
    subject,
    date,
    dueDate,
    isEntered: true,
  });
  return null;
}

async function removeEvent(context: Context, id: string): Promise<null> {
  const mark = await lockedMark(context, id);
  if (!mark?.isEntered) throw notFound('手工登记的事项');
  if (mark.doneDate) throw conflict('已经办理的事项不能删除，请先改回待办');
  return writing(context).delete(mark.id);
}

const toProcess = needs(permissionTo('Process', DISCLOSURE));

export const disclosureRoutes: Route[] = [
  route(disclosureCalls.getAll, needs(DISCLOSURE.permission), listDuties),
  route(disclosureCalls.markDone, toProcess, markDone),
  route(disclosureCalls.markUndone, toProcess, (context, { id }) => markUndone(context, id)),
  route(disclosureCalls.addEvent, toProcess, addEvent),
  route(disclosureCalls.removeEvent, toProcess, (context, { id }) => removeEvent(context, id)),
];
