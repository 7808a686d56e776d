import { and, eq, ne } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import { getOtherTotalMoney, otherIncome } from '@/domain/finance/other-income';
import type { Declaration } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import {
  disusedObjection,
  numberFor,
  receivingAccounts,
  soleBankAccount,
  warnOfNewAccount,
} from '@/server/finance/books/accounts';
import { allAccounts } from '@/server/finance/vouchers/all-rows';
import { lockSerial, refuseRepeat, repeatObjections, type BankLine } from '@/server/finance/books/bank-lines';
import { LIVE } from '@/server/finance/books/budget';
import { cashObjectionsAhead } from '@/server/finance/books/cash';
import { warnOfCutover } from '@/server/finance/books/cutover-stated';
import { loadFunds, refuseOverdrawn, type Funds } from '@/server/finance/books/funds';
import {
  closedObjection,
  closedThrough,
  futureObjection,
  lockBooks,
  post,
  refuseBeforeOpening,
  reverse,
  sourceOf,
  type NewEntry,
} from '@/server/finance/books/ledger';
import { accountAndFundFills, namedInIncome } from '@/server/finance/books/named-in-import';
import { donations, otherIncomes } from '@/server/finance/tables';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { totalOf } from '@/server/platform/records/list';
import { invalidField } from '@/server/platform/refusal';

// What donations and other income share, and other income's own rules.

type Income = Pick<
  Row<typeof donation>,
  | 'id'
  | 'code'
  | 'incomeDate'
  | 'incomeType'
  | 'totalIncomeMoney'
  | 'bankAccount'
  | 'bankSerialNo'
  | 'capitalProperty'
  | 'fundId'
>;

export const fundErrors = ({ fundId, capitalProperty }: Pick<Income, 'fundId' | 'capitalProperty'>): FieldError[] =>
  fundId && capitalProperty !== 'Finite' ? [{ field: 'fundId', message: '指定了用途的收入，限定性应选“限定性”' }] : [];

function fundOf({ unrestricted, general, withId }: Funds, { capitalProperty, fundId, code }: Income): string {
  if (capitalProperty !== 'Finite') return unrestricted.id;
  if (fundId === unrestricted.id) throw invalidField('fundId', `${code} 是限定性收入，不能记入“${unrestricted.name}”`);
  return (fundId ? withId(fundId) : general).id;
}

/** A blank account is filled in, so that the reviewers see it and a second account opened later changes nothing. */
export async function admitIncome(context: Context, given: Income[]): Promise<{ bankAccount?: string }[]> {
  const isBlank = ({ bankAccount, incomeType }: Income): boolean => !bankAccount && incomeType === 'Transfer';
  const sole = given.some(isBlank) ? await soleBankAccount(context) : undefined;
  const named = given.map((row) => (sole && isBlank(row) ? { bankAccount: sole.accountNo } : {}));
  const rows = given.map((row, index) => ({ ...row, ...named[index] }));
  const funds = await loadFunds(context);
  for (const row of rows) fundOf(funds, row);
  await refuseBeforeOpening(
    context,
    rows.map((row) => ({ date: row.incomeDate ?? '', account: numberFor(row.bankAccount, row.incomeType) })),
  );
  return named;
}

/**
 * One sum that comes in holds nothing while it is reviewed, so its submission need only keep out its twin, and not the
 * whole office. Whatever else changes meanwhile, its last approval finds out with the books locked.
 */
export async function lockIncome(context: Context, rows: Income[], isFinal: boolean): Promise<void> {
  const [row, other] = rows;
  if (isFinal || !row || other || (row.totalIncomeMoney ?? 0) < 0) await lockBooks(context);
  else if (row.bankSerialNo) await lockSerial(context, row.bankSerialNo);
}

type Received = Omit<Income, 'id' | 'code'> & { id?: string; code?: string | null };

const lineOf = (row: Received, counterparty: string | null): BankLine => ({
  id: row.id,
  code: row.code,
  serialNo: row.bankSerialNo,
  accountNo: row.bankAccount,
  method: row.incomeType,
  money: row.totalIncomeMoney,
  counterparty,
  fundId: row.fundId,
  isRestricted: row.capitalProperty === 'Finite',
});

export async function incomeObjections<Item extends Received>(
  context: Context,
  rows: Item[],
  payerOf: (row: Item) => string | null,
): Promise<(string | undefined)[]> {
  const accountOf = ({ bankAccount, incomeType }: Item): string =>
    incomeType === 'Material' ? '' : numberFor(bankAccount, incomeType);
  // Money that only comes in leaves no cash box short.
  const moves = (rows.some(({ totalIncomeMoney }) => (totalIncomeMoney ?? 0) < 0) ? rows : []).map((row) => [
    { account: accountOf(row), date: row.incomeDate ?? '', money: row.totalIncomeMoney ?? 0 },
  ]);
  const lines = rows.map((row) => lineOf(row, payerOf(row)));
  const [known, short, closed, repeated] = await Promise.all([
    allAccounts(context),
    cashObjectionsAhead(context, moves),
    closedThrough(context),
    repeatObjections(context, lines),
    // For the admission or the booking that follows, which then needs no round trip of its own.
    loadFunds(context),
  ]);
  const accounts = new Map(known.map((row) => [row.accountNo, row]));
  return rows.map(
    (row, index) =>
      futureObjection(context, row.incomeDate) ??
      closedObjection(closed, row.incomeDate) ??
      disusedObjection(accounts.get(accountOf(row))) ??
      repeated[index] ??
      short[index],
  );
}

/** For a serial that is written on a record after its submission. */
export async function checkSerial(
  context: Context,
  {
    before,
    values,
    changed,
  }: { before?: Pick<Row, 'auditPhase'> & { id: string }; values: Received; changed: ReadonlySet<string> },
  payer: string | null,
): Promise<void> {
  if (!before || !changed.has('bankSerialNo') || !LIVE.some((phase) => phase === before.auditPhase)) return;
  await lockBooks(context);
  await refuseRepeat(context, lineOf({ ...values, id: before.id }, payer));
}

export async function warnOfIncome(
  context: Context,
  { id, incomeDate, incomeType, bankAccount, bankSerialNo }: Income,
): Promise<string[]> {
  const sameSerial = (table: typeof donations | typeof otherIncomes): Promise<{ code: string | null }[]> =>
    context.tx
      .select({ code: table.code })
      .from(table)
      .where(and(eq(table.bankSerialNo, bankSerialNo ?? ''), ne(table.id, id), ne(table.auditPhase, 'Voided')));
  const others = bankSerialNo ? [...(await sameSerial(donations)), ...(await sameSerial(otherIncomes))] : [];
  return [
    ...others.map(({ code }) => `流水号与 ${code} 相同，请确认不是重复登记`),
    ...(await warnOfCutover(context, incomeType === 'Material' ? null : incomeDate)),
    ...(await warnOfNewAccount(context, bankAccount)),
  ];
}

/** Goods never touch the bank: they wait for their entry into stock. */
export async function postIncome<Item extends Income>(
  context: Context,
  record: Declaration,
  rows: Item[],
  describe: (row: Item) => Pick<NewEntry, 'kind' | 'counterparty' | 'summary'>,
): Promise<NewEntry[]> {
  const accountOf = ({ bankAccount, incomeType }: Income): string => numberFor(bankAccount, incomeType);
  const accounts = await receivingAccounts(context, rows.filter((row) => row.incomeType !== 'Material').map(accountOf));
  const funds = await loadFunds(context);
  const posted = rows.map((row): NewEntry => ({
    ...sourceOf(record, row),
    ...describe(row),
    ...(row.incomeType === 'Material'
      ? { place: 'Awaiting', goodsSourceId: row.id }
      : { place: 'Account', accountId: accounts.get(accountOf(row)) }),
    date: row.incomeDate ?? '',
    money: row.totalIncomeMoney ?? 0,
    fundId: fundOf(funds, row),
    serialNo: row.bankSerialNo,
  }));
  await post(context, posted);
  return posted;
}

/** A loss is a fact, and the unrestricted fund bears it whatever it holds. Any other fund must have the money. */
export async function refuseUnborneLoss(context: Context, posted: NewEntry[]): Promise<void> {
  const lowering = posted.filter(({ money }) => money < 0);
  if (lowering.length === 0) return;
  const { unrestricted } = await loadFunds(context);
  await refuseOverdrawn(
    context,
    lowering.filter(({ fundId }) => fundId !== unrestricted.id),
  );
}

export const bookIncome = async <Item extends Income>(...given: Parameters<typeof postIncome<Item>>): Promise<void> =>
  refuseUnborneLoss(given[0], await postIncome(...given));

export const unbookIncome = async (context: Context, rows: Income[]): Promise<void> =>
  refuseOverdrawn(context, await reverse(context, rows));

export const otherIncomeType = recordType(otherIncome, otherIncomes, {
  validate: (values) =>
    values.incomeType === 'Material'
      ? [{ field: 'incomeType', message: '收到物资请登记为捐赠收入' }]
      : fundErrors(values),
  check: (context, change) => checkSerial(context, change, change.values.payerName),
  warn: warnOfIncome,
  lock: lockIncome,
  objections: (context, rows) => incomeObjections(context, rows, ({ payerName }) => payerName),
  namedInImport: namedInIncome,
  importFills: accountAndFundFills,
  admit: admitIncome,
  applyEffect: (context, rows) =>
    bookIncome(context, otherIncome, rows, ({ payerName, summary }) => ({
      kind: 'OtherIncome',
      counterparty: payerName,
      summary,
    })),
  undoEffect: unbookIncome,
});

export const otherIncomeRoutes: Route[] = [
  route(getOtherTotalMoney, needs(otherIncome.permission), (context, query) =>
    totalOf(context, otherIncomeType, query),
  ),
];
