import { afterEach, describe, expect, test } from 'vitest';
import { child, enrolled, idNumber, MAPPING, pass, SERVICE, serviceTypeOf } from '../support/children';
import { submitted } from '../support/foundation';
import { projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { clock } from '../support/server';

const { foundation, unitId, otherUnitId, officer, secretary, staff, partner, rival, cast, byStaff } =
  await projectCast();
const PAST = { startDate: '2020-04-01', endDate: '2020-11-30', year: 2020 };
const newInternal = () => newProject(byStaff, 'Internal', PAST);
const serviceType = await serviceTypeOf(staff);
const service = (projectId: string, beneficiaryIds: string[], more = {}) => ({
  projectId,
  beneficiaryIds,
  serviceType,
  serviceDate: '2020-06-01',
  content: '探访',
  ...more,
});
const school = (realName: string) => ({
  beneficiaryType: 'School',
  schoolName: realName,
  schoolType: 'Primary',
  regionName: '贵州省雷山县',
  contactName: '龙老师',
  contactPhone: '0855-0000000',
});
const assign = async (ids: string[], organizationUnitId: number | null) =>
  (await officer.call(`${MAPPING}/BatchDistributionOrg`, { ids, organizationUnitId })).items.map(
    ({ error }: any) => error,
  );
afterEach(() => void (clock.time = null));

async function served(who: Client, input: object) {
  const { ids } = await who.call(`${SERVICE}/CreateMany`, input);
  await who.call(`${SERVICE}/StartBatchAudit`, { ids });
  await pass(officer, SERVICE, ids[0]);
  return ids as string[];
}

describe('a person', () => {
  test('has the ID number checked, and birth date and sex read from it', async () => {
    const adult = { realName: '王 芳', idCardNo: '１１010519491231002x' };
    expect(await staff.call('Beneficiary/Create', adult)).toMatchObject({
      realName: '王芳',
      idCardNo: '********',
      birthDate: '1949-12-31',
      sex: 'Female',
    });
    for (const [more, message] of [
      [{ idCardNo: '11010519491231002X' }, /^409 证件号已用于受益人 SY-/],
      [{ idCardNo: '110105194912310021' }, /^400 .*校验位/],
      [{ idCardNo: '110105491231002' }, /^400 .*15 位/],
      [{ idCardNo: idNumber(1, '20150230') }, /^400 .*出生日期不存在/],
      [{ idCardNo: idNumber(901), sex: 'Female' }, /^400 性别与证件号不符/],
      [{ hardship: `父亲 ${idNumber(903)}` }, /^400 困难情况不加密/],
      [{ consentDate: '2099-01-01' }, /^400 同意日期不能晚于今天/],
    ] as const)
      await expect(staff.call('Beneficiary/Create', child(more))).rejects.toThrow(message);
  });

  test('under 14 needs a guardian to consent, at submission and ever after', async () => {
    const submit = (more: object) => submitted(staff, 'Beneficiary', child(more));
    await expect(submit({ guardianName: null })).rejects.toThrow(/^400 未满 14 周岁，监护人不能为空/);
    await expect(submit({ consentBy: '班主任' })).rejects.toThrow(/同意人必须是监护人/);
    await expect(submit({ consentDate: null })).rejects.toThrow(/同意日期不能为空/);
    const alone = { guardianName: null, guardianPhone: null, consentBy: '本人' };
    await expect(submit({ ...alone, idCardNo: idNumber(905, '20060403') })).rejects.toThrow(/未满 14 周岁/);
    await submit({ ...alone, idCardNo: idNumber(907, '20060402') });

    const filed = await submit({});
    await filed.decide(officer, 'Pass');
    await expect(filed.update({ guardianPhone: null })).rejects.toThrow(/监护人电话不能为空/);
    await filed.update({ grade: '五年级' });
    clock.time = new Date('2035-03-12T08:00:00+08:00');
    expect(await filed.get()).toMatchObject({ age: 20, grade: '五年级' });
    expect((await filed.status()).seal.problem).toBeNull();
  });

  test('is found by age from the birthday on, in both lists', async () => {
    const projectId = await newInternal();
    const { code } = await enrolled(staff, officer, projectId);
    const found = async (day: string, query: object) => {
      clock.time = new Date(`${day}T00:30:00+08:00`);
      const people = await staff.call('Beneficiary/GetAll', { code, ...query });
      const places = await staff.call(`${MAPPING}/GetAll`, { ProjectId: projectId, ProvinceId: '52', ...query });
      return [people.totalCount, places.totalCount];
    };
    expect(await found('2025-03-11', { minAge: 10 })).toEqual([0, 0]);
    expect(await found('2025-03-12', { minAge: 10, maxAge: 10 })).toEqual([1, 1]);
    expect(await found('2026-03-11', { maxAge: 10 })).toEqual([1, 1]);
    expect(await found('2026-03-12', { maxAge: 10 })).toEqual([0, 0]);
  });

  test('CheckExist names the match to staff, and tells a partner only that there is one', async () => {
    const person = child();
    const { id, code } = await staff.call('Beneficiary/Create', person);
    const check = async (who: Client, input: object) =>
      (await (await who.send('Beneficiary/CheckExist', input, undefined, 'POST')).json()).result;
    const { idCardNo, realName } = person;
    expect(await check(officer, { idCardNo })).toEqual({ exists: true, match: { id, code, realName } });
    expect(await check(partner, { idCardNo })).toEqual({ exists: true, match: null });
    expect(await check(officer, { idCardNo, id })).toEqual({ exists: false, match: null });
    await expect(partner.call('Beneficiary/Create', child({ idCardNo }))).rejects.toThrow(
      '409 证件号已用于另一条受益人记录',
    );
  });
});

describe('enrolment and service', () => {
  test('a partner reaches a person only while they are assigned to it', async () => {
    const projectId = await newInternal();
    const { id, mappingId } = await enrolled(staff, officer, projectId);
    const reads = async (who: Client) => (await who.send('Beneficiary/Get', { id })).status;
    expect(await reads(partner)).toBe(404);
    await expect(
      partner.call(`${MAPPING}/BatchDistributionOrg`, { ids: [mappingId], organizationUnitId: unitId }),
    ).rejects.toThrow(/^403/);
    expect(await assign([mappingId], unitId)).toEqual([null]);
    expect([await reads(partner), await reads(rival)]).toEqual([200, 404]);
    const { version } = await partner.call('Beneficiary/Get', { id });
    await expect(partner.call('Beneficiary/Update', { id, version, grade: '改' })).rejects.toThrow(/^403/);
    await expect(rival.call(`${SERVICE}/CreateMany`, service(projectId, [id]))).rejects.toThrow(
      /^400 所选的项目不存在/,
    );
    const ownProject = await newProject(cast, 'External');
    await expect(partner.call(`${MAPPING}/Create`, { projectId: ownProject, beneficiaryId: id })).rejects.toThrow(
      /^400 所选的受益人不存在/,
    );
    await served(partner, service(projectId, [id]));

    expect(await assign([mappingId], otherUnitId)).toEqual([null]);
    expect([await reads(partner), await reads(rival)]).toEqual([404, 200]);
    expect((await rival.call(`${SERVICE}/GetBeneficiaryRecordList`, { beneficiaryId: id })).items).toEqual([]);
    await expect(partner.call(`${SERVICE}/CreateMany`, service(projectId, [id]))).rejects.toThrow(/没有分配给贵机构/);
    await officer.call('Project/UpdateMapping', { projectId, organizationUnitIds: [] });
    expect(await reads(rival)).toBe(404);
    expect((await officer.call(`${MAPPING}/GetStatus`, { audit: mappingId })).seal.problem).toBeNull();
  });

  test('a service needs an approved enrolment and a date inside the project, for everyone or no one', async () => {
    const projectId = await newInternal();
    const ready = await enrolled(staff, officer, projectId);
    const waiting = await staff.call('Beneficiary/Create', child());
    await staff.call(`${MAPPING}/AddExisting`, { projectId, beneficiaryIds: [waiting.id] });
    await expect(staff.call(`${MAPPING}/AddExisting`, { projectId, beneficiaryIds: [waiting.id] })).rejects.toThrow(
      /^409 .*已经在项目/,
    );
    const create = (ids: string[], more = {}) => staff.call(`${SERVICE}/CreateMany`, service(projectId, ids, more));
    await expect(create([ready.id, waiting.id])).rejects.toThrow(`409 ${waiting.realName}的档案或入选还没有通过审批`);
    await expect(create([ready.id], { serviceDate: '2020-12-01' })).rejects.toThrow(/^400 .*起止日期内/);
    await expect(create([ready.id], { serviceDate: '2020-04-01' })).rejects.toThrow(/^409 .*还没有加入项目/);
    await expect(create([ready.id], { organizationUnitId: otherUnitId })).rejects.toThrow(
      /^400 .*没有分配给所选的机构/,
    );
    const rent = await foundation.admin.call('CapitalExpenseRecordAppservice/Create', { payeeName: '房东' });
    await expect(create([ready.id], { expenseRecordId: rent.id })).rejects.toThrow(/^400 请选择这个项目已通过的支出/);
    const place = await staff.call(`${MAPPING}/Get`, { id: ready.mappingId });
    expect(place.isCreateServiceRecord).toBe(false);
    await staff.call(`${MAPPING}/Update`, { ...place, exitDate: '2020-06-01' });
    await expect(create([ready.id], { serviceDate: '2020-06-02' })).rejects.toThrow(/^409 .*已退出项目/);
    expect((await staff.call(`${SERVICE}/GetAll`, { projectId })).totalCount).toBe(0);

    await served(staff, service(projectId, [ready.id]));
    const rejoin = async (joinDate: string) =>
      staff.call(`${MAPPING}/Update`, {
        ...(await staff.call(`${MAPPING}/Get`, { id: place.id })),
        joinDate,
        exitDate: null,
      });
    await expect(rejoin('2020-06-02')).rejects.toThrow(/^400 2020-06-01 已有服务记录/);
    await expect(rejoin('2020-04-01')).resolves.toMatchObject({ joinDate: '2020-04-01' });
    expect((await staff.call(`${MAPPING}/GetAll`, { projectId, IsCreateServiceRecord: true })).items).toMatchObject([
      { id: ready.mappingId, isCreateServiceRecord: true },
    ]);
    await expect(secretary.call(`${MAPPING}/Void`, { id: ready.mappingId, opinion: '错' })).rejects.toThrow(
      /^409 .*已有服务记录/,
    );
    await expect(secretary.call('Beneficiary/Void', { id: ready.id, opinion: '错' })).rejects.toThrow(
      /^409 .*还在项目中/,
    );
  });

  test('results and dashboards count people, schools and services apart', async () => {
    const year = { startDate: '2017-01-01', endDate: '2017-12-31', year: 2017 };
    const [first, second] = [await newProject(byStaff, 'Internal', year), await newProject(byStaff, 'Internal', year)];
    const joinDate = '2017-02-01';
    const join = (who?: object) => enrolled(staff, officer, first, who, joinDate);
    const [a, b] = [await join(), await join()];
    const hall = await join(school('山坳小学'));
    const again = await submitted(staff, MAPPING, { projectId: second, beneficiaryId: a.id, joinDate });
    await again.decide(officer, 'Pass');
    const day = { serviceDate: '2017-06-01' };
    const [receipt] = (await staff.upload('Attachment/UploadToTemp', { '签收单.txt': '已签收' })).items;
    const ids = await served(staff, service(first, [a.id, b.id], { ...day, money: 3500, attachmentIds: [receipt.id] }));
    await served(staff, service(first, [a.id], day));
    await expect(served(staff, service(first, [hall.id], day))).rejects.toThrow(/受益人次不能为空/);
    await served(staff, service(first, [hall.id], { ...day, personCount: 40 }));

    const [copy] = (await officer.call(`${SERVICE}/Get`, { id: ids[1] })).attachments;
    expect(String(await officer.download('Attachment/Download', { id: copy.id }))).toBe('已签收');
    const figures = { beneficiaryCount: 2, schoolCount: 1, serviceCount: 43 };
    expect(await officer.call('ProjectResult/Create', { projectId: first })).toMatchObject(figures);
    expect(await officer.call('InternalProjectReport/GetMacroscopic', { year: 2017 })).toMatchObject(figures);
    expect((await officer.call('InternalProjectReport/GetMicrocosmics', { year: 2017 })).items).toMatchObject([
      { beneficiaryCount: 1, schoolCount: 0, serviceCount: 0 },
      figures,
    ]);
    expect((await officer.call(`${SERVICE}/GetAll`, { schoolName: '山坳', isApproved: true })).items).toMatchObject([
      { serviceRecordType: 'School', personCount: 40 },
    ]);
    expect((await officer.call(`${SERVICE}/GetSummary`, { projectId: first })).totalMoney).toBe(7000);
    expect(await foundation.admin.call(`${MAPPING}/GetReach`, { projectId: first })).toEqual(figures);
  });
});
