import { and, asc, ne, notInArray, sql } from 'drizzle-orm';
import { UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { donation } from '@/domain/finance/donation';
import {
  reconciliationCalls as calls,
  type Finding,
  type MatchInfo,
  type OpenItem,
  type OpenQuery,
  type ReconciledItem,
} from '@/domain/finance/reconciliation';
import { RECONCILIATION, RECONCILIATION_PATH } from '@/domain/finance/reconciliation-page';
import { permissionTo } from '@/domain/identity/permissions';
import { chinaDate } from '@/domain/values/dates';
import { readMoney, toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Page } from '@/domain/wire/params';
import { accountWithNumber } from '@/server/finance/books/accounts';
import { haveOtherNames, suggestions } from '@/server/finance/statements/pairing';
import { statements, type Line } from '@/server/finance/statements/tables';
import { bankAccounts } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { receiveFile } from '@/server/platform/files/uploads';
import { eachOnItsOwn, needs, route, stagedRoute, steppedRoute, type Route } from '@/server/platform/http/route';
import { asJob } from '@/server/platform/long-jobs/as-job';
import type { Outcome } from '@/server/platform/long-jobs/under-way';
import { may } from '@/server/platform/records/scope';
import { forbidden } from '@/server/platform/refusal';
import { readFile } from '@/server/platform/sheets/reader';
import { autoMatch, chosen, freezing, matchByHand, refusals, unmatch, unmatchedRecords } from './matches';
import { latestDayOf, positionOf, reconcile, type Position } from './position';
import { byRecord, loadSides, lockedSides, partKeysOf, type Booked, type Sides } from './sides';
import { draftDonations } from './statement-drafts';
import { deleteStatement, listStatements } from './statement-files';
import { importStatement } from './statement-import';

const MOST_ITEMS_SHOWN = 50;

function toItem(item: Line | Booked): ReconciledItem {
  const { id, date, money, counterparty, summary, serialNo } = item;
  const source =
    'service' in item
      ? { service: item.service, code: item.code, recordId: item.recordId }
      : { service: null, code: null };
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
  positionOf(sides, date ?? latestDayOf(sides) ?? chinaDate(now));

async function openItems(context: Context, query: OpenQuery): Promise<Page<OpenItem>> {
  const sides = await loadSides(context, query.accountId);
  const { openLines, openRecords } = positionOn(context, sides, query.date);
  const free = openLines.filter(({ id }) => !sides.matchOf.has(id) && !sides.draftOf.has(id));
  const suggested = suggestions(query.side === 'Statement' ? free : [], unmatchedRecords(sides), refusals(sides));
  const all: (Line | Booked)[] = query.side === 'Statement' ? openLines : openRecords;
  const wanted = all
    .filter(finding(query.keyword))
    .filter(({ money }) => !query.direction || money > 0 === (query.direction === 'In'));
  return paged(wanted, query, (item) => {
    const clearsLater = ('partKeys' in item ? item.partKeys : [item.id]).every((key) => sides.matchOf.has(key));
    const draft = sides.draftOf.get(item.id) ?? null;
    const record = suggested.get(item.id);
    const suggestion = record ? { ...toItem(record), hasOtherName: haveOtherNames(item, record) } : null;
    return { ...toItem(item), clearsLater, draft, suggestion };
  });
}

function matchesIn(sides: Sides, query: Finding): Page<MatchInfo> {
  const lines = new Map(sides.lines.map((line) => [line.id, line]));
  const parts = new Map(sides.parts.map((part) => [part.key, part]));
  const [isFound, isFrozen] = [finding(query.keyword), freezing(sides)];
  const found = sides.matches
    .map((match) => ({
      match,
      own: match.lineIds.flatMap((id) => lines.get(id) ?? []),
      records: byRecord(partKeysOf(match).flatMap((key) => parts.get(key) ?? [])),
    }))
    .filter(({ own, records }) => [...own, ...records].some(isFound));
  return paged(found.toReversed(), query, ({ match, own, records }) => ({
    id: match.id,
    kind: match.kind,
    isFrozen: isFrozen(match),
    userName: match.userName,
    lines: own.slice(0, MOST_ITEMS_SHOWN).map(toItem),
    records: records.slice(0, MOST_ITEMS_SHOWN).map(toItem),
    lineCount: own.length,
    recordCount: records.length,
  }));
}

const told = (message: string, { accountId }: { accountId: string }): Outcome => ({
  message,
  link: `${RECONCILIATION_PATH}?account=${accountId}`,
});

const toRead = needs(RECONCILIATION.permission);
const toImport = needs(permissionTo('Import', RECONCILIATION));
const toMatch = needs(permissionTo('Edit', RECONCILIATION));

export const statementRoutes: Route[] = [
  route(calls.getAccounts, toRead, async ({ tx }) => {
    const { id, name, accountNo, kind } = bankAccounts;
    const hasStatement = sql<boolean>`exists (select from ${statements} s where s.account_id = bank_accounts.id)`;
    const isReal = and(notInArray(kind, ['Cash', 'Owed']), ne(accountNo, UNNAMED_ACCOUNT));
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
  route(calls.getStatements, toRead, async (context, { accountId }) => ({
    items: await listStatements(context, accountId),
  })),
  asJob(
    stagedRoute(calls.importStatement, toImport, async (request) => {
      const { fileName, bytes, once } = await receiveFile(request);
      return importStatement(request.transact, { fileName, sheets: await readFile(bytes) }, request.input, once);
    }),
    {
      title: '导入银行流水',
      outcome: ({ imported, newCount, matchedCount }, input) =>
        told(imported ? `新增 ${newCount} 笔，匹配了 ${matchedCount} 笔` : '这份流水已经导入过', input),
    },
  ),
  route(calls.deleteStatement, toImport, (context, { id }) => deleteStatement(context, id).then(() => null)),
  asJob(
    route(calls.autoMatch, toMatch, async (context, { accountId }) => ({
      matchedCount: await autoMatch(context, await lockedSides(context, accountId)),
    })),
    { title: '自动对账', outcome: ({ matchedCount }, input) => told(`匹配了 ${matchedCount} 笔`, input) },
  ),
  route(calls.match, toMatch, async (context, { accountId, lineIds, recordIds }) => {
    await matchByHand(context, await lockedSides(context, accountId), lineIds, recordIds);
    return null;
  }),
  steppedRoute(calls.matchEach, toMatch, ({ step, input: { accountId, pairs } }) =>
    eachOnItsOwn(
      step,
      pairs.map(({ lineId }) => lineId),
      async (context, id) => {
        const recordIds = pairs.filter(({ lineId }) => lineId === id).map(({ recordId }) => recordId);
        await matchByHand(context, await lockedSides(context, accountId), [id], recordIds);
      },
    ),
  ),
  route(calls.unmatch, toMatch, (context, { id }) => unmatch(context, id).then(() => null)),
  asJob(
    route(calls.draftDonations, toMatch, async (context, { accountId, date, lineIds, skipDoubtful }) => {
      if (!may(context.caller, 'Create', donation)) throw forbidden('您没有新建捐赠收入的权限');
      const sides = await lockedSides(context, accountId);
      const isFree = ({ id, money }: Line): boolean => money > 0 && !sides.matchOf.has(id) && !sides.draftOf.has(id);
      const lines = lineIds
        ? chosen(sides.lines, lineIds, '流水')
        : positionOn(context, sides, date).openLines.filter(isFree);
      return draftDonations(context, sides, lines, lineIds !== undefined && !skipDoubtful);
    }),
    {
      title: '由流水生成捐赠',
      outcome: ({ ids, skipped }, input) => told(`生成了 ${ids.length} 条草稿，跳过 ${skipped.length} 笔`, input),
    },
  ),
];
