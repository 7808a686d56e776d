import type { booksCast } from './books';
import { EXPENSE } from './finance-samples';

export const BANK = 'BankReconciliation';
export const csv = (...rows: string[]) => ['日期,收入,支出,余额,对方户名,摘要', ...rows].join('\n');
let accounts = 0;

/** An account of its own that opened with 5,000, as the statements among the fixtures do. */
export async function openAccount(cast: Awaited<ReturnType<typeof booksCast>>, openingDate = '2026-01-01') {
  const { finance } = cast;
  const bankAccount = `R${++accounts}`;
  const account = await finance.call('BankAccount/Create', {
    name: bankAccount,
    accountNo: bankAccount,
    openingBalance: 5000,
    openingDate,
  });
  const accountId = account.id;
  const ask = (action: string, more = {}) => finance.call(`${BANK}/${action}`, { accountId, ...more });
  return {
    ...cast,
    account,
    ask,
    give: (more = {}) => cast.give({ bankAccount, ...more }),
    upload: (content: Buffer | string, options = {}) =>
      finance.upload(`${BANK}/ImportStatement`, { '对账单.csv': content }, { accountId, ...options }),
    open: async (side: string, more = {}): Promise<any[]> =>
      (await ask('GetOpenItems', { side, maxResultCount: 1000, ...more })).items,
    paid: async (totalMoney: number, payDate: string, more = {}) => {
      const record = await cast.approve(finance, EXPENSE, cast.cost(totalMoney, { bankAccount, ...more }));
      await cast.pay(record, payDate);
      return record;
    },
  };
}
