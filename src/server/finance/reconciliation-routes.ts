import { and, asc, desc, eq, ne, sql } from 'drizzle-orm';
import { UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import {
  RECONCILIATION,
  reconciliationCalls as calls,
  type Finding,
  type MatchInfo,
  type OpenItem,
  type OpenQuery,
  type ReconciledItem,
} from '@/domain/finance/reconciliation';
import { permissionTo } from '@/domain/identity/permissions';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, readMoney, sumOf, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page } from '@/domain/wire/params';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { receiveNamedFile } from '@/server/platform/files/uploads';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField, notFound } from '@/server/platform/refusal';
import { readFile } from '@/server/platform/sheets/reader';
import { accountWithNumber } from './accounts';
import { bankAccounts } from './tables';
import { draftDonations } from './statement-drafts';
import { importStatement } from './statement-import';
import { suggesting } from './statements/pairing';
import { positionOf, reconcile, type Position } from './reconciliation-position';
import {
  accountOf,
  addMatches,
  autoMatch,
  loadSides,
  lockAccount,
  unmatchedRecords,
  type Booked,
  type Sides,
} from './reconciliation-sides';
import { matches, statements, type Line } from './statements/tables';

const MOST_ITEMS_SHOWN = 50;

function toItem(item: Line | Booked): ReconciledItem {
  const { id, date, money, counterparty, summary, serialNo } = item;
  const source = 'service' in item ? { service: item.service, code: item.code } : { service: null, code: null };
  return { id, date, money: toYuan(money), counterparty, summary, serialNo, ...source };
}

/** A keyword that reads as an amount finds that amount too. */
function finding(keyword = ''): (item: Line | Booked) => boolean {
  const [wanted, fen] = [keyword.trim().toLowerCase(), readMoney(keyword).value];
  return (item) =>
    Math.abs(item.money) === Math.abs(fen ?? NaN) ||
    [item.date, item.counterparty, item.summary, item.serialNo, 'code' in item ? item.code : ''].some((text) =>
      text?.toLowerCase().includes(wanted),
    );
}

function paged<Item, Shown>(
  all: Item[],
  { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE }: Finding,
  show: (item: Item) => Shown,
): Page<Shown> {
  return { totalCount: all.length, items: all.slice(skipCount, skipCount + maxResultCount).map(show) };
}

const positionOn = ({ now }: Context, sides: Sides, date?: string | null): Position =>
  positionOf(sides, date ?? sides.lines.at(-1)?.date ?? chinaDate(now));

async function openItems(context: Context, query: OpenQuery): Promise<Page<OpenItem>> {
  const sides = await loadSides(context, query.accountId);
  const { openLines, openRecords } = positionOn(context, sides, query.date);
  const suggest = suggesting(query.side === 'Statement' ? unmatchedRecords(sides) : []);
  const all: (Line | Booked)[] = query.side === 'Statement' ? openLines : openRecords;
  const wanted = all
    .filter(finding(query.keyword))
    .filter(({ money }) => !query.direction || money > 0 === (query.direction === 'In'));
  return paged(wanted, query, (item) => {
    const [clearsLater, draft] = [sides.matchOf.has(item.id), sides.draftOf.get(item.id) ?? null];
    const suggestion = clearsLater || draft ? undefined : suggest(item);
    return { ...toItem(item), clearsLater, draft, suggestion: suggestion ? toItem(suggestion) : null };
  });
}

function matchesIn(sides: Sides, query: Finding): Page<MatchInfo> {
  const byId = new Map([...sides.lines, ...sides.booked].map((item) => [item.id, item]));
  const itemsOf = (ids: string[]): (Line | Booked)[] => ids.flatMap((id) => byId.get(id) ?? []);
  const isFound = finding(query.keyword);
  const found = sides.matches.filter(({ lineIds, sourceIds }) => itemsOf([...lineIds, ...sourceIds]).some(isFound));
  const shown = (ids: string[]): ReconciledItem[] => itemsOf(ids.slice(0, MOST_ITEMS_SHOWN)).map(toItem);
  return paged(found.toReversed(), query, ({ id, kind, userName, lineIds, sourceIds }) => ({
    id,
    kind,
    userName,
    lines: shown(lineIds),
    records: shown(sourceIds),
    lineCount: lineIds.length,
    recordCount: sourceIds.length,
  }));
}

function chosen<Item extends { id: string }>(items: Item[], ids: string[], label: string): Item[] {
  const wanted = new Set(ids);
  const found = items.filter(({ id }) => wanted.has(id));
  if (found.length < wanted.size) throw conflict(`所选的${label}不在这个账户上，或已被删除、作废，请刷新后重选`);
  return found;
}

async function lockedSides(context: Context, accountId: string): Promise<Sides> {
  await accountOf(context, accountId);
  await lockAccount(context, accountId);
  return loadSides(context, accountId);
}

async function matchByHand(context: Context, sides: Sides, lineIds: string[], recordIds: string[]): Promise<void> {
  const [lines, records] = [chosen(sides.lines, lineIds, '流水'), chosen(sides.booked, recordIds, '记录')];
  if (lines.length + records.length < 2) throw invalidField('lineIds', '请至少选择两条');
  if ([...lines, ...records].some(({ id }) => sides.matchOf.has(id)))
    throw conflict('其中有的已经匹配过，请先取消原来的匹配');
  if (sumOf(lines) !== sumOf(records))
    throw conflict(`流水合计 ${formatFen(sumOf(lines))}，记录合计 ${formatFen(sumOf(records))}，两边相等才能匹配`);
  await addMatches(context, sides, [
    { kind: 'Hand', lineIds: lines.map(({ id }) => id), sourceIds: records.map(({ id }) => id) },
  ]);
}

async function deleteStatement(context: Context, id: string): Promise<void> {
  const { tx } = context;
  const [statement] = await tx.select().from(statements).where(eq(statements.id, id));
  if (!statement) throw notFound('对账单');
  const sides = await lockedSides(context, statement.accountId);
  const own = new Set(sides.lines.filter(({ statementId }) => statementId === id).map((line) => line.id));
  const undone = [...sides.matches, ...sides.lapsed].filter(({ lineIds }) => lineIds.some((lineId) => own.has(lineId)));
  await tx.delete(matches).where(
    isAnyOf(
      matches.id,
      undone.map((match) => match.id),
    ),
  );
  await tx.delete(statements).where(eq(statements.id, id));
}

const toRead = needs(RECONCILIATION.permission);
const toImport = needs(permissionTo('Import', RECONCILIATION));
const toMatch = needs(permissionTo('Edit', RECONCILIATION));

export const statementRoutes: Route[] = [
  route(calls.getAccounts, toRead, async ({ tx }) => {
    const { id, name, accountNo, kind } = bankAccounts;
    const hasStatement = sql<boolean>`exists (select from ${statements} s where s.account_id = bank_accounts.id)`;
    const isReal = and(ne(kind, 'Cash'), ne(accountNo, UNNAMED_ACCOUNT));
    return {
      items: await tx.select({ id, name, accountNo, hasStatement }).from(bankAccounts).where(isReal).orderBy(asc(id)),
    };
  }),
  route(calls.get, toRead, async (context, { accountId, date, statementBalance }) => {
    const sides = await loadSides(context, accountId);
    const typed = typeof statementBalance === 'number' ? statementBalance : undefined;
    return {
      ...reconcile(sides, positionOn(context, sides, date), typed),
      unassignedMoney: toYuan((await accountWithNumber(context, UNNAMED_ACCOUNT))?.balance ?? 0),
    };
  }),
  route(calls.getOpenItems, toRead, openItems),
  route(calls.getMatches, toRead, async (context, query) =>
    matchesIn(await loadSides(context, query.accountId), query),
  ),
  route(calls.getStatements, toRead, async (context, { accountId }) => {
    await accountOf(context, accountId);
    const found = await context.tx
      .select()
      .from(statements)
      .where(eq(statements.accountId, accountId))
      .orderBy(desc(statements.id));
    return {
      items: found.map(({ id, fileName, startDate, endDate, lineCount, userName, time }) => ({
        id,
        fileName,
        startDate,
        endDate,
        lineCount,
        userName,
        time: time.toISOString(),
      })),
    };
  }),
  stagedRoute(calls.importStatement, toImport, async ({ transact, input, http }) => {
    const { fileName, bytes } = await receiveNamedFile(http.request);
    return importStatement(transact, { fileName, sheets: await readFile(bytes) }, input);
  }),
  route(calls.deleteStatement, toImport, (context, { id }) => deleteStatement(context, id).then(() => null)),
  route(calls.autoMatch, toMatch, async (context, { accountId }) => {
    await accountOf(context, accountId);
    await lockAccount(context, accountId);
    return { matchedCount: await autoMatch(context, accountId) };
  }),
  route(calls.match, toMatch, async (context, { accountId, lineIds, recordIds }) => {
    await matchByHand(context, await lockedSides(context, accountId), lineIds, recordIds);
    return null;
  }),
  route(calls.unmatch, toMatch, async (context, { id }) => {
    const [match] = await context.tx.select().from(matches).where(eq(matches.id, id));
    if (!match) throw notFound('匹配');
    await lockAccount(context, match.accountId);
    await context.tx.delete(matches).where(eq(matches.id, id));
    return null;
  }),
  route(calls.draftDonations, toMatch, async (context, { accountId, date, lineIds }) => {
    if (!may(context.caller, 'Create', donation)) throw forbidden('您没有新建捐赠收入的权限');
    const sides = await lockedSides(context, accountId);
    const isFree = ({ id, money }: Line): boolean => money > 0 && !sides.matchOf.has(id) && !sides.draftOf.has(id);
    const lines = lineIds
      ? chosen(sides.lines, lineIds, '流水')
      : positionOn(context, sides, date).openLines.filter(isFree);
    return draftDonations(context, sides, lines, lineIds !== undefined);
  }),
];
