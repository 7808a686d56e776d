import { afterAll, expect, test } from 'vitest';
import { booksCast } from '../support/books';
import type { Client } from '../support/client';
import { file, PLATFORM } from '../support/foundation';
import { input, on } from '../support/project-cast';
import { approved, newProject } from '../support/projects';
import { creditCode } from '../support/samples';
import { clock } from '../support/server';
import { tablesOfTenantHolding } from '../support/tables';

// An older record, or an undone one, meets what has changed since: a partner's account, a donor's name, a project's reports.

on('2026-06-01');
afterAll(() => void (clock.time = null));
const books = await booksCast();
const { foundation, officer, secretary, rival, finance, cast, dutyOf } = books;
const admin = foundation.admin.with(PLATFORM);
const change = async (who: Client, service: string, id: unknown, more: object) =>
  who.call(`${service}/Update`, { ...(await who.call(`${service}/Get`, { id })), ...more });
const account = (ending: string) => ({
  payeeName: '丙社',
  payeeBankName: '示例银行',
  payeeBankAccount: `622200000000${ending}`,
});
const holding = (word: string) => tablesOfTenantHolding(foundation.tenantId, word);

test("an admitted partner's application sets no account, and undoes no later change", async () => {
  const contacts = {
    principalName: '田野',
    mobilePhone: '13800000001',
    contactName: '田小花',
    contactMobilePhone: '13800000002',
  };
  const profile = {
    displayName: '丙社',
    creditCode: creditCode(),
    legalForm: 'SocialService',
    ...contacts,
    ...account('1111'),
  };
  const { id } = await admin.call('OrganizationUnit/Create', { ...profile, organizationType: 'Partner' });
  const applying = (more: object) =>
    admin.call('OrganizationApply/Create', { ...profile, organizationUnitId: id, ...more });
  await expect(applying(account('7777'))).rejects.toThrow(/^400 .*请申请账户变更/);
  await applying({ principalName: '田新任' });
  await admin.call('OrganizationUnit/StartAudit', { id });

  const moved = { organizationUnitId: id, ...account('2222'), reason: '销户' };
  await approved({ author: admin, reviewers: [officer, finance] }, 'PartnerBankChange', moved);
  await change(admin, 'OrganizationUnit', id, { contactName: '新联系人' });
  for (const reviewer of [officer, secretary]) await reviewer.call('OrganizationUnit/ApproveApply', { id });
  expect(await admin.call('OrganizationUnit/Get', { id })).toMatchObject({
    principalName: '田新任',
    contactName: '新联系人',
    payeeBankAccount: '****2222',
  });
});

test('a change of account shows the one that it replaces when it is submitted', async () => {
  const waiting = await file(rival, 'PartnerBankChange', { ...account('2222'), reason: '换' });
  await approved({ author: rival, reviewers: [officer, finance] }, 'PartnerBankChange', {
    ...account('3333'),
    reason: '换',
  });
  await waiting.submit();
  expect(await waiting.get()).toMatchObject({ previousBankAccount: '****3333' });
});

test('a voided summary brings back the progress report that it waived', async () => {
  const projectId = await newProject(cast, 'External');
  const { id } = await approved(cast, ...input('summary', projectId));
  await admin.call('ExternalProjectSummaryReport/Void', { id, opinion: '误批' });
  const duty = await dutyOf(projectId, '第 1 期进展报告');
  expect(duty).toMatchObject({ taskState: 'None' });
  await approved(cast, ...input('progress', projectId, { phaseId: duty.id }));
});

test('a gift brings no name back onto an erased donor, who can still be repaid', async () => {
  const { donatorId } = await (await books.give({ donatorName: '司马晴' })).get();
  await secretary.call('Donor/Erase', { id: donatorId, name: '司马晴' });
  await expect(books.give({ donatorName: '司马晴', donatorId })).rejects.toThrow(/^400 .*已经抹除/);
  await books.give({ donatorName: '已匿名', donatorId, totalIncomeMoney: -7 });
  expect(await holding('司马晴')).toEqual([]);
});

test('an erasure reaches a donor who was merged in before the name was corrected', async () => {
  const namesake = (more = {}) => finance.call('Donor/Create', { name: '上官云', type: 'Person', ...more });
  const [{ id }, other] = [await namesake(), await namesake({ remark: '住幸福路8号' })];
  await finance.call('Donor/Merge', { id, sourceIds: [other.id] });
  await change(finance, 'Donor', id, { name: '上官芸' });
  await secretary.call('Donor/Erase', { id, name: '上官芸' });
  expect([await holding('上官云'), await holding('幸福路8号')]).toEqual([[], []]);
});
