import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import { MAPPING, SERVICE } from '../support/children';
import { EXPENSE, REFUND } from '../support/finance-samples';
import { on } from '../support/project-cast';
import { passAll } from '../support/projects';
import { newCard, runsOf, type runWith } from '../support/runs';
import { clock } from '../support/server';

on('2026-08-15');
const books = await booksCast();
const { finance, secretary, staff, partner } = books;
const runs = runsOf(books);
afterEach(() => on('2026-08-15'));
afterAll(() => void (clock.time = null));

type Run = ReturnType<typeof runWith>;
const voiding = (service: string, id: string) => secretary.call(`${service}/Void`, { id, opinion: '记错了' });
const cardOf = ({ id }: { id: string }) => secretary.call('Beneficiary/Reveal', { id, field: 'payeeBankAccount' });
const accountsIn = async (run: Run) => (await run.rows('Plain')).slice(1).map((row) => row[1]);
const edit = async (service: string, id: string, more: object) =>
  staff.call(`${service}/Update`, { ...(await staff.call(`${service}/Get`, { id })), ...more });

async function failed<Sent extends Run>(run: Sent, places = [0]) {
  await run.bankFile();
  await run.record(...places);
  return run;
}

/** Confirms another card for the first payment, and gives the call that voids it. */
async function corrected(run: Run, card: string) {
  const { id, confirm } = await run.correct(0, card);
  await confirm();
  return () => voiding('PayeeCorrection', id);
}

describe('a voided correction', () => {
  test('leaves a later one standing, whose own void goes back past it', async () => {
    const { children, approved } = await runs.school(1);
    const [child, second, third] = [children[0], newCard(), newCard()];
    const [run, early] = [await failed(await approved(10)), await approved(11)];
    const voidFirst = await corrected(run, second);
    const between = await approved(12);
    const voidSecond = await corrected(run, third);
    await voidFirst();
    expect([await cardOf(child), await accountsIn(early), await accountsIn(between)]).toEqual([
      third,
      [third],
      [third],
    ]);
    await voidSecond();
    expect(await cardOf(child)).toBe(child.payeeBankAccount);
    await expect(early.bankFile()).rejects.toThrow(/已经作废。不能再次下载/);
    expect(await accountsIn(await runs.resend(run))).toEqual([child.payeeBankAccount]);
  });

  test('leaves a card that was typed in since, or that another correction confirms', async () => {
    const { children, approved } = await runs.school(1);
    const [child, card, typed] = [children[0], newCard(), newCard()];
    const [june, july] = [await failed(await approved(10)), await failed(await approved(11))];
    const [voidJune, voidJuly] = [await corrected(june, card), await corrected(july, card)];
    const next = await approved(12);
    await voidJuly();
    expect([await cardOf(child), await accountsIn(next)]).toEqual([card, [card]]);
    await edit('Beneficiary', child.id, { payeeBankAccount: typed });
    await voidJune();
    expect(await cardOf(child)).toBe(typed);
  });

  test('stops the stipends that copied its card, and their retry until a new one is confirmed', async () => {
    const { children, approved } = await runs.school(1);
    const card = newCard();
    const undo = await corrected(await failed(await approved(10)), card);
    const [unsent, sent] = [await approved(11), await failed(await approved(12))];
    await undo();
    await expect(unsent.bankFile()).rejects.toThrow(/GZ-.*已经作废。请取消批次后重建/);
    await unsent.send('Cancel');
    expect(await accountsIn(await approved(11))).toEqual([children[0].payeeBankAccount]);
    const stale = await runs.resend(sent);
    await expect(stale.bankFile()).rejects.toThrow('在原批次里更正账户');
    await stale.send('Cancel');
    await corrected(sent, card);
    expect(await accountsIn(await runs.resend(sent))).toEqual([card]);
  });

  test('stops the pay that copied its card, and a correction that waited still reaches the pay', async () => {
    const [card, wrong, right] = [newCard(), newCard(), newCard()];
    const sheet = { 工资表: `姓名,应发合计,实发工资,银行卡号\n测staff,6000,6000,${card}` };
    await finance.upload('PayrollOfSelf/Import', sheet, { month: '2026-06' });
    await finance.call('PayrollOfSelf/CopyLastMonth', { month: '2026-07' });
    async function payrollOf(month: string) {
      const { id, expenses } = await finance.call('PayrollRequisition/Create', { month });
      for (const expense of expenses) await runs.approveDraft(expense.id);
      return () => runs.made('CreateForPayroll', { requisitionId: id });
    }
    const [prepareJune, prepareJuly] = [await payrollOf('2026-06'), await payrollOf('2026-07')];
    const june = await failed(await prepareJune());
    const undo = await corrected(june, wrong);
    const [july, waiting] = [await prepareJuly(), await june.correct(0, right)];
    await undo();
    await expect(july.bankFile()).rejects.toThrow(/测staff.*已经作废。请取消批次后重建/);
    await july.send('Cancel');
    const rebuilt = await prepareJuly();
    expect((await rebuilt.payments())[0].account.slice(-4)).toBe(card.slice(-4));
    await waiting.confirm();
    await finance.upload('PayrollOfSelf/Import', sheet, { month: '2026-08' });
    const [august] = (await finance.call('PayrollOfSelf/GetAll', { month: '2026-08' })).items;
    expect([await accountsIn(rebuilt), august.payeeBankAccount.slice(-4)]).toEqual([[right], right.slice(-4)]);
  });
});

describe('a stipend', () => {
  test('does not go to a child who has left, or whose enrolment or record is void', async () => {
    const { children, approved, projectId } = await runs.school(4);
    const run = await approved(500);
    await voiding(MAPPING, children[0].mappingId);
    await voiding(MAPPING, children[1].mappingId);
    await voiding('Beneficiary', children[1].id);
    await edit(MAPPING, children[2].mappingId, { exitDate: '2026-08-14' });
    await edit(MAPPING, children[3].mappingId, { exitDate: '2026-08-15' });
    const names = children.slice(0, 3).map(({ realName }, at) => `“${realName}”（${run.code}-000${at + 1}）`);
    await expect(run.bankFile()).rejects.toThrow(new RegExp(`^409 ${names.join('、')}在.*请取消批次后重建`));
    await run.send('Cancel');
    const rebuilt = await approved(500);
    expect(await accountsIn(rebuilt)).toEqual([children[3].payeeBankAccount]);
    await rebuilt.record();
    expect((await secretary.call(`${SERVICE}/GetAll`, { projectId })).items).toMatchObject([
      { beneficiaryId: children[3].id },
    ]);
  });

  test('is sent again to a child who left afterwards, and not to one whose enrolment is void', async () => {
    const { children, approved } = await runs.school(2);
    const run = await approved(50);
    await run.bankFile();
    on('2026-08-20');
    await edit(MAPPING, children[1].mappingId, { exitDate: '2026-08-16' });
    expect(await accountsIn(run)).toHaveLength(2);
    await voiding(MAPPING, children[0].mappingId);
    await expect(run.bankFile()).rejects.toThrow('不能再次下载');
    await run.record(0, 1);
    const stale = await runs.resend(run);
    await expect(stale.bankFile()).rejects.toThrow('在原批次里对这几笔点“不再支付”');
    await stale.send('Cancel');
    await passAll({ reviewers: [secretary] }, REFUND, (await run.sendFor('Drop', 0)).refundId);
    expect(await accountsIn(await runs.resend(run))).toEqual([children[1].payeeBankAccount]);
  });
});

describe('a second download', () => {
  test("does not give a partner's former account", async () => {
    await books.approve(partner, ...(await books.application(await books.project([5000], 'External'), [900])));
    const [run, card] = [await runs.ofExpenses([await books.takeUp(EXPENSE)]), newCard()];
    await run.bankFile();
    await books.approve(partner, 'PartnerBankChange', {
      organizationUnitId: books.unitId,
      payeeName: '甲社工',
      payeeBankName: '示例银行',
      payeeBankAccount: card,
      reason: '换了开户行',
      attachmentIds: [(await partner.upload('Attachment/UploadToTemp', { '证明.txt': '虚构' })).items[0].id],
    });
    await expect(run.bankFile()).rejects.toThrow(/收款账户已经变更.*不能再次下载/);
    await run.record(0);
    await corrected(run, card);
    expect(await accountsIn(await runs.resend(run))).toEqual([card]);
  });

  test('does not give a card that has been corrected since the first', async () => {
    const { approved } = await runs.school(1);
    const [june, july, card] = [await failed(await approved(10)), await approved(11), newCard()];
    await july.bankFile();
    await corrected(june, card);
    await expect(july.bankFile()).rejects.toThrow('在首次下载之后已经更正');
    await july.record(0);
    await corrected(july, card);
    const again = await runs.resend(july);
    expect([await accountsIn(again), await accountsIn(again)]).toEqual([[card], [card]]);
  });
});

test('the books are sound after all of it', async () => {
  expect(await books.problems()).toEqual([]);
});
