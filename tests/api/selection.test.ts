import { describe, expect, test } from 'vitest';
import { donation } from '@/domain/finance/donation';
import { usableParams } from '@/domain/records/saved-views';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { DONATION, file, gift, newFoundation, tasksOf } from '../support/foundation';
import { csv, openAccount } from '../support/reconciling';
import { runtime } from '../support/server';

const CHANGED = '勾选之后被修改过';
const foundation = await newFoundation();
const finance = await foundation.hire('finance', ['财务']);
const secretary = await foundation.hire('secretary', ['秘书长']);

async function select(filter: object, service = DONATION, who = finance) {
  const { items } = await who.call(`${service}/GetSelection`, filter);
  return { ids: items.map(({ id }: any) => id), versions: items.map(({ version }: any) => version) };
}
async function drafts(name: string, count: number) {
  const made = [];
  for (let no = 1; no <= count; no++) made.push(await file(finance, DONATION, gift({ donatorName: `${name}${no}` })));
  return made;
}
const errorsOf = ({ items }: any) => items.map(({ error }: any) => error);

describe('selecting all that match', () => {
  test.each(['BulkStartAudit', 'BulkDelete'])('%s acts on what was selected, as it was', async (action) => {
    const [changed, deleted] = await drafts(action, 3);
    const selected = await select({ keyword: action, sorting: 'code' });
    await changed!.update({ totalIncomeMoney: 99_999 });
    await deleted!.send(finance, 'Delete');
    const [late] = await drafts(`${action}迟`, 1);
    expect(errorsOf(await finance.call(`${DONATION}/${action}`, selected))).toEqual([
      expect.stringContaining(CHANGED),
      expect.stringContaining('找不到'),
      null,
    ]);
    expect([await changed!.phase(), await late!.phase()]).toEqual(['Draft', 'Draft']);
    await expect(finance.call(`${DONATION}/${action}`, { ...selected, versions: [1] })).rejects.toThrow('一一对应');
  });

  test('one approval takes nothing that changed or came later', async () => {
    const [changed] = await drafts('整批', 2);
    const stale = await select({ keyword: '整批' });
    const { code } = await changed!.update({ totalIncomeMoney: 5 });
    await expect(finance.call(`${DONATION}/StartBatchAudit`, stale)).rejects.toThrow(`${code} ${CHANGED}`);
    const fresh = await select({ keyword: '整批' });
    await drafts('整批迟', 1);
    expect(await finance.call(`${DONATION}/StartBatchAudit`, fresh)).toMatchObject({ totalCount: 2, totalMoney: 1005 });
  });

  test('a reviewer does not sign what was changed after they selected it', async () => {
    const [record] = await drafts('改过', 1);
    await record!.submit();
    const taskIds = await tasksOf(secretary, record!.id);
    await expect(record!.update({ totalIncomeMoney: 7 })).rejects.toThrow(/^409/);
    await record!.send(finance, 'Withdraw');
    await record!.update({ totalIncomeMoney: 7 });
    await record!.submit();
    expect(errorsOf(await secretary.call('AuditInbox/BulkPass', { taskIds }))).toEqual([expect.any(String)]);
    expect(await record!.phase()).toBe('Reviewing');
  });

  test('ten thousand are selected once each, and one more is refused', async () => {
    const { admin, tenantId } = await newFoundation();
    const { id } = await admin.call(`${DONATION}/Create`, gift());
    await runtime.database.withTenant(tenantId, (tx) =>
      tx.execute(`insert into donations (id, code, donator_name, income_date, total_income_money, search_key,
        owner_unit_id, creator_user_id, creation_time)
        select gen_random_uuid(), 'C' || no, donator_name, income_date, total_income_money, search_key,
        owner_unit_id, creator_user_id, creation_time from donations, generate_series(1, 10000) no`),
    );
    await expect(select({}, DONATION, admin)).rejects.toThrow('一次最多选择 10000 条');
    await admin.call(`${DONATION}/Delete`, { id });
    expect(new Set((await select({ sorting: 'incomeDate' }, DONATION, admin)).ids).size).toBe(10_000);
  });

  test('payments and suggested matches each have their own outcome', async () => {
    const books = await openAccount(await booksCast());
    const { ask, give, upload, open } = books;
    await books.approve(books.finance, EXPENSE, books.cost(10));
    const { ids, versions } = await select({ isPaid: false }, EXPENSE, books.finance);
    const pay = async (seen: number[]) =>
      errorsOf(
        await books.finance.call(`${EXPENSE}/BulkSavePayDate`, {
          ids,
          versions: seen,
          payDate: '2026-03-02',
          bankAccount: books.account.accountNo,
        }),
      );
    expect(await pay([versions[0] - 1])).toEqual([expect.stringContaining(CHANGED)]);
    expect(await pay(versions)).toEqual([null]);

    await upload(
      csv('2026-04-05,100,,,甲,', '2026-04-06,100,,,乙,', '2026-04-07,3,,,银行,结息', '2026-04-08,50,,,丙,'),
    );
    const { id: recordId } = await give({ incomeDate: '2026-04-05', totalIncomeMoney: 100 });
    const lines = (await open('Statement', { maxResultCount: 10_000 })).map(({ id }) => id);
    const pairs = lines.slice(0, 2).map((lineId) => ({ lineId, recordId }));
    expect(errorsOf(await ask('MatchEach', { pairs }))).toEqual([null, expect.stringContaining('已经匹配过')]);
    expect(await ask('DraftDonations', { lineIds: lines.slice(2), skipDoubtful: true })).toEqual({
      ids: [expect.any(String)],
      skipped: [expect.stringContaining('不像捐赠')],
    });
  });
});

test("the projects' totals cover every page", async () => {
  const books = await booksCast();
  for (const budget of [100.1, 200.2]) await books.project([budget]);
  const { items, totals } = await books.finance.call(`${EXPENSE}/GetProjectReportList`, { maxResultCount: 1 });
  expect([items.length, totals.budgetMoney, totals.paidMoney]).toEqual([1, 300.3, 0]);
});

describe('saved views', () => {
  const save = (list: string, name: string, params = {}) => finance.call('SavedView/Create', { list, name, params });
  const viewsOf = async (list: string, who = finance) => (await who.call('SavedView/GetAll', { list })).items;

  test('belong to one person and one list, and are renamed and deleted', async () => {
    const { id } = await save('/a', ' 大额 ', { totalIncomeMoneyStart: '1000' });
    await save('/a', '草稿');
    await expect(save('/a', '大额')).rejects.toThrow('已经有名为“大额”的视图');
    await expect(finance.call('SavedView/Rename', { id, name: '草稿' })).rejects.toThrow('已经有名为');
    expect([await viewsOf('/b'), await viewsOf('/a', secretary)]).toEqual([[], []]);
    await expect(secretary.call('SavedView/Rename', { id, name: '我的' })).rejects.toThrow(/^404/);
    await secretary.call('SavedView/Delete', { id });
    await finance.call('SavedView/Rename', { id, name: '千元以上' });
    expect((await viewsOf('/a'))[0]).toEqual({ id, name: '千元以上', params: { totalIncomeMoneyStart: '1000' } });
    await finance.call('SavedView/Delete', { id });
    expect(await viewsOf('/a')).toMatchObject([{ name: '草稿' }]);
  });

  test('have limits, and hold no ID number', async () => {
    await expect(save('/c', ' ')).rejects.toThrow('请输入视图名称');
    await expect(save('/c', '某人', { keyword: '11010519491231002X' })).rejects.toThrow('不能保存身份证号');
    for (let no = 0; no < 20; no++) await save('/c', `视图${no}`);
    await expect(save('/c', '再一个')).rejects.toThrow('最多保存 20 个');
  });

  test('outlast a filter, a choice and a column that are gone', () => {
    const kept = { auditPhase: 'Draft', sorting: 'incomeDate desc' };
    expect(usableParams(donation, { ...kept, colour: 'red', receiptStatus: 'Mislaid' })).toEqual(kept);
    expect(usableParams(donation, { sorting: 'colour asc' })).toEqual({});
  });
});
