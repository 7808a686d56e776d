import { bankAccount } from '@/domain/finance/account';
import { bankAccounts, funds } from '@/server/finance/tables';
import type { Context, FillOffer, Unknown } from '@/server/platform/context';
import { accountsInUse, accountType, soleBankAccount } from './accounts';
import { fundType } from './funds';

type Cells = Record<string, unknown>;

const namedIn = (rows: Cells[], field: string): string[] => [
  ...new Set(rows.flatMap(({ [field]: name }) => (typeof name === 'string' ? [name] : []))),
];

const isTransfer = ({ incomeType, payType }: Cells): boolean => (incomeType ?? payType ?? 'Transfer') === 'Transfer';

/** Cash and goods pass through no bank, and a row that says it is unrestricted has no fund. */
export async function accountAndFundFills(context: Context): Promise<Record<string, FillOffer>> {
  const accounts = (await accountsInUse(context)).filter(({ kind }) => kind !== 'Cash');
  const known = await context.tx.select({ name: funds.name }).from(funds).orderBy(funds.id);
  return {
    bankAccount: {
      choices: Object.fromEntries(accounts.map(({ accountNo, name }) => [accountNo, name])),
      suits: isTransfer,
    },
    fundId: {
      choices: Object.fromEntries(known.map(({ name }) => [name, name])),
      suits: ({ capitalProperty }) => capitalProperty !== 'NonFinite',
    },
  };
}

/** The accounts and funds that a file names and the books lack. An account that is named by its name gets its number. */
export async function accountsAndFundsIn({ tx }: Context, rows: Cells[]): Promise<Unknown[]> {
  const [accounts, known] = [await tx.select().from(bankAccounts), await tx.select().from(funds)];
  const numbers = new Map<unknown, string>([
    ...accounts.map(({ name, accountNo }) => [name.replace(/\s/g, ''), accountNo] as const),
    ...accounts.map(({ accountNo }) => [accountNo, accountNo] as const),
  ]);
  for (const row of rows) row.bankAccount = numbers.get(row.bankAccount) ?? row.bankAccount;
  const accountFor = (accountNo: string): Unknown => ({
    type: accountType,
    name: accountNo,
    input: {
      accountNo,
      name: /\d{4}$/.test(accountNo) ? `尾号 ${accountNo.slice(-4)} 的${bankAccount.label}` : accountNo,
    },
  });
  return [
    ...namedIn(rows, 'bankAccount')
      .filter((accountNo) => !numbers.has(accountNo))
      .map(accountFor),
    ...namedIn(rows, 'fundId')
      .filter((name) => !known.some((fund) => fund.name === name))
      .map((name) => ({ type: fundType, name, input: { name } })),
  ];
}

/** Income that names a fund is restricted, unless its row says otherwise. The unrestricted fund needs no naming. */
export async function namedInIncome(context: Context, rows: Cells[]): Promise<Unknown[]> {
  const known = await context.tx.select().from(funds);
  const unrestricted = known.find(({ kind }) => kind === 'Unrestricted')?.name;
  const sole = await soleBankAccount(context);
  for (const row of rows) {
    if (sole && isTransfer(row)) row.bankAccount ??= sole.accountNo;
    if (row.fundId === unrestricted || /^(无|不限(定|用途)?|非限定性?|[-—/]+)$/.test(String(row.fundId)))
      row.fundId = null;
    if (known.some(({ name }) => name === row.fundId)) row.capitalProperty ??= 'Finite';
  }
  return accountsAndFundsIn(context, rows);
}
