import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { on } from '../support/project-cast';
import { csv, openAccount } from '../support/reconciling';
import { runsOf } from '../support/runs';
import { clock } from '../support/server';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

on('2026-08-15');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { foundation, secretary, staff } = books;
const runs = runsOf(books);
const holding = (text: string) => tablesOfTenantHolding(foundation.tenantId, text);
const erase = ({ id, code }: any) => secretary.call('Beneficiary/Erase', { id, code });

test("an erasure reaches the bank's lines of a stipend, matched or not, and the statement is still known", async () => {
  const bank = await openAccount(books);
  const { children, approved } = await runs.school(2, { payeeName: '代收甲' });
  const [gone, other] = children;
  const run = await approved(300, { accountId: bank.account.id });
  await run.bankFile();
  await run.record();
  await run.sendFor('Bounce', 0);
  const again = await runs.resend(run);
  await again.bankFile();
  await again.record();
  const statement = csv(
    '2026-08-15,,600,4400,代收甲等,批量代付',
    `2026-08-15,300,,4700,代收甲,退汇 ${gone.payeeBankAccount}`,
    `2026-08-15,,300,4400,代收甲,${gone.realName}助学金`,
    `2026-08-15,300,,4700,${other.realName},退汇`,
    `2026-08-15,300,,5000,${gone.realName},退汇`,
  );
  await bank.upload(statement);
  await erase(gone);
  for (const text of [gone.realName, '代收甲', gone.payeeBankAccount]) expect(await holding(text), text).toEqual([]);
  expect(await holding(other.realName)).toContain('bank_statement_lines');
  await bank.upload(statement);
  expect(await holding(gone.realName)).toEqual([]);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test("a guardian's name stays on the line of a brother's stipend until he is erased too", async () => {
  const bank = await openAccount(books);
  const { children, approved } = await runs.school(2, { payeeName: '代收乙' });
  const brother = await staff.call('Beneficiary/Get', { id: children[1].id });
  await staff.call('Beneficiary/Update', { ...brother, payeeName: '代收乙' });
  const own = [];
  for (const { id } of children) own.push(await approved(200, { accountId: bank.account.id, beneficiaryIds: [id] }));
  await own[0]!.bankFile();
  await own[0]!.record();
  await bank.upload(csv('2026-08-15,,200,4800,代收乙,助学金'));
  on('2026-08-25');
  await own[1]!.bankFile();
  await own[1]!.record(0);
  await own[1]!.sendFor('Rectify', 0);
  await bank.upload(csv('2026-08-25,,200,4600,代收乙,助学金'));
  await erase(children[0]);
  expect(await holding('代收乙')).toContain('bank_statement_lines');
  await erase(children[1]);
  expect(await holding('代收乙')).toEqual([]);
  await own[1]!.upload(`金额,状态,备注\n200,失败,${own[1]!.code}-0001`);
  expect(await own[1]!.statuses()).toEqual(['Paid']);
});
