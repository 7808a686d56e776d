import { afterAll, expect, test } from 'vitest';
import { donorErasers } from '@/server/finance/erasure';
import { eraseAgain } from '@/server/platform/privacy/replay';
import { PLATFORM_SETTLEMENT as SETTLEMENT } from '../support/bills';
import { booksCast } from '../support/books';
import { openPlatform } from '../support/platforms';
import { on } from '../support/project-cast';
import { clock, runtime } from '../support/server';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

on('2026-06-10');
afterAll(() => void (clock.time = null));

const books = await booksCast();
const { finance, secretary, foundation } = books;
const { bring, settle, undo, giftsOf } = await openPlatform(books);
const list = (...rows: string[]) => ['日期,订单号,捐赠人,金额,手机', ...rows].join('\n');
const KEPT = { payoutMode: 'None' };
const holding = (name: string) => tablesOfTenantHolding(foundation.tenantId, name);
const namesIn = async (id: string) => (await giftsOf(id)).map(({ donatorName }) => donatorName);
const firstDonorIn = async (id: string) => finance.call('Donor/Get', { id: (await giftsOf(id))[0].donatorId });

test.each([
  ['a serial', '欧阳独一', 'A1', '13900001234'],
  ['no serial', '欧阳独二', '', '13900001235'],
  ['no serial and no contact', '欧阳独三', '', ''],
])('an erased donor with %s does not come back with the corrected bill', async (_, name, serialNo, phone) => {
  const bill = (money: number) => list(`2026-03-30,${serialNo},${name},${money},${phone}`);
  const id = await settle(bill(1000), KEPT);
  await secretary.call('Donor/Erase', await firstDonorIn(id));
  await undo(id);
  const other = await openPlatform(books);
  const corrected = { campaign: '另一个活动', ...KEPT };
  expect((await other.bring(bill(100), { ...corrected, preview: true })).warnings).toContain(
    '第 2 行的捐赠人已经抹除，按没有留名读入',
  );
  expect(await giftsOf(await other.settle(bill(100), corrected))).toMatchObject([
    { donatorId: null, totalIncomeMoney: 100 },
  ]);
  expect([await holding(name), await problemsIn(foundation.tenantId)]).toEqual([[], []]);
});

test.each([
  ['a serial', '皇甫改号', 'B1', 21],
  ['no serial', '尉迟改号', '', 22],
])(
  'a gift with %s stays nameless though the phone was corrected before the erasure',
  async (_, name, serialNo, money) => {
    const bill = list(`2026-04-01,${serialNo},${name},${money},13900002001`);
    const id = await settle(bill, KEPT);
    await finance.call('Donor/Update', { ...(await firstDonorIn(id)), phone: '13900002002' });
    await secretary.call('Donor/Erase', await firstDonorIn(id));
    await undo(id);
    expect([await namesIn(await settle(bill, KEPT)), await holding(name)]).toEqual([['爱心网友'], []]);
  },
);

test('namesakes keep their names, and so does a gift made after the erasure', async () => {
  const march = list('2026-03-05,,赵敏,10,13900003001', '2026-03-05,,赵敏,10,13900003002');
  const id = await settle(march, KEPT);
  const june = ['2026-06-10,C1,赵敏,30,13900003001', '2026-06-10,C2,赵敏,30,'];
  const draft = await bring(list(...june), KEPT);
  await secretary.call('Donor/Erase', await firstDonorIn(id));
  await undo(id);
  await finance.call(`${SETTLEMENT}/Delete`, { id: draft.id });
  on('2026-06-11');
  expect(await namesIn(await settle(march, KEPT))).toEqual(['爱心网友', '赵敏']);
  const longer = list(...june, '2026-06-11,C3,赵敏,40,13900003001');
  expect(await namesIn(await settle(longer, KEPT))).toEqual(['爱心网友', '赵敏', '赵敏']);
});

test('an erasure that a restore replays holds for the bill too', async () => {
  const bill = list('2026-05-01,D1,司空恢复,50,13900004001');
  const id = await settle(bill, KEPT);
  const journal = [{ tenantId: foundation.tenantId, recordId: (await firstDonorIn(id)).id }];
  expect(await eraseAgain(runtime, donorErasers, journal)).toBe(1);
  await undo(id);
  expect([await namesIn(await settle(bill, KEPT)), await holding('司空恢复')]).toEqual([['爱心网友'], []]);
});
