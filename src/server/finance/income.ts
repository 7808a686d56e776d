import { and, eq, ne } from 'drizzle-orm';
import type { donation } from '@/domain/finance/donation';
import { getOtherTotalMoney, otherIncome } from '@/domain/finance/other-income';
import type { Declaration } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { totalOf } from '@/server/platform/records/list';
import { invalidField } from '@/server/platform/refusal';
import { numberFor, receivingAccounts, warnOfFuture, warnOfNewAccount } from './accounts';
import { loadFunds, refuseOverdrawn, type Funds } from './funds';
import { post, refuseBeforeOpening, refuseIfClosed, reverse, sourceOf, type NewEntry } from './ledger';
import { namedInIncome } from './named-in-import';
import { donations, otherIncomes } from './tables';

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

export async function admitIncome(context: Context, rows: Income[]): Promise<void> {
  const funds = await loadFunds(context);
  for (const row of rows) fundOf(funds, row);
  await refuseBeforeOpening(
    context,
    rows.map((row) => ({ date: row.incomeDate ?? '', account: numberFor(row.bankAccount, row.incomeType) })),
  );
  await refuseIfClosed(
    context,
    rows.map(({ incomeDate }) => incomeDate),
  );
}

export async function warnOfIncome(
  context: Context,
  { id, incomeDate, bankAccount, bankSerialNo }: Income,
): Promise<string[]> {
  const sameSerial = (table: typeof donations | typeof otherIncomes): Promise<{ code: string | null }[]> =>
    context.tx
      .select({ code: table.code })
      .from(table)
      .where(and(eq(table.bankSerialNo, bankSerialNo ?? ''), ne(table.id, id), ne(table.auditPhase, 'Voided')));
  const others = bankSerialNo ? [...(await sameSerial(donations)), ...(await sameSerial(otherIncomes))] : [];
  return [
    ...others.map(({ code }) => `流水号与 ${code} 相同，请确认不是重复登记`),
    ...warnOfFuture(context.now, incomeDate),
    ...(await warnOfNewAccount(context, bankAccount)),
  ];
}

/** Goods never touch the bank: they wait for their entry into stock. */
export async function bookIncome<Item extends Income>(
  context: Context,
  record: Declaration,
  rows: Item[],
  describe: (row: Item) => Pick<NewEntry, 'kind' | 'counterparty' | 'summary'>,
): Promise<void> {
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
  // A loss is a fact, and the unrestricted fund bears it whatever it holds.
  await refuseOverdrawn(
    context,
    posted.filter(({ fundId }) => fundId !== funds.unrestricted.id),
  );
}

export const unbookIncome = async (context: Context, rows: Income[]): Promise<void> =>
  refuseOverdrawn(context, await reverse(context, rows));

export const otherIncomeType = recordType(otherIncome, otherIncomes, {
  validate: (values) =>
    values.incomeType === 'Material'
      ? [{ field: 'incomeType', message: '收到物资请登记为捐赠收入' }]
      : fundErrors(values),
  warn: warnOfIncome,
  namedInImport: namedInIncome,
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
