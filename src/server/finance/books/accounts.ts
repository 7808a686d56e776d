import { and, eq, gte, lt, ne, sql } from 'drizzle-orm';
import { bankAccount, CASH_ACCOUNT, getAccountOptions, transfer, UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { chinaDate } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { bankAccounts, entries, transfers } from '@/server/finance/tables';
import { vouchAccountAgain } from '@/server/finance/vouchers/from-ledger';
import { recordType, type Context, type Row, type TenantContext } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { route, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { mayPick } from '@/server/platform/records/scope';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { allAccounts } from '@/server/finance/vouchers/all-rows';
import { cashObjectionsAhead } from './cash';
import { warnOfCutover } from './cutover-stated';
import { loadFunds, rebookOpening } from './funds';
import {
  closedThrough,
  futureObjection,
  lockBooks,
  post,
  refuseIfClosed,
  reverse,
  sourceOf,
  sumOfEntries,
} from './ledger';

export type AccountRow = Row<typeof bankAccount>;

const BUILT_IN = [
  { name: '库存现金', accountNo: CASH_ACCOUNT, kind: 'Cash' },
  { name: '未指定账户', accountNo: UNNAMED_ACCOUNT, kind: 'Bank' },
] as const;
const isBuiltIn = ({ accountNo, kind }: AccountRow): boolean =>
  kind === 'Owed' || BUILT_IN.some((row) => row.accountNo === accountNo);

/**
 * Holds, as a negative balance, what is booked as spent and is still in the bank: a payment that failed or bounced, and
 * what is withheld from pay. Only payment runs move it. It is opened when one first needs it, with the books locked.
 */
export async function owedAccount(context: TenantContext): Promise<AccountRow> {
  const [found] = await context.tx.select().from(bankAccounts).where(eq(bankAccounts.kind, 'Owed'));
  const opened = {
    name: '应付未付',
    accountNo: '应付未付（系统）',
    kind: 'Owed',
    isActive: false,
    balance: 0,
  } as const;
  return found ?? derivedRows(context, bankAccounts).add({ ...opened, openingDate: chinaDate(context.now) });
}

export const accountsInUse = async (context: TenantContext): Promise<AccountRow[]> =>
  (await allAccounts(context)).filter(({ isActive, accountNo }) => isActive && accountNo !== UNNAMED_ACCOUNT);

const hasEntries = async ({ tx }: Context, id: string): Promise<boolean> =>
  (await tx.select().from(entries).where(eq(entries.accountId, id)).limit(1)).length > 0;

export const accountType = recordType(bankAccount, bankAccounts, {
  async addDefaults(context) {
    for (const row of BUILT_IN)
      await derivedRows(context, bankAccounts).addIfNew({ ...row, balance: 0, openingDate: chinaDate(context.now) });
  },
  complete: (_caller, { values }) => ({ balance: values.balance ?? 0 }),
  async check(context, { before, values, changed }) {
    if (before?.kind === 'Owed' || values.kind === 'Owed')
      throw conflict('“应付未付”由付款批次自动记账，不能新建或修改');
    if (before && changed.has('accountNo') && (isBuiltIn(before) || (await hasEntries(context, before.id))))
      throw conflict('单据按账号找到账户，所以系统自带的或记过账的账户不能改账号');
    if (!before || !changed.has('kind')) return;
    await lockBooks(context);
    // The bank reports leave cash out.
    const closed = and(
      eq(entries.accountId, before.id),
      sql`to_char(${entries.date}, 'YYYY-MM') <= ${await closedThrough(context)}`,
    );
    if ((await context.tx.$count(entries, closed)) > 0) throw conflict('这个账户在已结账的月份里有账，不能改类型');
  },
  async afterWrite(context, change) {
    const { id, values, changed } = change;
    if (change.before && changed.has('kind')) await vouchAccountAgain(context, id);
    if (!changed.has('openingBalance') && !changed.has('openingDate')) return;
    const earlier = and(eq(entries.accountId, id), ne(entries.kind, 'Opening'), lt(entries.date, values.openingDate));
    if (values.openingBalance && (await sumOfEntries(context, earlier)) !== 0)
      throw invalidField('openingDate', '这一天之前已经记过账，期初日期不能晚于第一笔账');
    await rebookOpening(context, change, [
      {
        ...sourceOf(bankAccount, { id, code: null }),
        date: values.openingDate,
        kind: 'Opening',
        place: 'Account',
        accountId: id,
        fundId: (await loadFunds(context)).unrestricted.id,
        money: values.openingBalance ?? 0,
        summary: `${values.name}的期初余额`,
      },
    ]);
  },
  async beforeDelete(context, row) {
    if (isBuiltIn(row)) throw conflict(`“${row.name}”是系统自带的，不能删除`);
    if (await hasEntries(context, row.id)) throw conflict(`“${row.name}”已经记过账，不能删除。不再使用可以取消“在用”`);
  },
  filters: {
    isOverdrawn: (wanted) => and((wanted ? lt : gte)(bankAccounts.balance, 0), ne(bankAccounts.kind, 'Owed')),
  },
  pickable: eq(bankAccounts.isActive, true),
  pickableAmong: (kind) =>
    and(
      eq(bankAccounts.isActive, true),
      eq(bankAccounts.kind, sql`${kind}`),
      ne(bankAccounts.accountNo, UNNAMED_ACCOUNT),
    ),
});

/** What a blank account on a transfer means, while the foundation has just one at a bank. */
export async function soleBankAccount(context: TenantContext): Promise<AccountRow | undefined> {
  const [first, second] = (await accountsInUse(context)).filter(({ kind }) => kind === 'Bank');
  return second ? undefined : first;
}

export const numberFor = (accountNo: string | null, method: string | null): string =>
  accountNo ?? (method === 'Cash' ? CASH_ACCOUNT : UNNAMED_ACCOUNT);

/** As `numberFor`, for records that are not yet submitted or paid, whose blank may mean the one bank account. */
export async function accountNumbers(context: TenantContext): Promise<typeof numberFor> {
  const sole = (await soleBankAccount(context))?.accountNo ?? null;
  return (accountNo, method) => numberFor(accountNo ?? (method === 'Transfer' ? sole : null), method);
}

export const disusedObjection = (account?: Pick<AccountRow, 'name' | 'isActive'>): string | undefined =>
  account && !account.isActive ? `“${account.name}”已经不再使用，请选择别的账户` : undefined;

export async function accountWithNumber(context: TenantContext, accountNo: string): Promise<AccountRow | undefined> {
  return (await allAccounts(context)).find((row) => row.accountNo === accountNo);
}

/** Ids by number. Money that has arrived is a fact, so an account that nobody has entered yet is opened for it. */
export async function receivingAccounts(context: Context, numbers: string[]): Promise<Map<string, string>> {
  await lockBooks(context);
  const ids = new Map<string, string>();
  for (const accountNo of new Set(numbers)) {
    const account =
      (await accountWithNumber(context, accountNo)) ??
      (await records(context, accountType, 'command').create({
        name: `尾号 ${accountNo.slice(-4)} 的账户`,
        accountNo,
      }));
    ids.set(accountNo, account.id);
  }
  return ids;
}

export async function warnOfNewAccount(context: Context, accountNo: string | null): Promise<string[]> {
  return accountNo && !(await accountWithNumber(context, accountNo))
    ? [`还没有账号为 ${accountNo} 的账户，通过后会自动新建。请确认账号没有写错`]
    : [];
}

export const warnOfShortfall = (
  { name, balance }: Pick<AccountRow, 'name' | 'balance'>,
  money: number | null,
): string[] => ((money ?? 0) > (balance ?? 0) ? [`“${name}”的账面余额只有 ${formatFen(balance ?? 0)}`] : []);

export const transferType = recordType(transfer, transfers, {
  validate: ({ fromAccountId, toAccountId }) =>
    fromAccountId && fromAccountId === toAccountId
      ? [{ field: 'toAccountId', message: '转入和转出不能是同一个账户' }]
      : [],
  async warn(context, { fromAccountId, money, date }) {
    if (!fromAccountId) return [];
    const from = only(await context.tx.select().from(bankAccounts).where(eq(bankAccounts.id, fromAccountId)));
    return [...warnOfShortfall(from, money), ...(await warnOfCutover(context, date))];
  },
  lock: lockBooks,
  async objections(context, rows) {
    const accounts = await allAccounts(context);
    const halves = rows.map(({ fromAccountId, toAccountId, date, money }) => [
      { account: fromAccountId, date, money: -(money ?? 0) },
      { account: toAccountId, date, money: money ?? 0 },
    ]);
    const short = await cashObjectionsAhead(context, halves);
    // What is left in an account that is no longer in use may still be moved out of it.
    return rows.map(
      ({ date, fromAccountId, toAccountId }, index) =>
        futureObjection(context, date) ??
        disusedObjection(accounts.find(({ id, kind }) => id === fromAccountId && kind === 'Owed')) ??
        disusedObjection(accounts.find(({ id }) => id === toAccountId)) ??
        short[index],
    );
  },
  admit: (context, rows) =>
    refuseIfClosed(
      context,
      rows.map(({ date }) => date),
    ),
  applyEffect: (context, rows) =>
    post(
      context,
      rows.flatMap((row) => {
        const { date, summary } = row;
        const half = { ...sourceOf(transfer, row), date, summary, kind: 'Transfer', place: 'Account' } as const;
        return [
          { ...half, accountId: row.fromAccountId, money: -(row.money ?? 0) },
          { ...half, accountId: row.toAccountId, money: row.money ?? 0 },
        ];
      }),
    ),
  undoEffect: async (context, rows) => {
    await reverse(context, rows);
  },
});

export const accountRoutes: Route[] = [
  // For those whose own pages show the numbers.
  route(getAccountOptions, 'staff', async (context) => {
    const pages = context.runtime.recordTypes.filter(({ record }) => context.caller.permissions.has(record.permission));
    const mayList = mayPick(context, bankAccount) || pages.some(({ record }) => 'bankAccount' in record.fields);
    return { items: (mayList ? await accountsInUse(context) : []).map(({ name, accountNo }) => ({ name, accountNo })) };
  }),
];
