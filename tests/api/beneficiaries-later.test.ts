import { afterAll, expect, test } from 'vitest';
import { child, enrolled, MAPPING, SERVICE, serviceTypeOf } from '../support/children';
import { submitted } from '../support/foundation';
import { input, on, projectCast } from '../support/project-cast';
import { approved, newProject } from '../support/projects';
import { clock, url } from '../support/server';
import { problemsIn, tablesOfTenantHolding } from '../support/tables';

// What happens to a child's records after they change hands, leave or withdraw consent, and after their project ends.

on('2026-06-01');
afterAll(() => void (clock.time = null));
const { foundation, unitId, otherUnitId, officer, secretary, staff, partner, cast, byStaff, byOfficer } =
  await projectCast();
const change = async (who: Client, service: string, id: string, more: object) =>
  who.call(`${service}/Update`, { ...(await who.call(`${service}/Get`, { id })), ...more });
const join = (projectId: string, more = {}, author = staff) =>
  enrolled(author, officer, projectId, child(more), '2026-04-02');
const assign = async (id: string, organizationUnitId: number | null) =>
  (await officer.call(`${MAPPING}/BatchDistributionOrg`, { ids: [id], organizationUnitId })).items[0].error;
const terminate = (projectId: string) => secretary.call('Project/Terminate', { projectId, reason: '停办' });
const serviceType = await serviceTypeOf(staff);
const visit = (projectId: string, beneficiaryId: string, serviceDate = '2026-05-20') => ({
  projectId,
  beneficiaryId,
  serviceType,
  serviceDate,
  content: '探访',
});
const voidOf = (service: string, id: string) => secretary.call(`${service}/Void`, { id, opinion: '录错了' });
const reachOf = (projectId: string) => officer.call(`${MAPPING}/GetReach`, { projectId });
const show = (projectId: string) =>
  foundation.admin.call('Project/ChangePublicShow', { projectId, isPublicShow: true });
const site = async (path: string) =>
  (await (await fetch(`${url}/api/public/${foundation.tenantId}/${path}`)).json()).result;

test('a partner changes a person whom it entered only until they are in other hands', async () => {
  const [projectId, ownId] = [await newProject(byStaff, 'Internal'), await newProject(cast, 'External')];
  await officer.call('Project/UpdateMapping', { projectId, organizationUnitIds: [unitId] });
  const person = await submitted(partner, 'Beneficiary', child({ payeeName: '杨大山', payeeBankName: '农行' }));
  await person.decide(officer, 'Pass');
  const payTo = (tail: string, who = partner) =>
    change(who, 'Beneficiary', person.id, { payeeBankAccount: `622200000000${tail}` });
  const enrol = (id: string) => submitted(partner, MAPPING, { projectId: id, beneficiaryId: person.id });
  const refusal = /^403 这位受益人现在不由贵机构服务/;
  await payTo('1111');
  const place = await enrol(projectId);
  await payTo('2222');
  await place.decide(officer, 'Pass');
  await payTo('3333');

  expect(await assign(place.id, otherUnitId)).toBeNull();
  await expect(payTo('4444')).rejects.toThrow(refusal);
  await expect(change(partner, MAPPING, place.id, { exitDate: '2026-06-01' })).rejects.toThrow(refusal);
  const again = await enrol(ownId);
  await expect(payTo('4444')).rejects.toThrow(refusal);
  expect((await person.get()).payeeBankAccount).toBe('****3333');

  await again.decide(officer, 'Pass');
  await expect(payTo('5555')).rejects.toThrow('还有别的资助用到这个账户');
  await change(partner, 'Beneficiary', person.id, { address: '新寨村三组' });
  await change(officer, MAPPING, place.id, { joinDate: '2026-04-02', exitDate: '2026-05-31' });
  await payTo('5555');
  await terminate(ownId);
  await expect(payTo('4444')).rejects.toThrow(refusal);
  expect((await payTo('6666', officer)).payeeBankAccount).toBe('****6666');
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test("a project's end closes its people's records to the partner, and staff may still take them back", async () => {
  const projectId = await newProject(cast, 'External');
  const { id, mappingId } = await join(projectId);
  const reads = async () => [
    (await partner.send('Beneficiary/Get', { id })).status,
    (await partner.send(`${MAPPING}/Get`, { id: mappingId })).status,
  ];
  expect(await reads()).toEqual([200, 200]);
  const mayBeServed = async () => [
    (await officer.call(`${MAPPING}/Get`, { id: mappingId })).isServable,
    (await officer.call(`${MAPPING}/GetAll`, { projectId, isServable: true })).totalCount,
  ];
  expect(await mayBeServed()).toEqual([true, 1]);
  await terminate(projectId);
  expect(await reads()).toEqual([404, 200]);
  expect(await mayBeServed()).toEqual([false, 0]);
  expect((await change(officer, MAPPING, mappingId, { exitDate: '2026-05-01' })).exitDate).toBe('2026-05-01');
  expect(await assign(mappingId, null)).toBeNull();
  expect(await reads()).toEqual([404, 404]);
  expect(await assign(mappingId, unitId)).toContain('只能查看');
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test.each([
  ['Internal', '龙阿朵', byStaff],
  ['External', '龙阿花', cast],
] as const)('an erased child leaves the %s project that was named after them', async (kind, realName, by) => {
  const projectId = await newProject(by, kind, {
    displayName: `${realName}手术救助`,
    background: `${realName}患先天性心脏病`,
    budgetItems: [{ itemName: `${realName}手术费`, expenseCategory: 'ActivityCost', money: 1000 }],
  });
  const { id, code } = await join(projectId, { realName });
  await join(projectId);
  await approved(by, ...input('plan', projectId, {}, kind));
  await show(projectId);
  expect((await secretary.call('Beneficiary/Erase', { id, code })).remaining).toEqual([]);
  expect(await tablesOfTenantHolding(foundation.tenantId, realName)).toEqual([]);
  expect((await site(`projects/${projectId}`)).displayName).toBe('已匿名手术救助');
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test("the website names a project's people only while they consent", async () => {
  const projectId = await newProject(byStaff, 'Internal', { displayName: '潘小溪高原助学' });
  const { id } = await join(projectId, { realName: '潘小溪', allowPublicity: true });
  await join(projectId, { realName: '潘小' });
  await join(projectId, { realName: 'Li' });
  await join(await newProject(byStaff, 'Internal'), { realName: '高原' });
  await foundation.admin.call('Project/UpdateProjectBasicDetail', {
    projectId,
    publicSummary: '<p>潘小溪和潘 小考上了初中</p>',
    resultContent: '<ul><li>Hi</li><li>Li &amp; <strong>潘</strong>小溪</li></ul>',
  });
  await show(projectId);
  const consenting = { displayName: '潘小溪高原助学', summary: '<p>潘小溪和***考上了初中</p>' };
  expect(await site(`projects/${projectId}`)).toMatchObject(consenting);

  await change(staff, 'Beneficiary', id, { allowPublicity: false });
  const withheld = {
    displayName: '***高原助学',
    summary: '<p>***和***考上了初中</p>',
    results: '<ul><li>Hi</li><li>** &amp; <strong>*</strong>**</li></ul>',
  };
  expect(await site(`projects/${projectId}`)).toMatchObject(withheld);
  expect((await site('projects')).items).toContainEqual(expect.objectContaining(withheld));
  await change(staff, 'Beneficiary', id, { allowPublicity: true });
  expect(await site(`projects/${projectId}`)).toMatchObject(consenting);
});

test('a rejected service is submitted again under the enrolment that stands', async () => {
  const projectId = await newProject(byStaff, 'Internal');
  const { id, mappingId } = await join(projectId);
  const service = await submitted(staff, SERVICE, visit(projectId, id));
  await service.decide(officer, 'Reject');
  await voidOf(MAPPING, mappingId);
  const place = await submitted(staff, MAPPING, { projectId, beneficiaryId: id, joinDate: '2026-04-02' });
  await place.decide(officer, 'Pass');
  await service.submit();
  await service.decide(officer, 'Pass');
  expect((await place.get()).isCreateServiceRecord).toBe(true);
  await expect(voidOf(MAPPING, place.id)).rejects.toThrow(/^409 .*已有服务记录/);
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});

test('an exit date is not before a submitted service, and a draft does not hold it', async () => {
  const projectId = await newProject(byStaff, 'Internal');
  const { id, mappingId } = await join(projectId);
  const leave = (exitDate: string) => change(officer, MAPPING, mappingId, { exitDate });
  const service = await submitted(staff, SERVICE, visit(projectId, id));
  const draft = await staff.call(`${SERVICE}/Create`, visit(projectId, id, '2026-05-25'));
  await expect(leave('2026-05-19')).rejects.toThrow(/^400 2026-05-20 已有服务记录/);
  await service.decide(officer, 'Pass');
  await expect(leave('2026-05-19')).rejects.toThrow(/^400 2026-05-20 已有服务记录/);
  await leave('2026-05-20');
  await expect(staff.call(`${SERVICE}/StartAudit`, { id: draft.id })).rejects.toThrow(/已退出项目/);
});

test('a terminated project counts what happened before its end, and its mistakes can be voided', async () => {
  const projectId = await newProject(byStaff, 'Internal');
  const { id, mappingId } = await join(projectId);
  const service = await submitted(staff, SERVICE, visit(projectId, id));
  const beneficiaryId = (await join(await newProject(byStaff, 'Internal'))).id;
  const ahead = await submitted(staff, MAPPING, { projectId, beneficiaryId, joinDate: '2026-07-01' });
  await terminate(projectId);
  await service.decide(officer, 'Pass');
  await expect(ahead.decide(officer, 'Pass')).rejects.toThrow(/^409 .*已于 2026-06-01 结束.*加入日期在这之后/);
  await ahead.decide(officer, 'Reject');
  expect(await reachOf(projectId)).toMatchObject({ beneficiaryCount: 1, serviceCount: 1 });
  await voidOf(SERVICE, service.id);
  await voidOf(MAPPING, mappingId);
  expect(await reachOf(projectId)).toMatchObject({ beneficiaryCount: 0, serviceCount: 0 });
});

test("a closed project's figures stand until it is reopened", async () => {
  const projectId = await newProject(cast, 'External');
  const [served, unserved] = [await join(projectId), await join(projectId)];
  const service = await submitted(staff, SERVICE, visit(projectId, served.id));
  await service.decide(officer, 'Pass');
  await approved(cast, ...input('summary', projectId));
  await approved(byOfficer, ...input('close', projectId));
  await expect(voidOf(SERVICE, service.id)).rejects.toThrow(/^409 .*请先重开项目/);
  await expect(voidOf(MAPPING, unserved.mappingId)).rejects.toThrow(/^409 .*请先重开项目/);
  expect(await reachOf(projectId)).toMatchObject({ beneficiaryCount: 2, serviceCount: 1 });

  await secretary.call('Project/Reopen', { projectId, reason: '更正人数' });
  await voidOf(MAPPING, unserved.mappingId);
  expect(await reachOf(projectId)).toMatchObject({ beneficiaryCount: 1, serviceCount: 1 });
  expect(await problemsIn(foundation.tenantId)).toEqual([]);
});
