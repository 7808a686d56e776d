import { afterAll, expect, test } from 'vitest';
import { charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import { booksCast } from '../support/books';
import { REFUND } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { runsOf } from '../support/runs';
import { clock } from '../support/server';
import { problemsIn } from '../support/tables';

on('2026-08-15');
const books = await booksCast();
const { finance, secretary } = books;
const runs = runsOf(books);
const school = await runs.school(1);
afterAll(() => void (clock.time = null));
let serial = 1_000_000;

/** `isLast` asks for the arrow on which nothing is left to do. */
type Played = { moves: Record<string, (isLast: boolean) => Promise<unknown>>; state: () => Promise<string> };

const players: Record<string, () => Promise<Played>> = {
  async 'payment-run'() {
    const run = await runs.ofCosts([100, 200]);
    return {
      moves: {
        Send: () => run.bankFile(),
        Cancel: () => run.send('Cancel'),
        Settle: async (isLast) => ((await run.get()).openCount ? run.record(...(isLast ? [] : [0])) : runs.resend(run)),
        Reopen: () => run.sendFor('Bounce', 0),
      },
      state: async () => (await run.get()).status,
    };
  },
  async payment() {
    const run = await school.approved(100);
    let undo: () => Promise<unknown>;
    return {
      moves: {
        Send: () => run.bankFile(),
        Succeed: () => run.record(),
        Fail: () => run.record(0),
        Bounce: () => run.sendFor('Bounce', 0),
        async Resend() {
          const again = await runs.resend(run);
          undo = () => again.send('Cancel');
        },
        async Drop() {
          const { refundId: id } = await run.sendFor('Drop', 0);
          await passAll({ reviewers: [secretary] }, REFUND, id);
          undo = () => secretary.call(`${REFUND}/Void`, { id, opinion: '还是要付' });
        },
        Restore: () => undo(),
        Rectify: () => run.sendFor('Rectify', 0),
      },
      state: async () => (await run.statuses())[0],
    };
  },
  async 'receipt-batch'() {
    const donationIds = [];
    for (const totalIncomeMoney of [++serial, ++serial, ++serial].map((fen) => fen / 100))
      donationIds.push((await books.give({ totalIncomeMoney })).id);
    const { id } = await finance.call('ReceiptBatch/Create', { donationIds });
    const send = (action: string) => finance.call(`ReceiptBatch/${action}`, { id });
    return {
      moves: {
        List: () => finance.download('ReceiptBatch/ExportList', { id }),
        async Record(isLast) {
          const waiting = (await send('GetReceipts')).items.filter(({ receiptNo }: any) => !receiptNo);
          const rows = (isLast ? waiting : waiting.slice(0, 1)).map(
            ({ code, payerName, money }: any) => `00${++serial},2026-08-15,${payerName},${money},${code}`,
          );
          const text = ['票据号码,开票日期,交款人,金额,备注', ...rows].join('\n');
          return finance.upload('ReceiptBatch/ImportNumbers', { '结果.csv': text }, { id });
        },
        Cancel: () => send('Release'),
        Finish: () => send('Release'),
      },
      state: async () => (await send('Get')).status,
    };
  },
};

test.each(Object.keys(players))('the generated paths of %s hold through the API', async (name) => {
  for (const path of pathsOf(charts[name]!)) {
    const { moves, state } = await players[name]!();
    for (const { event, move, result } of path) {
      await moves[event!]!(/nothing is owed|every receipt/.test(String(move)));
      expect(await state(), String(move)).toBe(result);
    }
    expect(await problemsIn(books.foundation.tenantId)).toEqual([]);
  }
});
