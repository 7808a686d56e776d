import { expect, test } from 'vitest';
import { goodsCast, IN, issue, OUT } from '../support/goods';

test('goods do not come in before their gift or their payment', async () => {
  const { donate, buy, cost, receive } = await goodsCast();
  await donate(10, { incomeDate: '2026-06-05' });
  await expect(receive({ date: '2026-06-04' })).rejects.toThrow(/^400 .*2026-06-05 入账的，入库日期不能更早/);
  expect(await receive({ date: '2026-06-05' })).toMatchObject({ auditPhase: 'Approved' });
  await buy(cost(100));
  await expect(receive({ date: '2026-05-31' })).rejects.toThrow(/^400 .*2026-06-01 入账的/);
});

test("a restricted fund's goods go only where its money may, or are written off", async () => {
  const { finance, staff, submit, approve, stocked, restricted, project, balanceOf, problems } = await goodsCast();
  const [school, projectId] = [await restricted('山区助学', { startDate: '2026-06-08' }), await project([5000])];
  const gift = { incomeDate: '2026-06-01', ...school };
  const [bound, free] = [await stocked(10, gift), await stocked(10)];
  const later = await stocked(1, { ...gift, usableFromDate: '2026-07-01' });
  expect((await staff.call(`${IN}/GetStock`)).items.map((batch: any) => [batch.id, batch.fundName])).toEqual(
    expect.arrayContaining([
      [bound, '山区助学'],
      [free, null],
    ]),
  );
  const issuing = (...given: Parameters<typeof issue>) => submit(staff, OUT, issue(...given));
  await expect(issuing({ [free]: 1, [bound]: 1 })).rejects.toThrow(/^409 RK.* 的书包.*只能用于以它为资金来源的项目/);
  await expect(issuing({ [bound]: 1 }, { projectId })).rejects.toThrow(/^409 .*不是项目.*的资金来源/);
  await approve(staff, OUT, issue({ [free]: 1 }));
  await approve(staff, OUT, issue({ [bound]: 1 }, { purpose: 'WriteOff' }));

  await finance.call('Project/SetFund', { projectId, fundId: school.fundId });
  await expect(issuing({ [bound]: 1 }, { projectId, date: '2026-06-07' })).rejects.toThrow(/2026-06-08 起才能使用/);
  await expect(issuing({ [later]: 1 }, { projectId })).rejects.toThrow(/2026-07-01 起才能使用/);
  await approve(staff, OUT, issue({ [bound]: 2, [free]: 3 }, { projectId }));
  const pending = await issuing({ [bound]: 1 }, { projectId });
  await finance.call('Project/SetFund', { projectId, fundId: null });
  await expect(pending.pass()).rejects.toThrow(/^409 .*不是项目.*的资金来源/);
  expect([await balanceOf(school), await problems()]).toEqual([800, []]);
});

test("a termination withdraws the project's issues, and a closed project's are voided only once it is reopened", async () => {
  const { secretary, staff, submit, approve, stocked, project, close, cancel } = await goodsCast();
  const [closed, ended] = [await project([5000]), await project([5000], 'Internal', { displayName: '乙' })];
  const batch = await stocked(10);
  const done = await approve(staff, OUT, issue({ [batch]: 2 }, { projectId: closed }));
  const pending = await submit(staff, OUT, issue({ [batch]: 3 }, { projectId: ended }));
  await secretary.call('Project/Terminate', { projectId: ended, reason: '停' });
  expect(await pending.phase()).toBe('Draft');
  expect((await staff.call(`${IN}/GetStock`)).items).toMatchObject([{ balance: 8, reserved: 0 }]);

  await close(closed);
  await expect(cancel(OUT, done)).rejects.toThrow(/^409 .*已结项/);
  await secretary.call('Project/Reopen', { projectId: closed, reason: '更正' });
  await cancel(OUT, done);
  expect(await done.phase()).toBe('Voided');
});
