import { expect, test, vi } from 'vitest';
import { beneficiaryType } from '@/server/people/beneficiaries';
import { enrolmentType } from '@/server/people/enrolments';
import { serviceRecordType } from '@/server/people/service-records';
import { verifySeals } from '@/server/platform/approval/verify';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { child, enrolled, idNumber, MAPPING, pass, SERVICE, serviceTypeOf } from '../support/children';
import { file, PLATFORM } from '../support/foundation';
import { attempt, readOperations } from '../support/operations';
import { projectCast } from '../support/project-cast';
import { newProject } from '../support/projects';
import { logLines, runtime } from '../support/server';
import { tablesOfTenantHolding } from '../support/tables';

const { foundation, unitId, officer, secretary, staff, partner, byStaff } = await projectCast();
const projectId = await newProject(byStaff, 'Internal', { startDate: '2020-04-01', endDate: '2020-11-30', year: 2020 });
const serviceType = await serviceTypeOf(staff);
const scan = async (name: string, content: string) =>
  (await staff.upload('Attachment/UploadToTemp', { [name]: content })).items[0].id;

const tablesHolding = (text: string) => tablesOfTenantHolding(foundation.tenantId, text);

test('an ID number reaches no reply to someone without the permission, no log and no table', async () => {
  const idCardNo = idNumber(4321);
  const { id, mappingId } = await enrolled(
    staff,
    officer,
    projectId,
    child({ idCardNo, attachmentIds: [await scan(`${idCardNo}.txt`, '影像')] }),
  );
  await officer.call(`${MAPPING}/BatchDistributionOrg`, { ids: [mappingId], organizationUnitId: unitId });
  const { ids } = await partner.call(`${SERVICE}/CreateMany`, {
    projectId,
    beneficiaryIds: [id],
    serviceType,
    serviceDate: '2020-06-01',
    content: '探访',
  });
  expect(await officer.call('Beneficiary/Reveal', { id, field: 'idCardNo' })).toBe(idCardNo);

  const replies: string[] = [];
  const own: Record<string, string> = { Beneficiary: id, [MAPPING]: mappingId, [SERVICE]: ids[0] };
  const readings = (await readOperations()).filter(
    ({ method, path, service }) =>
      (method === 'GET' && /^(Beneficiary|ProjectBen|Audit|Attach|Search|Notice|Access)/.test(service)) ||
      (service in own && /Export|Reveal|CheckExist|Query/.test(path)),
  );
  for (const who of [staff, partner]) {
    for (const operation of readings) {
      const target = own[operation.service] ?? id;
      const input = {
        id: target,
        audit: target,
        beneficiaryId: id,
        projectId,
        hostType: 'Beneficiary',
        hostId: id,
        field: 'idCardNo',
        ...(operation.method === 'POST' && { idCardNo }),
      };
      replies.push((await attempt(who, operation, input)).text);
    }
    for (const wrong of [
      { idCardNo },
      { idCardNo, sex: 'Female' },
      { idCardNo: `${idCardNo}9` },
      { birthDate: idCardNo },
      { remark: idCardNo },
    ])
      replies.push(await (await who.send('Beneficiary/Create', child(wrong))).text());
    const misplaced = `姓名,身份证号,性别,学籍号\n甲,${idCardNo},${idCardNo},G${idCardNo}`;
    replies.push(JSON.stringify(await who.upload(`${MAPPING}/Import`, { 'a.csv': misplaced }, { projectId })));
    await who.call('FormCache/SetCache', { formType: 'Beneficiary', data: { idCardNo } });
  }
  expect(replies.filter((text) => text.includes('杨小禾')).length).toBeGreaterThan(10);
  // Not even its last digits, which the birth date and the region would complete.
  expect(
    replies.filter((text) => text.includes(idCardNo.slice(0, 17)) || text.includes(`*${idCardNo.slice(-4)}`)),
  ).toEqual([]);
  expect(logLines.filter((line) => line.includes(idCardNo))).toEqual([]);
  expect(await tablesHolding(idCardNo)).toEqual([]);
}, 180_000);

test('revealing, opening a scan and exporting each need their permission, and are logged', async () => {
  const fileId = await scan('身份证.txt', '影像');
  const { id, code } = await enrolled(
    staff,
    officer,
    projectId,
    child({ payeeBankAccount: '6222000011112222', attachmentIds: [fileId] }),
  );
  const colleague = (await foundation.hire('colleague', ['员工'])).with(PLATFORM);
  const looks = (who: Client) => [
    () => who.call('Beneficiary/Reveal', { id, field: 'payeeBankAccount' }),
    () => who.download('Attachment/Download', { id: fileId }),
    () => who.download('Beneficiary/Export', { code }),
  ];
  for (const look of looks(colleague)) await expect(look()).rejects.toThrow(/^403/);
  expect(await colleague.call('Beneficiary/Get', { id })).toMatchObject({
    payeeBankAccount: '****2222',
    attachments: [{ guard: 'Closed' }],
  });
  for (const look of looks(officer)) await look();

  const { items } = await secretary.call('AccessLog/GetAll', { maxResultCount: 3, hostLabel: '受益人' });
  expect(items.toReversed()).toMatchObject([
    { userName: '测officer', kind: 'Reveal', hostCode: code, detail: '银行账号' },
    { userName: '测officer', kind: 'OpenFile', hostCode: code },
    { userName: '测officer', kind: 'Export', detail: '1 条' },
  ]);
  await expect(officer.call('AccessLog/GetAll')).rejects.toThrow(/^403/);
});

test("a project's files, which are zipped with no log, leave out those about people", async () => {
  const { id } = await enrolled(staff, officer, projectId);
  const attachmentIds = [await scan('签收单.txt', '签收')];
  await staff.call(`${SERVICE}/Create`, { projectId, beneficiaryId: id, serviceDate: '2020-06-01', attachmentIds });
  await staff.upload(
    'Attachment/UploadAttachment',
    { '方案.txt': '方案' },
    { hostType: 'InternalProject', hostId: projectId },
  );
  const zip = String(
    await officer.download('InternalProjectPhase/BatchDownloadProjectPhasesAttachment', { projectId }),
  );
  expect([zip.includes('方案.txt'), zip.includes('签收单.txt')]).toEqual([true, false]);
});

test('erasure leaves nothing of the person, and leaves totals and seals as they were', async () => {
  const MARK = '独此一人';
  const person = child({
    realName: `${MARK}甲`,
    guardianName: `${MARK}母`,
    consentBy: `${MARK}母`,
    hardship: MARK,
    address: MARK,
  });
  const filed = await file(staff, 'Beneficiary', {
    ...person,
    realName: `${MARK}错字`,
    attachmentIds: [await scan(`${MARK}.txt`, MARK)],
  });
  const { id } = filed;
  await filed.submit();
  await filed.decide(officer, 'Back', { opinion: `${MARK}的名字有误` });
  await filed.update({ realName: person.realName });
  await filed.resubmit();
  await filed.decide(officer, 'Pass');
  const classmate = await staff.call('Beneficiary/Create', child());
  const beneficiaryIds = [id, classmate.id];
  const places = await staff.call(`${MAPPING}/AddExisting`, {
    projectId,
    beneficiaryIds,
    reason: '困难',
    joinDate: '2020-04-02',
  });
  await staff.call(`${MAPPING}/StartBatchAudit`, places);
  await pass(officer, 'Beneficiary', classmate.id);
  const { taskId } = await officer.call(`${MAPPING}/GetStatus`, { audit: places.ids[0] });
  await officer.call(`${MAPPING}/Audit`, {
    id: places.ids[0],
    taskId,
    action: 'Pass',
    opinion: `${person.realName}优先`,
  });
  const stipend = { projectId, serviceType, serviceDate: '2020-06-01', money: 3500, content: '助学金' };
  const services = await staff.call(`${SERVICE}/CreateMany`, {
    ...stipend,
    beneficiaryIds,
    attachmentIds: [await scan('签收单.txt', '签收')],
  });
  await staff.call(`${SERVICE}/Update`, { id: services.ids[0], version: 1, remark: `${MARK}母代领` });
  await staff.call(`${SERVICE}/StartBatchAudit`, services);
  await expect(secretary.call('Beneficiary/Erase', await filed.get())).rejects.toThrow(/^409 FW-.*还在审批中/);
  await pass(officer, SERVICE, services.ids[0]);
  const dropped = await staff.call(`${SERVICE}/Create`, { ...stipend, beneficiaryId: id, content: MARK });
  await staff.call(`${SERVICE}/Delete`, { id: dropped.id });

  const totals = async () => [
    await officer.call(`${MAPPING}/GetReach`, { projectId }),
    await officer.call(`${SERVICE}/GetSummary`, { projectId }),
  ];
  const [before, { code, attachments }, { seal }] = [await totals(), await filed.get(), await filed.status()];
  const encrypted = runtime.vault.encryptField(foundation.tenantId, person.idCardNo);
  expect(await tablesHolding(MARK)).toEqual(
    expect.arrayContaining(['history', 'audit_revisions', 'audit_runs', 'audit_opinions', 'notices', 'attachments']),
  );
  await expect(officer.call('Beneficiary/Erase', { id, code })).rejects.toThrow(/^403/);
  await expect(secretary.call('Beneficiary/Erase', { id, code: classmate.code })).rejects.toThrow(/^400 编号不符/);
  await secretary.call('Beneficiary/Erase', { id, code });

  for (const trace of [MARK, 'duciyiren', encrypted]) expect(await tablesHolding(trace)).toEqual([]);
  const key = { tenantId: foundation.tenantId, id: attachments[0].id };
  await vi.waitUntil(async () => !(await runtime.files.read(key))?.destroy(), { timeout: 30_000, interval: 200 });
  expect(await filed.get()).toMatchObject({
    realName: '已匿名',
    birthDate: null,
    guardianPhone: null,
    attachments: [],
    isApproved: true,
  });
  expect(await totals()).toEqual(before);
  const listed = async (filter: object) =>
    (await officer.call(`${MAPPING}/GetAll`, { projectId, ...filter })).totalCount;
  const reached = before[0].beneficiaryCount;
  expect([await listed({ isReached: true }), await listed({ isServable: true })]).toEqual([reached, reached - 1]);
  expect((await filed.status()).seal).toEqual(seal);
  for (const type of [beneficiaryType, enrolmentType, serviceRecordType])
    expect((await verifySeals(type, (work) => inTenant(runtime, foundation.tenantId, work))).problems).toEqual([]);
  const [shared] = (await officer.call(`${SERVICE}/Get`, { id: services.ids[1] })).attachments;
  expect(String(await officer.download('Attachment/Download', { id: shared.id }))).toBe('签收');
  expect((await staff.call('Beneficiary/GetHistory', { id })).items.at(-1)).toMatchObject({
    kind: 'Erase',
    userName: '测secretary',
  });
  await expect(filed.update({ grade: '一年级' })).rejects.toThrow(/^409 .*已经抹除/);
  await expect(staff.call(`${SERVICE}/Create`, { ...stipend, beneficiaryId: id })).rejects.toThrow(/^409/);
});
