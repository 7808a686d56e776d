import { PLATFORM_SETTLEMENT } from './bills';
import type { booksCast } from './books';
import { DONATION } from './foundation';
import { passAll } from './projects';
import { openAccount } from './reconciling';

let platforms = 0;

/** A platform of its own, which pays out to a bank account of its own. */
export async function openPlatform(cast: Awaited<ReturnType<typeof booksCast>>) {
  const { finance, secretary } = cast;
  const bank = await openAccount(cast);
  const name = `平台${++platforms}`;
  const { id: accountId } = await finance.call('BankAccount/Create', { name, accountNo: name, kind: 'Platform' });
  const bring = (content: Buffer | string, options = {}) =>
    finance.upload(
      `${PLATFORM_SETTLEMENT}/Import`,
      { 账单: content },
      { accountId, toAccountId: bank.account.id, payoutMode: 'Once', ...options },
    );
  const submit = (id: string) => finance.call(`${PLATFORM_SETTLEMENT}/StartAudit`, { id });
  const pass = (id: string) => passAll({ reviewers: [secretary] }, PLATFORM_SETTLEMENT, id);
  const balanceOf = async (id: string) => (await finance.call('BankAccount/Get', { id })).balance;
  return {
    bank,
    name,
    accountId,
    bring,
    submit,
    pass,
    settle: async (content: Buffer | string, options = {}): Promise<string> => {
      const { id } = await bring(content, options);
      await submit(id);
      await pass(id);
      return id;
    },
    undo: (id: string) => secretary.call(`${PLATFORM_SETTLEMENT}/Void`, { id, opinion: '导错了' }),
    giftsOf: async (settlementId: string): Promise<any[]> =>
      (await finance.call(`${DONATION}/GetAll`, { settlementId, sorting: 'id asc', maxResultCount: 1000 })).items,
    /** The platform's, and the bank's, which opened with 5,000. */
    balances: async () => [await balanceOf(accountId), await balanceOf(bank.account.id)],
  };
}
