import { expect, test } from 'vitest';
import { goodsCast } from '../support/goods';

test('goods do not come in before their gift or their payment', async () => {
  const { donate, buy, cost, receive } = await goodsCast();
  await donate(10, { incomeDate: '2026-06-05' });
  await expect(receive({ date: '2026-06-04' })).rejects.toThrow(/^400 .*2026-06-05 入账的，入库日期不能更早/);
  expect(await receive({ date: '2026-06-05' })).toMatchObject({ auditPhase: 'Approved' });
  await buy(cost(100));
  await expect(receive({ date: '2026-05-31' })).rejects.toThrow(/^400 .*2026-06-01 入账的/);
});
