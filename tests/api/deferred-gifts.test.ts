import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { EXPENSE } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { clock } from '../support/server';

afterAll(() => void (clock.time = null));

test('a return of a gift that is not usable yet leaves what is usable as it was', async () => {
  on('2026-06-10');
  const books = await booksCast();
  const { finance, secretary } = books;
  const { id: fundId } = await finance.call('Fund/Create', { name: '机构发展', paysOverhead: true });
  const give = (totalIncomeMoney: number, more = {}) =>
    books.give({ capitalProperty: 'Finite', fundId, totalIncomeMoney, ...more });
  const later = { usableFromDate: '2027-01-01' };
  await give(2000, { donatorName: '李四' });
  const deferred = await give(1000, later);
  await expect(give(-400)).rejects.toThrow(/^409 .*已经可用的只剩 ¥0.00.*相同的“可用起始日”/);
  await expect(give(-400, { ...later, donatorName: '李四' })).rejects.toThrow(/从 2027-01-01 起可用的只剩 ¥0.00/);
  await give(-400, later);
  await expect(books.submit(finance, EXPENSE, books.cost(2001, { fundId }))).rejects.toThrow('可用 ¥2,000.00');

  await give(500);
  await expect(deferred.send(secretary, 'Void', { opinion: '错' })).rejects.toThrow(/^409 .*已经退还/);
  on('2027-01-05');
  await give(-1100, { incomeDate: '2027-01-05' });
  expect((await finance.call('Fund/Get', { id: fundId })).balance).toBe(2000);
});
