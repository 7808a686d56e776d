import { sql } from 'drizzle-orm';
import PizZip from 'pizzip';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { updateTenants } from '@/server/platform/identity/new-tenant';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { sha256 } from '@/server/platform/vault';
import { AGREEMENT, agreementsOf, scanBy } from '../support/agreements';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { EXPENSE } from '../support/finance-samples';
import { tasksOf } from '../support/foundation';
import { input, on } from '../support/project-cast';
import { approved, PROPOSAL } from '../support/projects';
import { runsOf } from '../support/runs';
import { runtime } from '../support/server';
import { wordFile } from '../support/word';

on('2026-06-10');
beforeEach(() => on('2026-06-10'));

const books = await booksCast(undefined, { needsAgreements: true });
const { foundation, officer, secretary, finance, partner, rival, unitId, otherUnitId } = books;
const runs = runsOf(books);
const { grant, draft, sealed, sign, signed, voiding, unsign, refill, ...rest } = agreementsOf(books);
const { fetched, fileOf, textOf, stepsOn, pastOf, noticesOf, instalment, change } = rest;

describe('the text', () => {
  test('is filled from the proposal, and what people typed stays text', async () => {
    const typed = '</w:t><w:br/>&amp; {乙方名称} {@x} $& "引"';
    const projectId = await grant({
      goal: `${typed}\n第二行`,
      budgetItems: [
        { itemName: '<b>活动', expenseCategory: 'ActivityCost', money: 100_000 },
        { itemName: '人员', expenseCategory: 'PersonnelSalary', money: 7000.53, remark: '{/预算明细}' },
      ],
      paymentPlan: [
        { dueDate: '2026-09-01', money: 6007.14 },
        { dueDate: '2026-05-01', money: 100_993.39, condition: '签订协议' },
      ],
    });
    const one = await draft(projectId, {
      totalMoney: 1,
      organizationUnitId: otherUnitId,
      extraTerms: '另行\uffff商定',
    });
    expect(await one.get()).toMatchObject({ totalMoney: 107_000.53, organizationUnitId: unitId, kind: 'Main' });
    const lines = await textOf(one);
    expect(lines[0]).toContain('未经律师审阅');
    expect(lines).toEqual(
      expect.arrayContaining([
        '名称|测试基金会|甲社工|',
        `项目目标：${typed}↵第二行`,
        '项目自2026年4月1日起，至2026年11月30日止。',
        expect.stringMatching(/^1\|<b>活动\|.+\|100,000.00\|\|$/),
        expect.stringMatching(/^2\|人员\|.+\|7,000.53\|\{\/预算明细\}\|$/),
        '|合计||107,000.53|壹拾万柒仟元零伍角叁分|',
        '1|2026年5月1日|100,993.39|壹拾万零玖佰玖拾叁元叁角玖分|签订协议|',
        '2|2026年9月1日|6,007.14|陆仟零柒元壹角肆分||',
        expect.stringContaining('账号尾号：2222。'),
        '另行商定',
      ]),
    );
    expect(lines.join()).not.toContain('6222888800002222');
  });

  test('follows each edit of the draft, and is the file that is sealed', async () => {
    const one = await draft(await grant());
    const { texts } = await one.get();
    expect((await one.update({ remark: '不进协议', attachmentIds: [], texts: [] })).texts).toEqual(texts);
    await one.update({ extraTerms: '购买保险' });
    expect(await textOf(one)).toContain('购买保险');
    await expect(fetched(officer, texts[0])).rejects.toThrow(/^404/);

    await one.submit();
    await expect(one.update({ extraTerms: '改' })).rejects.toThrow(/^409 .*不能修改/);
    await one.pass();
    await sign(one);
    expect((await one.status()).seal.problem).toBeNull();
    const { rows } = await inTenant(runtime, foundation.tenantId, ({ tx }) =>
      tx.execute(sql`select entries from audit_revisions where host_id = ${one.id}`),
    );
    const hash = sha256(await fileOf(one));
    expect(rows.length).toBeGreaterThan(1);
    for (const revision of rows) expect(JSON.stringify(revision)).toContain(hash);
  });
});

describe('a template', () => {
  const upload = (file: Buffer, kind = 'Main', who = secretary) =>
    who.upload(`${AGREEMENT}/UploadTemplate`, { '我们的.docx': file }, { kind });
  const reset = () => secretary.call(`${AGREEMENT}/DeleteTemplate`, { kind: 'Main' });
  afterAll(reset);

  test('is downloaded, edited and uploaded, however Word splits it or a keyboard types it', async () => {
    for (const kind of ['Main', 'Addendum'])
      await upload(await secretary.download(`${AGREEMENT}/DownloadTemplate`, { kind }), kind);
    const projectId = await grant();
    const earlier = await draft(projectId);
    const properties = { 'docProps/custom.xml': '<Properties><vt:lpwstr>{0A1B-2C3D}</vt:lpwstr></Properties>' };
    const own = wordFile(
      [
        ['乙方 是{', '乙方', '名称', '}。'],
        ['｛ 协议', '金额　大写 ｝'],
        ['｛', ' ＃预算明细｝{ 预算项 }={金额}；｛／', '预算明细 }'],
      ],
      properties,
    );
    await expect(upload(own, 'Main', officer)).rejects.toThrow(/^403/);
    await expect(upload(wordFile(['{乙方名字}']))).rejects.toThrow('400 不认识占位符 {乙方名字}');
    expect(await upload(own)).toMatchObject({ fileName: '我们的.docx' });
    expect(await secretary.download(`${AGREEMENT}/DownloadTemplate`, { kind: 'Main' })).toEqual(own);
    expect((await textOf(earlier))[1]).toBe('项目资助协议');
    await refill(earlier);
    expect(await textOf(earlier)).toEqual(['乙方 是甲社工。', '陆仟元整', '活动=4,000.00；人员=2,000.00；']);
    expect(new PizZip(await fileOf(earlier)).file('docProps/custom.xml')!.asText()).toContain('{0A1B-2C3D}');
    expect(await reset()).toMatchObject({ uploadedAt: null });
  });
});

describe('the first payment', () => {
  test('waits on every path until the scan is attached, and each step is shown to the next person', async () => {
    const projectId = await grant({ displayName: '等协议' });
    const missing = async () => (await officer.call(`${AGREEMENT}/GetMissing`)).items.map((one: any) => one.projectId);
    const onDesk = async (who: Client, wanted: string) =>
      (await who.call('Desk/GetItems')).items.find(({ kind }: any) => kind === wanted)?.count ?? 0;
    expect(await missing()).toContain(projectId);
    expect(await onDesk(officer, 'AgreementsToMake')).toBe((await missing()).length);
    expect(await stepsOn(projectId)).toMatchObject([{ step: 'Missing', holdsPayment: true }]);

    const first = await instalment(projectId);
    await expect(books.pay(first)).rejects.toThrow(/^409 .*“等协议”给甲社工的第一笔款.*还没有协议/);
    const bulk = await finance.call(`${EXPENSE}/BulkSavePayDate`, { ids: [first.id], payDate: '2026-06-01' });
    expect(bulk.items[0].error).toContain('须先签署协议');
    await expect(runs.ofExpenses([first])).rejects.toThrow('须先签署协议');
    const direct = async (payee: object) =>
      books.approve(finance, EXPENSE, await books.spending(projectId, [10], payee));
    for (const payee of [{ payeeName: '甲社工' }, { payeeBankAccount: '6222888800002222' }])
      await expect(books.pay(await direct(payee))).rejects.toThrow('须先签署协议');
    await books.pay(await direct({}));
    const early = await books.draft(finance, EXPENSE, await books.spending(projectId, [10], { payeeName: '甲社工' }));
    expect((await early.status()).warnings.join()).toContain('须先签署协议');
    await early.send(finance, 'Delete');

    const one = await draft(projectId);
    expect(await stepsOn(projectId)).toMatchObject([{ step: 'Draft', agreementId: one.id }]);
    await one.submit();
    expect(await missing()).not.toContain(projectId);
    await expect(books.pay(first)).rejects.toThrow('还在用印审批中');
    await expect(sign(one)).rejects.toThrow('不是已批准用印的协议');
    await expect(one.send(partner, 'Get')).rejects.toThrow(/^404/);
    expect(await stepsOn(projectId, partner)).toMatchObject([{ step: 'Reviewing', agreementId: null }]);
    const waiting = await onDesk(partner, 'AgreementsToSign');
    await one.pass();
    await expect(books.pay(first)).rejects.toThrow('还没有上传签署件');
    expect(await onDesk(partner, 'AgreementsToSign')).toBe(waiting + 1);
    expect(await onDesk(rival, 'AgreementsToSign')).toBe(0);
    expect(await noticesOf(partner)).toContain('已批准用印');

    await expect(one.send(officer, 'Sign', { signedDate: '2026-06-10' })).rejects.toThrow('请上传');
    await expect(sign(one, '2026-06-11')).rejects.toThrow('不能晚于今天');
    await expect(sign(one, undefined, '协议.txt')).rejects.toThrow('不是扫描件');
    for (const id of [(await one.get()).texts[0].id, await scanBy(secretary)])
      await expect(one.send(officer, 'Sign', { signedDate: '2026-06-10', attachmentIds: [id] })).rejects.toThrow(
        /^400/,
      );
    await expect(one.send(partner, 'Sign', { attachmentIds: [await scanBy(partner)] })).rejects.toThrow(/^403/);
    const { scans, texts } = await sign(one);
    expect(await noticesOf(finance)).toContain('可以付款了');
    expect(await stepsOn(projectId)).toMatchObject([{ step: 'Signed', holdsPayment: false }]);
    expect((await books.pay(first)).payDate).toBe('2026-06-01');

    for (const file of [...scans, ...texts]) {
      expect(await fetched(partner, file)).toHaveLength(file.size);
      await expect(fetched(rival, file)).rejects.toThrow(/^404/);
    }
    await expect(one.send(rival, 'Get')).rejects.toThrow(/^404/);
    await expect(stepsOn(projectId, rival)).rejects.toThrow(/^404/);
  });

  test('does not wait on a cut-over project, or where the setting is off, and an upgrade leaves it off', async () => {
    const [running, paidBefore] = [await grant(), await grant()];
    await inTenant(runtime, foundation.tenantId, ({ tx }) =>
      tx.execute(sql`update projects set cutover_date = '2026-04-30' where id = ${running}`),
    );
    await books.pay(await instalment(running));

    await expect(officer.call('AgreementRules/DeleteSettings')).rejects.toThrow(/^403/);
    await secretary.call('AgreementRules/DeleteSettings');
    await updateTenants(runtime);
    await books.pay(await instalment(paidBefore));
    await secretary.call('AgreementRules/UpdateSettings', { holdsFirstPayment: true });
    await books.pay(
      await books.approve(finance, EXPENSE, await books.spending(paidBefore, [10], { payeeName: '甲社工' })),
    );
    expect(await stepsOn(paidBefore)).toMatchObject([{ step: 'Missing', holdsPayment: false }]);
  });

  test('waits again if the scan is removed or the agreement voided, until the bank has it', async () => {
    const projectId = await grant();
    const [one, first] = [await signed(projectId), await instalment(projectId)];
    const run = await runs.ofExpenses([first]);
    const [wrong] = (await one.get()).scans;
    expect(await unsign(one)).toMatchObject({ signedDate: null, scans: null });
    await expect(fetched(partner, wrong)).rejects.toThrow(/^404/);
    await expect(run.bankFile()).rejects.toThrow('还没有上传签署件');
    await sign(one);
    await voiding(one);
    await expect(run.bankFile()).rejects.toThrow('还没有协议');

    const second = await signed(projectId);
    await run.bankFile();
    await expect(voiding(second)).rejects.toThrow('交给银行');
    await run.record();
    await expect(voiding(second)).rejects.toThrow('协议不能作废');
    await expect(unsign(second)).rejects.toThrow('只能更换');
    expect((await sign(second, '2026-06-09', '清楚的.pdf')).scans).toMatchObject([{ fileName: '清楚的.pdf' }]);
    expect((await second.status()).seal.problem).toBeNull();
  });

  test('and the voiding of its agreement cannot both happen', async () => {
    const projectId = await grant();
    const [one, first] = [await signed(projectId), await instalment(projectId)];
    const outcomes = await Promise.allSettled([books.pay(first), voiding(one)]);
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
  });
});

describe('later', () => {
  test('of two agreements submitted at once, one stands', async () => {
    const projectId = await grant();
    const both = [await draft(projectId), await draft(projectId)];
    const outcomes = await Promise.allSettled(both.map((one) => one.submit()));
    expect(outcomes.map(({ status }) => status).toSorted()).toEqual(['fulfilled', 'rejected']);
    await expect(draft(projectId)).rejects.toThrow('已经有资助协议');
  });

  test('a text that the project has left behind is not approved until it is filled again', async () => {
    const projectId = await grant();
    const one = await draft(projectId, { extraTerms: '底线' });
    await one.submit();
    const changeId = await change(projectId, { goal: '新目标' });
    await expect(one.pass()).rejects.toThrow('立项书有了变化');
    const memo = await scanBy(secretary, '底线.pdf');
    await one.decide(secretary, 'Back', { opinion: '底线不要写进去', attachmentIds: [memo] });
    await expect(one.resubmit()).rejects.toThrow('立项书有了变化');
    await one.update({ extraTerms: '保险' });
    await one.resubmit();
    await one.pass();
    expect(await pastOf(one, officer)).toMatch(/底线.*auditPhase.*底线/);
    expect(await pastOf(one, partner)).not.toContain('底线');
    expect((await one.send(partner, 'GetLogs')).items).toContainEqual(
      expect.objectContaining({ kind: 'Back', userName: '测secretary', opinion: null }),
    );
    await expect(fetched(partner, { id: memo })).rejects.toThrow(/^404/);
    expect(JSON.stringify(await one.logs())).toContain('底线不要写进去');
    expect(await textOf(one)).toContain('项目目标：新目标');
    await expect(draft(projectId, { changeId })).rejects.toThrow('已经包含这次变更');
  });

  test('a change makes an addendum that says what changed, and ends the signing of the old text', async () => {
    const projectId = await grant();
    const main = await sealed(projectId);
    const budgetItems = (await books.budgetOf(projectId)).map(({ id, itemName, expenseCategory }) => ({
      revisesId: id,
      itemName,
      expenseCategory,
      money: 3500,
    }));
    const changeId = await change(projectId, { endDate: '2026-12-15', budgetItems });
    on('2026-06-12');
    await expect(sign(main, '2026-06-11')).rejects.toThrow('项目已于 2026-06-10 变更');
    expect(await stepsOn(projectId)).toMatchObject([{ step: 'Unsigned' }, { changeId, step: 'Missing' }]);
    await expect(draft(await grant(), { changeId })).rejects.toThrow('这个项目已经通过的变更申请');

    await change(projectId, { endDate: '2026-12-31' });
    const addendum = await sealed(projectId, { changeId });
    const text = (await textOf(addendum)).join('\n');
    expect(text).toContain(`用印编号 ${(await main.get()).code}`);
    expect(text).toContain('|结束日期|2026-11-30|2026-12-15|');
    expect(text).toMatch(/\|总预算\|.?6,000.00\|.?7,000.00\|/);
    expect(text).toContain('至2026年12月15日止。资助金额共计人民币 7,000.00 元（大写：柒仟元整）');
    await expect(draft(projectId, { changeId })).rejects.toThrow('已经有补充协议');
    await expect(sign(addendum)).rejects.toThrow('请先上传资助协议');
    await sign(main, '2026-06-08');
    await expect(sign(addendum, '2026-06-07')).rejects.toThrow('不能早于资助协议');
    await sign(addendum, '2026-06-09');
    await expect(sign(main)).rejects.toThrow('不能晚于补充协议的 2026-06-09');
    await expect(unsign(main)).rejects.toThrow('补充协议');
    await expect(voiding(main)).rejects.toThrow('请先撤回或作废补充协议');
  });

  test('a proposal is not voided from under its agreement, and a termination withdraws it', async () => {
    const projectId = await grant();
    const one = await draft(projectId);
    await one.submit();
    await expect(secretary.call(`${PROPOSAL.External}/Void`, { id: projectId, opinion: '错了' })).rejects.toThrow(
      /^409 .*项目协议 YY-/,
    );
    await secretary.call('Project/Terminate', { projectId, reason: '不做了' });
    expect([await one.phase(), await tasksOf(secretary, one.id), await stepsOn(projectId)]).toEqual(['Draft', [], []]);
    await expect(one.submit()).rejects.toThrow('只能查看');
  });

  test('a project closes only when its agreement is decided, which then stays as it is', async () => {
    const projectId = await grant();
    const one = await draft(projectId);
    await one.submit();
    await approved(books.cast, ...input('summary', projectId));
    const close = () => approved(books.byOfficer, ...input('close', projectId));
    await expect(close()).rejects.toThrow('项目协议 YY-');
    await one.pass();
    await close();
    for (const attempt of [sign, voiding, () => draft(projectId)])
      await expect(attempt(one)).rejects.toThrow('只能查看');
    expect((await officer.call(`${AGREEMENT}/GetAll`, { projectId, awaitsScan: true })).totalCount).toBe(0);
  });

  test("a partner's new name or account stops a text that is not yet approved, and leaves the others", async () => {
    const [waitingOn, sealedOn] = [await grant(), await grant()];
    const [waiting, done] = [await draft(waitingOn), await sealed(sealedOn)];
    const before = await fileOf(done);
    const unit = await foundation.admin.call('OrganizationUnit/Get', { id: unitId });
    await foundation.admin.call('OrganizationUnit/Update', { ...unit, displayName: '甲社工中心' });
    await books.approve(partner, 'PartnerBankChange', {
      payeeName: '甲社工中心',
      payeeBankName: '示例银行',
      payeeBankAccount: '6222888800003333',
      reason: '更名',
      attachmentIds: [await scanBy(partner)],
    });
    await expect(waiting.submit()).rejects.toThrow('乙方名称、收款账户有了变化');
    await refill(waiting);
    await waiting.submit();
    expect((await textOf(waiting)).join()).toContain('户名：甲社工中心；开户行：示例银行；账号尾号：3333');

    expect(await stepsOn(sealedOn)).toMatchObject([{ outdated: ['乙方名称', '收款账户'] }]);
    await sign(done);
    expect(await fileOf(done)).toEqual(before);
    expect((await books.pay(await instalment(sealedOn))).payeeBankAccount).toMatch(/3333$/);
  });
});
