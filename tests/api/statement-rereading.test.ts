import { expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { openAccount } from '../support/reconciling';

// A line that was read the wrong way round is corrected by a file that knows better, and is never counted twice.

const books = await booksCast();
async function account(cast = books) {
  const opened = await openAccount(cast);
  const lines = async (more = {}) => (await opened.open('Statement', more)).map(({ money }) => money);
  return { ...opened, lines };
}

const BARE = '日期,金额,对方户名\n2026-03-02,500,张三\n2026-03-03,80,示例商店\n2026-04-01,30,示例商店';
const DIRECTED =
  '日期,金额,对方户名,收支\n2026-03-02,500,张三,收入\n2026-03-03,80,示例商店,支出\n2026-04-01,30,示例商店,支出';
const wallet = (...rows: string[]) => ['交易时间,交易分类,收/支,金额,交易状态,交易订单号', ...rows].join('\n');
const [CLOSED, REFUND] = ['2026-03-30,图书,收入,100,交易关闭,77', '2026-04-02,退款,不计收支,100,退款成功,77_1'];
/** Stores the refund as the released version did: as income, with nothing that marks it. */
const REFUND_AS_INCOME = '2026-04-02,退款,收入,100,成功,77_1';

test('payments that were read as income turn round, and the match of one lapses', async () => {
  const { upload, lines, ask, give, open } = await account();
  await give({ incomeDate: '2026-03-03', totalIncomeMoney: 80, donatorName: '示例商店' });
  expect(await upload(BARE)).toMatchObject({ matchedCount: 1 });
  const outcome = { isRepeat: false, newCount: 0, existCount: 3, correctedCount: 2, warnings: [] };
  expect(await upload(DIRECTED, { preview: true })).toMatchObject(outcome);
  expect(await lines()).toEqual([500, 30]);

  expect(await upload(DIRECTED)).toMatchObject({ ...outcome, imported: true });
  expect(await lines()).toEqual([500, -80, -30]);
  expect(await open('Books')).toMatchObject([{ money: 80 }]);
  expect((await ask('GetStatements')).items).toHaveLength(1);
  expect(await upload(DIRECTED)).toMatchObject({ isRepeat: true, correctedCount: 0 });
});

test('bare amounts neither overturn nor double the lines whose direction was printed', async () => {
  const { upload, lines } = await account();
  await upload(DIRECTED);
  const { warnings, ...outcome } = await upload(BARE);
  expect(outcome).toMatchObject({ newCount: 0, correctedCount: 0 });
  expect(warnings).toContainEqual(expect.stringMatching(/^第 3、4 行以前导入过.*全是收入/));
  expect(await lines()).toEqual([500, -80, -30]);
});

test('a gift and its return on one day both count, from a file of income and one of payments', async () => {
  const { upload, lines } = await account();
  await upload('日期,收入,支出,对方户名\n2026-03-02,500,,张三\n2026-03-05,20,,李四');
  const paid = await upload('日期,收入,支出,对方户名\n2026-03-02,,500,张三');
  expect(paid).toMatchObject({ newCount: 1, correctedCount: 0 });
  expect(await lines()).toEqual([500, -500, 20]);
});

test.each([[[wallet(CLOSED, REFUND)]], [[wallet(REFUND), wallet(CLOSED)]], [[wallet(CLOSED), wallet(REFUND)]]])(
  'a refund that stood alone as income goes against its payment once imported again (%#)',
  async (files) => {
    const { upload, lines } = await account();
    await upload(wallet(REFUND_AS_INCOME));
    for (const file of files) await upload(file);
    expect(await lines()).toEqual([100, -100]);
  },
);

test('a closed month keeps its lines and names them, until it is reopened', async () => {
  const { upload, lines, ask, finance, secretary } = await account(await booksCast());
  for (const file of [BARE, wallet(REFUND_AS_INCOME), wallet(CLOSED)]) await upload(file);
  await finance.call('Ledger/CloseThrough', { month: '2026-03' });
  const march = () => ask('GetReconciliation', { date: '2026-03-31' });
  const closed = await march();

  expect(await upload(DIRECTED)).toMatchObject({
    newCount: 0,
    correctedCount: 1,
    warnings: [expect.stringMatching(/^第 3 行以前导入过.*反结账/)],
  });
  await upload(wallet(REFUND));
  expect(await lines()).toEqual([500, 80, 100, -30, -100]);
  expect(await march()).toEqual(closed);

  await secretary.call('Ledger/CloseThrough', { month: '2026-02', reason: '更正流水' });
  await upload(DIRECTED);
  expect(await lines({ date: '2026-03-31' })).toEqual([500, -80, 100]);
});
