import { and, asc, desc, eq, inArray, not, sql, type SQL } from 'drizzle-orm';
import { entryKinds, expenseTypes, places } from '@/domain/finance/enums';
import { BOOKS, ledgerCalls, type EntryPage, type EntryQuery, type LedgerEntry } from '@/domain/finance/ledger';
import { permissionTo } from '@/domain/identity/permissions';
import { chinaDate } from '@/domain/values/dates';
import { toYuan } from '@/domain/values/money';
import { DEFAULT_PAGE_SIZE, type Paging } from '@/domain/wire/params';
import { COUNTERPARTY, entriesContaining, SERIAL_NO } from '@/server/finance/books/entry-facts';
import { GROUPS } from '@/server/finance/books/year-figures';
import { bankAccounts, entries, funds } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { tally, within, type Period } from '@/server/platform/database/rollup';
import { idBatches } from '@/server/platform/database/rows';
import {
  needs,
  route,
  stagedRoute,
  type Download,
  type Route,
  type SignedInRequest,
} from '@/server/platform/http/route';
import { asJob } from '@/server/platform/long-jobs/as-job';
import { exporting } from '@/server/platform/paced';
import { workbookOf, type OutCell, type OutColumn } from '@/server/platform/sheets/writer';
import { projects } from '@/server/projects/tables';

async function entriesMatching(
  { tx }: Context,
  { startDate, endDate, group, keyword, ...equal }: EntryQuery,
): Promise<SQL | undefined> {
  const columns = ['kind', 'expenseType', 'place', 'accountId', 'fundId', 'projectId'] as const;
  return and(
    within(entries.date, { from: startDate, to: endDate }),
    group ? GROUPS[group] : undefined,
    keyword ? await entriesContaining(tx, keyword) : undefined,
    ...columns.map((name) => (equal[name] ? sql`${entries[name]} = ${equal[name]}` : undefined)),
    // Notes of the past are no money of the foundation's, and show only where they are asked for.
    (group ?? equal.kind) ? undefined : not(inArray(entries.kind, ['PaidEarlier', 'HeldEarlier', 'SettledEarlier'])),
  );
}

const selectEntries = ({ tx }: Context) =>
  tx
    .select({
      entry: entries,
      counterparty: COUNTERPARTY,
      serialNo: SERIAL_NO,
      accountName: bankAccounts.name,
      fundName: funds.name,
      projectName: projects.displayName,
    })
    .from(entries)
    .leftJoin(bankAccounts, eq(bankAccounts.id, entries.accountId))
    .leftJoin(funds, eq(funds.id, entries.fundId))
    .leftJoin(projects, eq(projects.id, entries.projectId));

function toWire({ entry, ...names }: Awaited<ReturnType<typeof selectEntries>>[number]): LedgerEntry {
  const { id, date, kind, place, service, sourceId, code, summary, expenseType, reversesId } = entry;
  const told = { service, sourceId, code, summary, expenseType, reversesId };
  return { id, date, kind, place, money: toYuan(entry.money), ...told, ...names };
}

export async function pageOfEntries(context: Context, where: SQL | undefined, paging: Paging): Promise<LedgerEntry[]> {
  const rows = await selectEntries(context)
    .where(where)
    .orderBy(desc(entries.date), desc(entries.id))
    .limit(paging.maxResultCount ?? DEFAULT_PAGE_SIZE)
    .offset(paging.skipCount ?? 0);
  return rows.map(toWire);
}

export async function listEntries(
  context: Context,
  where: SQL | undefined,
  paging: Paging,
  period: Period = {},
): Promise<EntryPage> {
  const [items, { count, sum }] = await Promise.all([
    pageOfEntries(context, and(where, within(entries.date, period)), paging),
    tally(context.tx, entries, { where, period, sum: entries.money }),
  ]);
  return { totalCount: count, totalMoney: toYuan(sum), items };
}

const COLUMNS: [OutColumn, (entry: LedgerEntry) => OutCell][] = [
  [{ header: '日期', format: 'date' }, ({ date }) => date],
  [{ header: '单据编号', format: 'text', width: 18 }, ({ code }) => code],
  [{ header: '类型', format: 'text' }, ({ kind }) => entryKinds[kind]],
  [{ header: '冲销', format: 'text', width: 6 }, ({ reversesId }) => reversesId && '是'],
  [{ header: '摘要', format: 'text', width: 30 }, ({ summary }) => summary],
  [{ header: '对方', format: 'text', width: 24 }, ({ counterparty }) => counterparty],
  [{ header: '增加', format: 'money', width: 16 }, ({ money }) => (money > 0 ? money : null)],
  [{ header: '减少', format: 'money', width: 16 }, ({ money }) => (money < 0 ? -money : null)],
  [{ header: '账户或存放', format: 'text', width: 20 }, ({ accountName, place }) => accountName ?? places[place]],
  [{ header: '资金', format: 'text', width: 20 }, ({ fundName }) => fundName],
  [{ header: '项目', format: 'text', width: 24 }, ({ projectName }) => projectName],
  [{ header: '费用类别', format: 'text' }, ({ expenseType }) => expenseType && expenseTypes[expenseType]],
  [{ header: '流水号', format: 'text', width: 22 }, ({ serialNo }) => serialNo],
];

async function exportEntries({ transact, onProgress, input: query }: SignedInRequest<EntryQuery>): Promise<Download> {
  const order = [asc(entries.date), asc(entries.id)];
  const { found, today } = await transact(async (context) => ({
    found: await idBatches(context.tx, entries, await entriesMatching(context, query), order),
    today: chinaDate(context.now),
  }));
  const parts = exporting(found, onProgress);
  async function* batches(): AsyncGenerator<OutCell[][]> {
    for (const ids of parts) {
      const where = isAnyOf(entries.id, ids);
      const rows = await transact(async (context) =>
        selectEntries(context)
          .where(where)
          .orderBy(...order),
      );
      yield rows.map(toWire).map((entry) => COLUMNS.map(([, cell]) => cell(entry)));
    }
  }
  return workbookOf(
    `明细账-${today}`,
    '明细账',
    COLUMNS.map(([column]) => column),
    batches(),
  );
}

export const entryRoutes: Route[] = [
  route(ledgerCalls.getAll, needs(BOOKS.permission), async (context, { startDate, endDate, ...query }) =>
    listEntries(context, await entriesMatching(context, query), query, { from: startDate, to: endDate }),
  ),
  asJob(stagedRoute(ledgerCalls.export, needs(permissionTo('Export', BOOKS)), exportEntries), { title: '导出明细账' }),
];
