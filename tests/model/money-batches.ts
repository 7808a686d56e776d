import { expect } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { Refused } from '../support/client';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { DONATION } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { RUN, runsOf, runWith } from '../support/runs';
import { expectBalanced } from '../support/accounting';
import { problemsIn } from '../support/tables';
import type { Step } from './money-history';

// Settlements, runs and receipts, beside a bank and a receipt system that know only the files which they were given.

const [SETTLEMENT, BATCH] = ['PlatformSettlement', 'ReceiptBatch'];
const OPENING = 100_000;

export async function newBatches() {
  let [month, serial, balance] = [5, 1000, OPENING];
  const today = () => `2026-0${month}-15`;
  on(today());
  const books = await booksCast(OPENING);
  const { finance, secretary } = books;
  const runs = runsOf(books);
  const school = await runs.school(2);
  const platform = await finance.call('BankAccount/Create', {
    name: '微信支付',
    accountNo: 'WX1',
    kind: 'Platform',
    openingDate: '2026-01-01',
  });
  const { id: fundId } = await finance.call('Fund/Create', { name: '专项' });
  const list = async (service: string, filter = {}): Promise<any[]> =>
    (await finance.call(`${service}/GetAll`, { maxResultCount: 1000, sorting: 'id desc', ...filter })).items;
  const pass = (service: string, id: string) => passAll({ reviewers: [secretary] }, service, id);
  const voiding = (service: string, id: string) => secretary.call(`${service}/Void`, { id, opinion: '冲销' });

  /** By each debt that the bank holds or has paid: the payment that carries it. */
  const carried = new Map<string, string>();
  const numbered = new Set<string>();
  const closed = new Map<string, unknown>();
  const entriesTo = async (endDate: string) =>
    (await books.entries({ endDate })).items.map(({ id, money }: any) => [id, money]);
  const debtOf = (run: any, { expenseId, beneficiaryId }: any) =>
    expenseId ?? `${run.originId ?? run.id} ${beneficiaryId}`;
  function carry(debt: string, code: string) {
    expect(carried.get(debt) ?? code, 'nobody is paid twice').toBe(code);
    carried.set(debt, code);
  }

  async function paymentsIn(...statuses: string[]) {
    const found = [];
    for (const dto of await list(RUN)) {
      const run = runWith(books, dto);
      for (const [place, payment] of (await run.payments()).entries())
        if (statuses.includes(payment.status)) found.push({ run, place, payment, debt: debtOf(dto, payment) });
    }
    return found;
  }

  /** Each gives a falsy value where there is nothing to act on. */
  function movesOf({ pick, yuan }: Step): Record<string, () => Promise<unknown>> {
    const withOne = (find: () => Promise<any[]>, act: (one: any) => Promise<unknown>) => async () => {
      const found = await find();
      return found.length > 0 && act(found[pick % found.length]).then(() => true);
    };
    const among = (service: string, filter: object, act: (one: any) => Promise<unknown>) =>
      withOne(() => list(service, filter), act);
    const owed = () => paymentsIn('Failed', 'Bounced');
    const receiptsOf = async (id: string): Promise<any[]> => (await finance.call(`${BATCH}/GetReceipts`, { id })).items;
    return {
      /** The bill repeats the last gift of the one before it. */
      async settle() {
        const rows = [serial, ++serial, ++serial].map((no) => `${today()},T${no},捐赠人${no},${no},1,是`);
        const bill = { '账单.csv': ['日期,订单号,捐赠人,捐赠金额,手续费,索要票据', ...rows].join('\n') };
        const options = { accountId: platform.id, payoutMode: 'Once', payoutDate: today() };
        const { id, payouts } = await finance.upload(`${SETTLEMENT}/Import`, bill, options);
        await finance.call(`${SETTLEMENT}/StartAudit`, { id });
        await pass(SETTLEMENT, id);
        return (balance += payouts[0].money);
      },
      unsettle: among(SETTLEMENT, { isApproved: true }, async ({ id, payoutMoney }) => {
        await voiding(SETTLEMENT, id);
        balance -= payoutMoney;
      }),
      /** Of the platform's orders `L0` to `L2`, in any order: a bill's refund, and the gift entered by hand. */
      async refundOrder() {
        const bill = { '账单.csv': `日期,订单号,捐赠人,捐赠金额\n${today()},L${pick % 3},,-10` };
        const { id } = await finance.upload(`${SETTLEMENT}/Import`, bill, {
          accountId: platform.id,
          payoutMode: 'None',
        });
        await finance.call(`${SETTLEMENT}/StartAudit`, { id });
        return pass(SETTLEMENT, id).then(() => true);
      },
      enterOrder: () =>
        books.give({
          ...(yuan === 100 && { capitalProperty: 'Finite', fundId }),
          donatorName: `补记${++serial}`,
          bankAccount: 'WX1',
          bankSerialNo: `L${pick % 3}`,
          incomeDate: today(),
          totalIncomeMoney: 100,
        }),
      batch: () => finance.call(`${BATCH}/Create`, {}),
      number: among(BATCH, {}, async ({ id }) => {
        const waiting = (await receiptsOf(id)).filter(({ receiptNo }) => !receiptNo).slice(pick % 2);
        const rows = waiting.map(({ code, money }) => `9${code.replace(/\D/g, '')},${today()},${money},${code}`);
        const file = { '结果.csv': ['票据号码,开票日期,金额,备注', ...rows].join('\n') };
        await finance.upload(`${BATCH}/ImportNumbers`, file, { id });
        for (const { payerName } of waiting) {
          expect(numbered.has(payerName), 'no gift has two receipts').toBe(false);
          numbered.add(payerName);
        }
      }),
      release: among(BATCH, {}, ({ id }) => finance.call(`${BATCH}/Release`, { id })),
      red: among(BATCH, {}, async ({ id }) => {
        const receipt = (await receiptsOf(id)).find(({ receiptNo, isVoid }) => receiptNo && !isVoid);
        if (receipt) await finance.call(`${BATCH}/Void`, { id, receiptId: receipt.id });
        numbered.delete(receipt?.payerName);
      }),
      spend: () => runs.cost(yuan, { bankAccount: ACCOUNT }),
      byHand: among(EXPENSE, { isApproved: true }, async (one) => {
        await books.pay(one, today());
        carry(one.id, 'by hand');
        balance -= one.totalMoney;
      }),
      void: among(EXPENSE, { isApproved: true }, async ({ id, totalMoney }) => {
        await voiding(EXPENSE, id);
        expect(carried.get(id) ?? 'by hand', 'what the bank holds is not voided').toBe('by hand');
        if (carried.delete(id)) balance += totalMoney;
      }),
      run: async () =>
        runs.ofExpenses((await list(EXPENSE, { isApproved: true, isPaid: false })).slice(0, 1 + (pick % 2))),
      stipends: () => school.approved(yuan),
      cancel: among(RUN, { status: 'Prepared' }, (dto) => runWith(books, dto).send('Cancel')),
      send: among(RUN, { isToDo: true }, async (dto) => {
        const run = runWith(books, dto);
        const [rows, own] = [await run.rows('Plain'), await run.payments()];
        for (const code of rows.slice(1).map((row) => row[6]))
          carry(
            debtOf(
              dto,
              own.find((one) => one.code === code),
            ),
            code,
          );
      }),
      result: among(RUN, { status: 'Sent' }, async (dto) => {
        const run = runWith(books, dto);
        const failed = pick % 2 ? [0] : [];
        await run.record(...failed);
        for (const [place, payment] of (await run.payments()).entries())
          if (failed.includes(place)) carried.delete(debtOf(dto, payment));
          else balance -= payment.money;
      }),
      bounce: withOne(
        () => paymentsIn('Paid'),
        async ({ run, place, payment, debt }) => {
          await run.sendFor('Bounce', place);
          carried.delete(debt);
          balance += payment.money;
        },
      ),
      rectify: withOne(owed, async ({ run, place, payment, debt }) => {
        await run.sendFor('Rectify', place);
        carry(debt, payment.code);
        balance -= payment.money;
      }),
      correct: withOne(owed, async ({ run, place }) => (await run.correct(place)).confirm()),
      resend: withOne(owed, ({ run }) => runs.resend(run)),
      drop: withOne(owed, async ({ run, place }) => {
        const { refundId } = await run.sendFor('Drop', place);
        if (refundId) await pass(REFUND, refundId);
      }),
      undrop: among(REFUND, { isApproved: true }, ({ id }) => voiding(REFUND, id)),
      async close() {
        if (month === 8) return false;
        month += 1;
        on(today());
        await finance.call('Ledger/CloseThrough', { month: `2026-0${month - 1}` });
        const lastDay = new Date(Date.UTC(2026, month - 1, 0)).toISOString().slice(0, 10);
        return closed.set(lastDay, await entriesTo(lastDay));
      },
    };
  }

  /** Says whether the move was made. */
  async function play(step: Step) {
    const outcome = await movesOf(step)[step.kind]!().catch((error) =>
      error instanceof Refused && [400, 409].includes(error.status) ? false : Promise.reject(error),
    );
    expect(await runs.balance(), `the books agree with the bank after ${JSON.stringify(step)}`).toBe(balance);
    expect(await books.problems()).toEqual([]);
    return Boolean(outcome);
  }

  async function checkAtEnd() {
    for (const [lastDay, entries] of closed) expect(await entriesTo(lastDay), 'a closed month holds').toEqual(entries);
    const receipted = await list(DONATION, { isApproved: true, receiptStatus: 'Issued' });
    expect(receipted.map(({ donatorName }) => String(donatorName)).toSorted()).toEqual([...numbered].toSorted());
    const booked = await list(DONATION, { isApproved: true });
    for (const gift of booked.filter(({ bankSerialNo, totalIncomeMoney }) => bankSerialNo && totalIncomeMoney > 0))
      for (const refund of booked.filter(({ bankSerialNo }) => bankSerialNo === gift.bankSerialNo))
        expect(refund, 'a refund stands with its gift').toMatchObject({
          fundId: gift.fundId,
          donatorId: gift.donatorId,
        });
    expect(await problemsIn(books.foundation.tenantId)).toEqual([]);
    await expectBalanced(books.finance);
  }

  return { play, checkAtEnd };
}
