import { expect } from 'vitest';
import { ACCOUNT, booksCast } from '../support/books';
import { Refused } from '../support/client';
import { APPLY, EXPENSE, REFUND, SETTLEMENT } from '../support/finance-samples';
import { DONATION, tasksOf } from '../support/foundation';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';

// Months of a new foundation, in which anything is tried on anything. The server may refuse a move, but never break an invariant.

export interface Step {
  kind: string;
  pick: number;
  yuan: number;
}

const BANK = 'BankReconciliation';
const ALL = { maxResultCount: 1000, sorting: 'id desc' };
const fen = (yuan: number) => Math.round(yuan * 100);
const sum = (items: any[], name: string) => items.reduce((total, item) => total + fen(item[name]), 0);
/** Months count from January 2026, so 13 is the January after. */
const monthOf = (no: number) => new Date(Date.UTC(2026, no - 1)).toISOString().slice(0, 7);
const [DECEMBER, LAST_MONTH] = [12, 15];

export async function newHistory() {
  let [month, closed, isReopened] = [3, 0, false];
  const today = () => `${monthOf(month)}-15`;
  on(today());
  const books = await booksCast();
  const { finance, secretary, staff, partner, approve } = books;
  const accountId = books.account.id;
  const projectId = await books.project([3000, 3000], 'External');
  const { id: paymentCategoryId } = await finance.call('PaymentCategory/Create', { name: '交通' });
  const list = async (service: string, filter = {}): Promise<any[]> =>
    (await finance.call(`${service}/GetAll`, { ...ALL, ...filter })).items;
  const bank = (action: string, input = {}) => finance.call(`${BANK}/${action}`, { accountId, ...input });
  const shown = new Map<number, unknown>();
  const lines: string[] = [];
  /** The records whose correction the bank has shown as a movement of a later month, where a match keeps it. */
  const repaid = new Set<string>();

  async function viewsOf(no: number) {
    const [startDate, lastDay] = [`${monthOf(no)}-01`, new Date(Date.UTC(2026, no, 0)).toISOString().slice(0, 10)];
    await finance.call('InComeStatistics/Compile', { month: monthOf(no) });
    const year = Number(startDate.slice(0, 4));
    const report = async (side: string) =>
      (await finance.call(`${BANK}/GetBankReconciliation${side}Report`, { year })).months[(no - 1) % 12];
    return {
      entries: (await books.entries({ startDate, endDate: lastDay })).items.map(({ id, money }: any) => [id, money]),
      statistics: (await list('InComeStatistics', { month: monthOf(no) })).map(({ category, money }) => [
        category,
        money,
      ]),
      reports: [await report('Income'), await report('Expense')],
      reconciliation: await bank('GetReconciliation', { date: lastDay }),
    };
  }

  async function closeThrough(no: number, now: number) {
    [closed, month] = [no, now];
    on(today());
    await finance.call('Ledger/CloseThrough', { month: monthOf(no) });
    return shown.set(no, await viewsOf(no));
  }

  /** Each gives a falsy value where there is nothing to act on. */
  function movesOf({ pick, yuan }: Step): Record<string, () => Promise<unknown>> {
    const withOne = (find: () => Promise<any[]>, act: (one: any) => Promise<unknown>) => async () => {
      const found = await find();
      return found.length > 0 && act(found[pick % found.length]).then(() => true);
    };
    const among = (service: string, filter: object, act: (one: any) => Promise<unknown>) =>
      withOne(() => list(service, filter), act);
    const voiding = (service: string) =>
      among(service, { isApproved: true }, ({ id }) => secretary.call(`${service}/Void`, { id, opinion: '冲销' }));
    const sources = async () => [...(await list('Reimbursement')), ...(await list('PayrollRequisition'))];
    async function submit({ id }: any) {
      const dto = await finance.call(`${EXPENSE}/Get`, { id });
      await finance.call(`${EXPENSE}/Update`, { ...dto, payeeBankAccount: dto.payeeBankAccount ?? '6222000000005678' });
      await finance.call(`${EXPENSE}/StartAudit`, { id });
    }
    async function payOut(one: any) {
      await submit(one);
      await passAll({ reviewers: [secretary] }, EXPENSE, one.id);
      await books.pay(one, today());
    }
    return {
      give: () => books.give({ incomeDate: today(), totalIncomeMoney: yuan }),
      ungive: voiding(DONATION),
      claim: () => staff.call('Reimbursement/Create', { summary: '车票', paymentCategoryId, money: yuan }),
      editClaim: among('Reimbursement', {}, (one) => staff.call('Reimbursement/Update', { ...one, money: yuan })),
      async payroll() {
        const pay = { month: monthOf(month), userId: staff.id };
        await finance.call('PayrollOfSelf/Create', { ...pay, grossMoney: yuan + 1 });
        const items = [{ projectId: await books.project([1, 1000]), money: yuan }, { money: 1 }];
        await finance.call('PayrollAssign/Create', { ...pay, items });
        return finance.call('PayrollRequisition/Create', pay);
      },
      draftAgain: withOne(sources, ({ id }) => finance.call(`${EXPENSE}/DraftAgain`, { sourceFormId: id })),
      pay: among(EXPENSE, { auditPhase: 'Draft' }, payOut),
      payRejected: among(EXPENSE, { auditPhase: 'Rejected' }, payOut),
      reject: among(EXPENSE, { auditPhase: 'Draft' }, async (one) => {
        await submit(one);
        const [taskId] = await tasksOf(secretary, one.id);
        await secretary.call(`${EXPENSE}/Audit`, { id: one.id, taskId, action: 'Reject', opinion: '不对' });
      }),
      change: among(EXPENSE, { isApproved: true }, async ({ id, items }) => {
        const change = { recordId: id, reason: '更正', items: [{ ...items[0], money: yuan }] };
        await passAll(
          { reviewers: [secretary] },
          'ExpenseChange',
          (await finance.call(`${EXPENSE}/ChangeApply`, change)).id,
        );
      }),
      void: voiding(EXPENSE),
      bounce: among(EXPENSE, { isApproved: true, isPaid: true }, ({ id, items }) =>
        approve(finance, REFUND, { expenseRecordId: id, items }),
      ),
      refund: among(REFUND, { auditPhase: 'Draft' }, () => books.takeUp(REFUND, { date: today() })),
      unrefund: voiding(REFUND),
      apply: async () => approve(partner, ...(await books.application(projectId, [yuan, 300]))),
      instalment: among(APPLY, { isApproved: true }, async ({ id, items }) =>
        payOut(
          await finance.call(
            `${EXPENSE}/Create`,
            await books.spending(projectId, [], { items, partnerCapitalApplyId: id }),
          ),
        ),
      ),
      settle: among(APPLY, { isApproved: true }, async (applied) => {
        const basis = await finance.call(`${SETTLEMENT}/GetBasis`, { partnerCapitalApplyId: applied.id });
        const handling =
          basis.paidMoney + basis.carriedInMoney < yuan + 100 ? 'TopUp' : ['Refund', 'CarryOver'][pick % 2]!;
        await approve(partner, ...(await books.settlement(projectId, applied, [100, yuan], handling)));
      }),
      unsettle: voiding(SETTLEMENT),
      /** The bank shows what the books hold so far, and a fee that they lack. */
      async statement() {
        const booked = (await books.entries({ accountId })).items.filter(({ kind }: any) => kind !== 'Opening');
        for (const { sourceId, date } of booked)
          if (booked.some((one: any) => one.sourceId === sourceId && one.date.slice(0, 7) < date.slice(0, 7)))
            repaid.add(sourceId);
        lines.push(`${today()},-${yuan},银行,F${lines.length}`);
        const rows: string[] = booked.map(
          ({ date, money, counterparty, id }: any) => `${date},${money},${counterparty},${id}`,
        );
        const text = ['日期,金额,对方户名,流水号', ...[...rows, ...lines].toSorted()].join('\n');
        return finance.upload(`${BANK}/ImportStatement`, { [`${ACCOUNT}-${lines.length}.csv`]: text }, { accountId });
      },
      dropStatement: withOne(
        async () => (await bank('GetStatements')).items,
        ({ id }) => bank('DeleteStatement', { id }),
      ),
      match: () => bank('AutoMatch'),
      unmatch: withOne(
        async () => (await bank('GetMatches')).items,
        ({ id }) => bank('Unmatch', { id }),
      ),
      close: async () =>
        month < LAST_MONTH &&
        (closed === DECEMBER - 1 ? closeThrough(DECEMBER, Math.max(month, 13)) : closeThrough(month, month + 1)),
      reopen: async () => {
        if (closed === 0) return false;
        closed = pick % 2 === 0 ? Math.max(closed - 1, 2) : 2;
        await secretary.call('Ledger/CloseThrough', { month: monthOf(closed), reason: '更正' });
        for (const no of shown.keys()) if (no > closed) shown.delete(no);
        return (isReopened = true);
      },
      /** January, with December still open. */
      newYear: async () => month < DECEMBER - 1 && closeThrough(DECEMBER - 1, DECEMBER + 1),
    };
  }

  async function checkSources() {
    const [paid, back] = [
      await list(EXPENSE, { isApproved: true, isPaid: true }),
      await list(REFUND, { isApproved: true }),
    ];
    const netOf = (isOwn: (expense: any) => boolean) => {
      const own = paid.filter(isOwn);
      const returned = back.filter(({ expenseRecordId }) => own.some(({ id }) => id === expenseRecordId));
      return sum(own, 'totalMoney') - sum(returned, 'totalMoney');
    };
    for (const form of [...(await list('Reimbursement')), ...(await list('PayrollRequisition'))]) {
      const net = netOf(({ sourceFormId }) => sourceFormId === form.id);
      expect(net, 'no source is paid more than its amount').toBeLessThanOrEqual(fen(form.money ?? form.totalMoney));
      expect(fen(form.paidMoney), 'a source says what it was paid').toBe(net);
    }
    for (const { id, totalMoney } of await list(APPLY)) {
      const net = netOf(({ partnerCapitalApplyId, settlementId }) => partnerCapitalApplyId === id && !settlementId);
      expect(net, 'no source is paid more than its amount').toBeLessThanOrEqual(fen(totalMoney));
    }
  }

  async function checkLines() {
    const { budget, money } = await books.workspace(projectId);
    const spent = (await list(SETTLEMENT, { isApproved: true })).flatMap(({ details }) => details);
    for (const { id, paidMoney, committedMoney } of budget) {
      const settled = sum(
        spent.filter(({ budgetItemId }) => budgetItemId === id),
        'money',
      );
      expect(fen(paidMoney + committedMoney), 'a line counts what was settled on it').toBeGreaterThanOrEqual(settled);
      if (money.unsettled === 0 && sum(budget, 'committedMoney') === 0) expect(fen(paidMoney)).toBe(settled);
    }
  }

  /** While its year is open, a record counts there with what it now says, however often it was corrected. */
  async function checkOpenYear() {
    if (month <= DECEMBER || closed >= DECEMBER || (isReopened && repaid.size > 0)) return;
    const inYear = async (service: string, date: string) =>
      (await list(service, { isApproved: true })).filter((one) => one[date]?.startsWith('2026'));
    const { income, spending } = await books.overview(2026);
    expect([fen(income), fen(spending)]).toEqual([
      sum(await inYear(DONATION, 'incomeDate'), 'totalIncomeMoney'),
      sum(await inYear(EXPENSE, 'payDate'), 'totalMoney') - sum(await inYear(REFUND, 'date'), 'totalMoney'),
    ]);
  }

  /** An open month holds what its records now say, whenever they were corrected. */
  async function checkOpenMonths() {
    const { items } = await books.entries({ accountId });
    const [booked, said] = [new Map<string, number>(), new Map<string, number>()];
    const add = (sums: Map<string, number>, id: string, date: string, money: number) =>
      sums.set(`${id} ${date.slice(0, 7)}`, (sums.get(`${id} ${date.slice(0, 7)}`) ?? 0) + fen(money));
    for (const [service, date, amount, sign] of [
      [DONATION, 'incomeDate', 'totalIncomeMoney', 1],
      [EXPENSE, 'payDate', 'totalMoney', -1],
      [REFUND, 'date', 'totalMoney', 1],
    ] as const)
      for (const one of await list(service)) {
        if (!(one[date]?.slice(0, 7) > monthOf(closed)) || repaid.has(one.id)) continue;
        if (one.isApproved) add(said, one.id, one[date], sign * one[amount]);
        for (const entry of items) if (entry.sourceId === one.id) add(booked, one.id, entry.date, entry.money);
      }
    expect(new Map([...booked].filter(([, money]) => money))).toEqual(said);
  }

  /** Says whether the move was made. */
  async function play(step: Step) {
    const outcome = await movesOf(step)[step.kind]!().catch((error) =>
      error instanceof Refused && [400, 409].includes(error.status) ? false : Promise.reject(error),
    );
    await checkSources();
    await checkLines();
    await checkOpenYear();
    await checkOpenMonths();
    return Boolean(outcome);
  }

  async function checkClosedMonths() {
    for (const [no, views] of shown) expect(await viewsOf(no), `${monthOf(no)} is as it was closed`).toEqual(views);
  }

  return { play, checkClosedMonths, problems: books.problems, finance: books.finance };
}
