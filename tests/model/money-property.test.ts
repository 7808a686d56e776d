import * as fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { expectBalanced, expectBudgetAgrees, expectGiftsReported } from '../support/accounting';
import { booksCast } from '../support/books';
import { Refused } from '../support/client';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { rowsOf } from '../support/samples';
import { clock } from '../support/server';
import { newBatches } from './money-batches';
import { newHistory, type Step } from './money-history';
import { BUDGET, MoneyModel, type Outlay } from './money-model';

// Random money moves, beside a model that shares no code with the server. Each must be accepted or refused by both.

on('2026-08-15');
const books = await booksCast();
const { finance, secretary, staff, approve } = books;
afterAll(() => void (clock.time = null));

const [seed, numRuns] = [Number(process.env.PROPERTY_SEED ?? 2026), Number(process.env.PROPERTY_RUNS ?? 4)];

const KINDS = [
  'give',
  'ungive',
  'spend',
  'apply',
  'instalment',
  'pay',
  'change',
  'refund',
  'unrefund',
  'void',
  'issue',
  'unissue',
  'misuse',
  'giveBack',
  'ungiveBack',
] as const;
const move = fc.record({
  kind: fc.constantFrom(...KINDS, 'spend', 'pay', 'pay', 'refund', 'change', 'unrefund', 'issue', 'giveBack'),
  pick: fc.nat(20),
  line: fc.nat(1),
  fen: fc.oneof(fc.integer({ min: 1, max: 9000 }), fc.integer({ min: 9000, max: 70_000 })),
});
type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

/** Played first, so that each kind of move is made whatever the seed. */
const EVERY_KIND = (
  [
    'give',
    'ungive',
    'spend',
    'pay',
    'pay',
    'refund',
    'void',
    'unrefund',
    'change',
    'void',
    'apply',
    'instalment',
    'issue',
    'issue',
    'misuse',
    'giveBack',
    'giveBack',
    'unissue',
    'ungiveBack',
    'unissue',
  ] as const
).map((kind, index): Move => ({ kind, pick: 5, line: 0, fen: 5000 - index }));

let serial = 0;
const ascending = (a: number, b: number) => a - b;
const voiding = (service: string, id: string) => secretary.call(`${service}/Void`, { id, opinion: '冲销' });

async function newRound() {
  const fund = await finance.call('Fund/Create', { name: `专项${++serial}` });
  const projectId = await books.project(BUDGET.map((fen) => fen / 100));
  await finance.call('Project/SetFund', { projectId, fundId: fund.id });
  const restricted = { capitalProperty: 'Finite', fundId: fund.id };
  const goods = [{ goods: `书包${serial}号`, quantity: 10, unitPrice: 8 }];
  await books.give({ ...restricted, incomeType: 'Material', totalIncomeMoney: 80, goods });
  const batchId = (await books.takeUp('InventoryInForm')).items[0].id;
  const lineIds = (await books.budgetOf(projectId)).map(({ id }) => id);
  const model = new MoneyModel();

  /** The model's verdict, and the call that the server must judge the same way. Undefined where there is nothing to act on. */
  function plan({ kind, pick, line, fen }: Move): [boolean, () => Promise<unknown>] | undefined {
    const one = <Item>(items: Item[]) => items[pick % items.length];
    const items = (index: number) => [{ budgetItemId: lineIds[index], money: fen / 100 }];
    const [outlay, gift, application] = [one(model.outlays), one(model.gifts), one(model.applications)];
    const paid = one(model.outlays.filter(({ isPaid }) => isPaid));
    const spend = (draft: Outlay, more = {}): [boolean, () => Promise<unknown>] => [
      model.fits(draft),
      async () => {
        const { id } = await approve(
          finance,
          EXPENSE,
          await books.spending(projectId, [], { items: items(draft.line), ...more }),
        );
        model.outlays.push({ ...draft, id });
      },
    ];
    const fresh = { id: '', line, fen, isPaid: false, refunds: [] };
    if (kind === 'give')
      return [
        true,
        async () =>
          model.gifts.push({ fen, id: (await books.give({ ...restricted, totalIncomeMoney: fen / 100 })).id }),
      ];
    if (kind === 'ungive' && gift)
      return [
        model.free() >= gift.fen,
        () => voiding('CapitalIncomeRecordFromDonation', gift.id).then(() => model.drop(gift)),
      ];
    if (kind === 'spend') return spend(fresh);
    if (kind === 'apply')
      return [
        fen <= model.available(line),
        async () => {
          const input = await books.application(projectId, [], { items: items(line), overrideReason: '特批' });
          const record = await books.submit(secretary, ...input);
          await passAll({ reviewers: [books.officer, books.foundation.admin] }, input[0], record.id);
          model.applications.push({ id: record.id, line, fen });
        },
      ];
    if (kind === 'instalment' && application)
      return spend({ ...fresh, line: application.line, application }, { partnerCapitalApplyId: application.id });
    if (kind === 'pay' && outlay) return [!outlay.isPaid, () => books.pay(outlay).then(() => (outlay.isPaid = true))];
    if (kind === 'change' && outlay)
      return [
        model.mayChange(outlay, fen),
        async () => {
          const { id } = await finance.call(`${EXPENSE}/ChangeApply`, {
            recordId: outlay.id,
            reason: '更正',
            items: items(outlay.line),
          });
          await passAll({ reviewers: [secretary] }, 'ExpenseChange', id);
          outlay.fen = fen;
        },
      ];
    if (kind === 'refund' && paid)
      return [
        fen <= model.net(paid),
        async () =>
          paid.refunds.push({
            fen,
            id: (await approve(finance, REFUND, { expenseRecordId: paid.id, items: items(paid.line) })).id,
          }),
      ];
    const refunded = one(model.outlays.filter(({ refunds }) => refunds.length > 0));
    if (kind === 'unrefund' && refunded) {
      const last = refunded.refunds.at(-1)!;
      return [
        last.fen <= Math.min(model.free(), model.available(refunded.line)),
        () => voiding(REFUND, last.id).then(() => refunded.refunds.pop()),
      ];
    }
    if (kind === 'void' && outlay)
      return [outlay.refunds.length === 0, () => voiding(EXPENSE, outlay.id).then(() => model.drop(outlay))];
    const quantity = (pick % 7) + 1;
    if (kind === 'issue' || kind === 'misuse')
      return [
        kind === 'issue' && quantity <= model.stock(),
        async () => {
          const input = {
            ...(kind === 'issue' ? { purpose: 'Distribute', projectId } : { purpose: 'OwnUse' }),
            recipient: '学校',
            items: [{ inventoryInItemId: batchId, quantity }],
          };
          model.issues.push({ fen: quantity * 800, id: (await approve(staff, 'InventoryOutForm', input)).id });
        },
      ];
    const [issue, back] = [one(model.issues), one(model.returns)];
    if (kind === 'giveBack' && issue)
      return [
        model.returnedOf(issue) + quantity * 800 <= issue.fen,
        async () => {
          const input = { source: 'Return', inventoryOutId: issue.id, keeperUserId: staff.id };
          const { id } = await approve(staff, 'InventoryInForm', { ...input, items: [{ ...goods[0], quantity }] });
          model.returns.push({ id, fen: quantity * 800, issue });
        },
      ];
    if (kind === 'ungiveBack' && back)
      return [true, () => voiding('InventoryInForm', back.id).then(() => model.drop(back))];
    return kind === 'unissue' && issue
      ? [model.returnedOf(issue) === 0, () => voiding('InventoryOutForm', issue.id).then(() => model.drop(issue))]
      : undefined;
  }

  async function play(step: Move) {
    const [isAllowed, act] = plan(step) ?? [];
    if (!act) return;
    const refusal = await act().then(
      () => undefined,
      (error) => (error instanceof Refused && error.status === 409 ? error.message : Promise.reject(error)),
    );
    expect(refusal === undefined, `${JSON.stringify(step)} ${refusal}`).toBe(isAllowed);
    const available = (await books.budgetOf(projectId)).map(({ availableMoney }) => Math.round(availableMoney * 100));
    const { balance } = await finance.call('Fund/Get', { id: fund.id });
    expect([available, Math.round(balance * 100)]).toEqual([[model.available(0), model.available(1)], model.balance()]);
    expect(Math.min(...available, model.free(), model.stock())).toBeGreaterThanOrEqual(0);
  }

  async function compareReports() {
    const filter = { projectId, isApproved: true, isPaid: true };
    const [header, ...rows] = rowsOf(await finance.download(`${EXPENSE}/Export`, filter));
    const [report] = (await finance.call(`${EXPENSE}/GetProjectReportList`, { projectId })).items;
    const totals = [
      (await finance.call(`${EXPENSE}/GetSummary`, filter)).totalMoney,
      rows.reduce((sum, row) => sum + row[header!.indexOf('金额')], 0),
      report.paidMoney,
    ];
    expect(totals.map((yuan) => Math.round(yuan * 100))).toEqual(totals.map(() => model.paid()));
    const stock = await finance.call('InventoryInForm/GetStock', { keyword: goods[0]!.goods, includeEmpty: true });
    expect(stock.items.map(({ balance }: any) => balance).toSorted(ascending)).toEqual(
      [model.stock(), ...model.returns.map(({ fen }) => fen / 800)].toSorted(ascending),
    );
  }

  await play({ kind: 'give', pick: 0, line: 0, fen: 90_000 });
  const committed = async () =>
    (await books.budgetOf(projectId)).reduce((sum, line) => sum + Math.round(line.committedMoney * 100), 0);
  return { play, compareReports, committed };
}

test('no budget, fund or stock goes negative, and list, report and export agree', { timeout: 1_800_000 }, async () => {
  let held = 0;
  const property = fc.asyncProperty(fc.array(move, { minLength: 40, maxLength: 40 }), async (moves) => {
    const round = await newRound();
    for (const step of moves) await round.play(step);
    await round.compareReports();
    expect(await books.problems()).toEqual([]);
    await expectBalanced(finance);
    // The annual budget holds what the projects' own budgets hold.
    const { spending } = await expectBudgetAgrees(finance);
    expect(Math.round(spending.committed * 100)).toBe((held += await round.committed()));
    await expectGiftsReported(finance);
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true, examples: [[EVERY_KIND]] });
});

const stepsOf = (words: string) =>
  words.split(/\s+/).map((word): Step => {
    const [kind = '', figure = '0'] = word.split(':');
    return Number(figure) < 10 ? { kind, pick: Number(figure), yuan: 700 } : { kind, pick: 0, yuan: Number(figure) };
  });

/** Played first, so that each kind of move is made whatever the seed. The others that it tries are refused. */
const EVERY_STEP = stepsOf(
  `give claim:300 reject editClaim:280 pay payRejected change:290 change:270 payroll pay pay apply:900 pay
  statement match unmatch statement close ungive void:1 unmatch dropStatement statement dropStatement bounce unrefund
  bounce instalment unrefund settle:500 refund draftAgain:1 unrefund unsettle give claim:300 pay newYear ungive
  change:280 change:260 match close change:250 close change:240 void reopen reopen reopen reopen:1 close`,
);
const STEP_KINDS = [...new Set(EVERY_STEP.map(({ kind }) => kind))];

test('a closed month never changes, and no source is paid more than its amount', { timeout: 1_800_000 }, async () => {
  const step = fc.record({
    kind: fc.constantFrom(...STEP_KINDS, 'pay', 'pay', 'pay', 'claim', 'apply', 'settle', 'close'),
    pick: fc.nat(20),
    yuan: fc.constantFrom(100, 280, 300, 700),
  });
  const made = new Set<string>();
  const property = fc.asyncProperty(fc.array(step, { minLength: 45, maxLength: 45 }), async (steps) => {
    const history = await newHistory();
    for (const [index, one] of steps.entries()) {
      if (await history.play(one)) made.add(one.kind);
      if (index % 3 === 0 || index === steps.length - 1) await history.checkClosedMonths();
    }
    expect(await history.problems()).toEqual([]);
    for (const year of [2026, 2027]) {
      await expectBalanced(history.finance, { year });
      await expectBudgetAgrees(history.finance, year);
    }
    await expectGiftsReported(history.finance);
  });
  await fc.assert(property, { seed, numRuns: Math.ceil(numRuns / 2), endOnFailure: true, examples: [[EVERY_STEP]] });
  expect(STEP_KINDS.filter((kind) => !made.has(kind) && kind !== 'payRejected')).toEqual([]);
});

const EVERY_BATCH = stepsOf(
  `settle unsettle settle batch number:1 unsettle release red batch number spend spend run:1 byHand void cancel byHand void
  run send result:1 resend stipends send result:1 close bounce correct drop undrop resend send send result settle
  bounce rectify refundOrder enterOrder:100 enterOrder`,
);
const BATCH_KINDS = [...new Set(EVERY_BATCH.map(({ kind }) => kind))];

test('nobody is paid or receipted twice, and the books agree with the bank', { timeout: 1_800_000 }, async () => {
  const step = fc.record({
    kind: fc.constantFrom(...BATCH_KINDS, 'spend', 'run', 'stipends', 'send', 'send', 'result', 'result', 'resend'),
    pick: fc.nat(20),
    yuan: fc.constantFrom(100, 280),
  });
  const made = new Set<string>();
  const property = fc.asyncProperty(fc.array(step, { minLength: 50, maxLength: 50 }), async (steps) => {
    const batches = await newBatches();
    for (const one of steps) if (await batches.play(one)) made.add(one.kind);
    await batches.checkAtEnd();
  });
  await fc.assert(property, { seed, numRuns: Math.ceil(numRuns / 2), endOnFailure: true, examples: [[EVERY_BATCH]] });
  expect(BATCH_KINDS.filter((kind) => !made.has(kind))).toEqual([]);
});
