import { describe, expect, test } from 'vitest';
import { remindBorrowers } from '@/server/office/borrowings';
import { jobRun } from '@/server/platform/jobs/job';
import { file, newFoundation, submitted } from '../support/foundation';
import { rowsOf } from '../support/samples';
import { passAll } from '../support/projects';
import { runtime } from '../support/server';

const foundation = await newFoundation();
const [staff, secretary, finance] = [
  await foundation.hire('staff', ['员工']),
  await foundation.hire('secretary', ['秘书长']),
  await foundation.hire('finance', ['财务']),
];

async function approved(service: string, input: object, reviewers = [secretary]) {
  const record = await submitted(staff, service, input);
  for (const reviewer of reviewers) await record.decide(reviewer, 'Pass');
  return record;
}

test('a trip names its travellers, is found by them, and cannot end before it starts', async () => {
  const traveller = await foundation.hire('zhang', [], { surname: '张', name: '三' });
  const trip = {
    destination: '南京',
    travelers: [staff.id, traveller.id],
    travelTime: '2026-05-02',
    returnTime: '2026-05-02',
    reason: '会议',
  };
  const create = (more: object) => staff.call('TravelApprovalForm/Create', { ...trip, ...more });
  expect((await create({})).titles.travelers).toBe('测staff、张三');
  await create({ travelers: [staff.id] });
  expect(
    (await staff.call('TravelApprovalForm/GetAll', { Travelers: '张', TravelTime: '2026-05-02' })).totalCount,
  ).toBe(1);
  await expect(create({ returnTime: '2026-05-01' })).rejects.toThrow('400 返回日期不能早于出发日期');
  await expect(create({ travelers: [1] })).rejects.toThrow('400 所选的出差人不存在');
  await expect(foundation.admin.call('User/Delete', { id: traveller.id })).rejects.toThrow(/^409 .*出差审批 CC-/);
});

describe('a car', () => {
  const SERVICE = 'VehicleUsageApplicationForm';
  const trip = (from: string, to: string) => ({
    destination: '学校',
    reason: '送书',
    startTime: `2026-05-01 ${from}`,
    endTime: `2026-05-01 ${to}`,
  });
  const car = { plateNo: '苏E12345', driver: '老王' };

  test('is assigned only after approval, by someone who may, and never through the form', async () => {
    const record = await submitted(staff, SERVICE, { ...trip('06:00', '07:00'), ...car });
    expect(await record.get()).toMatchObject({ plateNo: null, startTime: '2026-05-01T06:00:00+08:00' });
    expect((await staff.call(`${SERVICE}/GetAll`, { startDate: '2026-05-01', endDate: '2026-05-01' })).totalCount).toBe(
      1,
    );
    await expect(record.send(finance, 'Process', car)).rejects.toThrow(/^409 .*不能派车/);
    await record.decide(secretary, 'Pass');
    await expect(record.send(staff, 'Process', car)).rejects.toThrow(/^403/);
    await expect(record.send(finance, 'Process', { plateNo: car.plateNo })).rejects.toThrow('400 司机不能为空');
    await record.send(finance, 'Process', car);
    await expect(record.send(finance, 'Process', { startMileage: 100.5, endMileage: 99 })).rejects.toThrow(
      '400 还车里程不能小于出车里程',
    );
    expect((await record.logs()).at(-1)).toMatchObject({ kind: 'Amend', userName: '测finance', detail: '车牌、司机' });
    expect((await record.status()).seal.problem).toBeNull();
  });

  test('is never booked twice, however its plate is written', async () => {
    const trips = [await approved(SERVICE, trip('09:00', '12:00')), await approved(SERVICE, trip('11:59', '12:00'))];
    const outcomes = await Promise.allSettled([
      trips[0]!.send(finance, 'Process', car),
      trips[1]!.send(secretary, 'Process', { ...car, plateNo: '苏ｅ·12345' }),
    ]);
    expect(outcomes.flatMap((outcome) => ('reason' in outcome ? outcome.reason.message : []))).toEqual([
      expect.stringMatching(/^409 苏E12345 在 .* 已派给 YC-/),
    ]);
    await expect(
      (await approved(SERVICE, trip('12:00', '13:00'))).send(finance, 'Process', car),
    ).resolves.toMatchObject(car);
  });

  test('nor is its driver, and the applicant is told of the car once', async () => {
    const [first, second] = [
      await approved(SERVICE, trip('15:00', '17:00')),
      await approved(SERVICE, trip('16:00', '18:00')),
    ];
    await first.send(finance, 'Process', car);
    await first.send(finance, 'Process', { startMileage: 100 });
    await expect(second.send(finance, 'Process', { plateNo: '苏E54321', driver: '老 王' })).rejects.toThrow(
      /^409 .*请换一位司机/,
    );
    await second.send(finance, 'Process', { plateNo: '苏E54321', driver: '老李' });
    const { items } = await staff.call('Notice/GetAll', { maxResultCount: 100 });
    expect(items.filter(({ title, link }: any) => title === '已派车：学校' && link.endsWith(first.id))).toMatchObject([
      { content: expect.stringContaining('苏E12345，司机老王') },
    ]);
  });
});

test('a subsidy is distance times the rate of its day, plus tolls', async () => {
  const SERVICE = 'PrivateCarPublicSubsidyForm';
  const drive = { route: '往返', plateNo: '苏ED12345', reason: '探访' };
  const record = await approved(SERVICE, drive, [finance, secretary]);
  await expect(record.send(finance, 'Process', { mileage: 1 })).rejects.toThrow(/^409 还没有设置私车公用的补贴标准/);
  await finance.call('SubsidyRate/UpdateSettings', { rate: 1.15 });
  expect(await record.send(finance, 'Process', { mileage: '12。5', tollMoney: 10 })).toMatchObject({
    rate: 1.15,
    subsidyMoney: 24.38,
  });
  await finance.call('SubsidyRate/UpdateSettings', { rate: 2 });
  expect(await record.send(finance, 'Process', { mileage: 10 })).toMatchObject({ rate: 1.15, subsidyMoney: 21.5 });

  const own = await submitted(finance, SERVICE, drive);
  for (const _ of [1, 2]) await own.decide(secretary, 'Pass');
  await expect(own.send(finance, 'Process', { mileage: 999 })).rejects.toThrow(/^403 不能核算自己/);
});

test("a leaver's subsidy is paid to them, and not to the colleague who took it over", async () => {
  const SERVICE = 'PrivateCarPublicSubsidyForm';
  const driver = await foundation.hire('driver', ['员工']);
  const { id } = await driver.call(`${SERVICE}/Create`, { route: '往返', plateNo: '苏ED12345', reason: '探访' });
  await foundation.changeUser(driver, { isActive: false });
  await foundation.admin.call(`${SERVICE}/HandOver`, { id, userId: staff.id });
  await staff.call(`${SERVICE}/StartAudit`, { id });
  await passAll({ reviewers: [finance, secretary] }, SERVICE, id);
  await finance.call(`${SERVICE}/Process`, { id, mileage: 10 });
  const { items } = await finance.call('CapitalExpenseRecordAppservice/GetAll', { sorting: 'id desc' });
  expect(items[0]).toMatchObject({ payeeName: '测driver', totalMoney: 20 });
});

test('an overdue item is listed, and its borrower told once, until it is back', async () => {
  const SERVICE = 'ItemBorrowingForm';
  const loan = { description: '相机', reason: '拍照', borrowDate: '2020-01-01' };
  const record = await approved(SERVICE, { ...loan, expectedReturnDate: '2020-01-10' });
  await approved(SERVICE, { ...loan, expectedReturnDate: '2199-01-01' });
  const overdue = async () => (await staff.call(`${SERVICE}/GetAll`, { isOverdue: true })).items;
  expect(await overdue()).toMatchObject([{ id: record.id }]);

  for (const _ of [1, 2]) await remindBorrowers.run(jobRun(runtime, foundation.tenantId), null);
  expect(
    (await staff.call('Notice/GetAll', { maxResultCount: 100 })).items.filter(
      ({ title }: any) => title === '请归还：相机',
    ),
  ).toHaveLength(1);

  await expect(record.send(finance, 'Process', { returnDate: '2199-01-01', condition: 'Intact' })).rejects.toThrow(
    /^400 .*晚于今天/,
  );
  await record.send(finance, 'Process', { returnDate: '2020-02-01', condition: 'Intact' });
  expect(await overdue()).toEqual([]);
});

test("a loan's return is recorded by someone else, and a wrong one can be cleared", async () => {
  const SERVICE = 'ItemBorrowingForm';
  const loan = await submitted(finance, SERVICE, {
    description: '投影仪',
    reason: '培训',
    borrowDate: '2020-01-01',
    expectedReturnDate: '2199-01-01',
  });
  await loan.decide(secretary, 'Pass');
  const back = { returnDate: '2020-02-01', condition: 'Intact' };
  await expect(loan.send(finance, 'Process', back)).rejects.toThrow(/^403 不能登记自己/);
  await expect(loan.send(secretary, 'ClearReturn')).rejects.toThrow(/^409/);
  await loan.send(secretary, 'Process', back);
  for (const who of [staff, finance]) await expect(loan.send(who, 'ClearReturn')).rejects.toThrow(/^403/);
  expect(await loan.send(secretary, 'ClearReturn')).toMatchObject({ returnDate: null, condition: null });
  expect((await loan.logs()).at(-1)).toMatchObject({ kind: 'Amend', detail: '清空归还日期、清空状况' });
  expect((await loan.status()).seal.problem).toBeNull();
});

describe('stock', () => {
  const [IN, OUT] = ['InventoryInForm', 'InventoryOutForm'];
  const receipt = (goods: string, more = {}) => ({
    date: '2026-01-01',
    source: 'Donation',
    keeperUserId: staff.id,
    items: [{ goods, quantity: 10, unitPrice: 80.1 }],
    ...more,
  });

  async function batchOf(goods: string, more = {}) {
    const record = await approved(IN, receipt(goods, more));
    const inventoryInItemId = (await record.get()).items[0].id;
    return {
      record,
      issue: (date: string, ...quantities: number[]) => ({
        date,
        purpose: 'OwnUse',
        recipient: '办公室',
        items: quantities.map((quantity) => ({ inventoryInItemId, quantity })),
      }),
      stock: async (query = {}) => (await staff.call(`${IN}/GetStock`, { keyword: goods, ...query })).items,
    };
  }

  test("today's stock leaves out what is dated ahead, and holds what is to leave later", async () => {
    const [here, coming] = [await batchOf('雨伞'), await batchOf('台灯', { date: '2099-01-01' })];
    await approved(OUT, here.issue('2099-01-02', 3));
    expect(await coming.stock()).toEqual([]);
    expect(await here.stock()).toMatchObject([{ issued: 0, reserved: 3, balance: 10 }]);
    expect(await here.stock({ date: '2099-01-02' })).toMatchObject([{ issued: 3, reserved: 0, balance: 7 }]);
  });

  test('lines keep their ids and order, are checked by row, and are sealed with their record', async () => {
    const record = await file(staff, IN, receipt('铅笔'));
    const [pencil] = (await record.get()).items;
    const stranger = (await staff.call(`${IN}/Create`, receipt('别人的'))).items[0];
    await expect(record.update({ items: [pencil, { goods: '橡皮' }] })).rejects.toThrow(
      '400 物品第 2 行：数量不能为空',
    );
    const changed = await record.update({
      items: [{ id: stranger.id, goods: '橡皮', quantity: 2, unitPrice: '0。5' }, {}, pencil],
    });
    expect(changed).toMatchObject({ goods: '橡皮、铅笔', totalMoney: 802, items: [{ goods: '橡皮' }, pencil] });
    expect(changed.items[0].id).not.toBe(stranger.id);
    expect(rowsOf(await secretary.download(`${IN}/Export`, { keyword: (await record.submit()).code }))[1]).toContain(
      '橡皮 2 ¥0.50；铅笔 10 ¥80.10',
    );

    await runtime.database.runBatch('update inventory_in_items set quantity = 99 where id = $1', [pencil.id]);
    expect((await record.status()).seal.problem).toBe('物品与审批时的内容不一致');
  });

  test('is never negative on any date', async () => {
    const { issue, stock } = await batchOf('书包');
    expect(await (await approved(OUT, issue('2026-01-10', 8))).get()).toMatchObject({
      goods: '书包',
      totalMoney: 640.8,
    });
    await expect(submitted(staff, OUT, issue('2026-01-05', 5))).rejects.toThrow(/^409 库存不足.*可用 2/);
    await expect(submitted(staff, OUT, issue('2026-01-05', 2, 1))).rejects.toThrow(/^409 库存不足/);
    await expect(submitted(staff, OUT, issue('2025-12-31', 1))).rejects.toThrow(/^409 .*不能更早/);
    expect(await stock()).toMatchObject([{ received: 10, issued: 8, balance: 2, balanceMoney: 160.2 }]);
    await expect(submitted(staff, OUT, { ...issue('2026-01-10', 1), purpose: 'Distribute' })).rejects.toThrow(
      /^400 .*请选择项目/,
    );
    expect(await stock({ date: '2026-01-09' })).toMatchObject([{ balance: 10 }]);
  });

  test('is reserved on submission, by one of two at once, and freed when that run ends', async () => {
    const { issue, stock, record } = await batchOf('课桌');
    const rivals = [await file(staff, OUT, issue('2026-01-02', 6)), await file(staff, OUT, issue('2026-01-02', 6))];
    const outcomes = await Promise.allSettled(rivals.map(({ submit }) => submit()));
    expect(await stock()).toMatchObject([{ reserved: 6, balance: 10 }]);
    await expect(record.send(secretary, 'Void', { opinion: '有误' })).rejects.toThrow(/^409 出库单 CK-/);

    const winner = rivals[outcomes.findIndex(({ status }) => status === 'fulfilled')]!;
    await winner.decide(secretary, 'Back');
    await expect(winner.update(issue('2026-01-02', 6, 5))).rejects.toThrow(/^409 库存不足/);
    await winner.send(staff, 'Withdraw');
    await record.send(secretary, 'Void', { opinion: '有误' });
    expect(await stock()).toEqual([]);
    await expect(winner.submit()).rejects.toThrow(/^409 .*已作废/);
  });

  test('leaves out goods that are not kept', async () => {
    const { issue, stock } = await batchOf('鲜花', { isJoinInventoryManage: false });
    expect(await stock()).toEqual([]);
    await expect(file(staff, OUT, issue('2026-01-02', 1))).rejects.toThrow(/^400 .*没有这个批次/);
  });
});
