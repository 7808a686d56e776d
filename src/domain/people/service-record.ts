import { z } from 'zod';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { project } from '@/domain/projects/project';
import { expense } from '../finance/expense';
import { inventoryOut } from '../office/inventory';
import { callsOf, typed } from '../records/calls';
import { defineRecord, type Dto, type Input } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { dictionaryField } from '../reference/dictionary';
import { appCall } from '../wire/call';
import { listOf, uuid } from '../wire/params';
import { beneficiary } from './beneficiary';
import { BENEFICIARY_NAME, beneficiaryIds, enrolment, madeIds } from './enrolment';
import { beneficiaryKinds } from './enums';

/** What is the same for everyone when a service is entered for many at once. */
export const serviceFields = {
  serviceDate: f.date('服务日期', { required: true, default: 'today' }),
  serviceType: dictionaryField('服务类型', 'ServiceType', { required: true }),
  content: f.longText('服务内容', { required: true }),
  quantity: f.decimal('数量', { min: 0 }),
  unit: f.text('单位', { maxLength: 10 }),
  money: f.money('资助金额', { positive: true, hint: '每一位得到的金额。只作记录，不另计支出' }),
  personCount: f.integer('受益人次', { min: 1, max: 1_000_000 }),
  expenseRecordId: f.ref('支出', expense, { followUp: true, byCode: true }),
  inventoryOutId: f.ref('出库单', inventoryOut, { followUp: true, byCode: true }),
  remark: f.longText('备注', { incidental: true }),
};

export const serviceRecord = defineRecord({
  name: 'serviceRecord',
  label: '服务记录',
  service: 'BeneficiaryServiceRecord',
  permission: 'Pages.ServiceRecord',
  holdsPersonalData: true,
  addressedTo: 'organizationUnitId',
  fields: {
    projectId: f.ref('项目', project, { required: true }),
    beneficiaryId: f.ref('受益人', beneficiary, { required: true, internal: true }),
    beneficiaryName: BENEFICIARY_NAME,
    serviceRecordType: f.choice('类别', beneficiaryKinds, { computed: true }),
    enrolmentId: f.ref('项目受益人', enrolment, { computed: true, internal: true }),
    organizationUnitId: f.ref('服务机构', organizationUnit, { hint: '不选则为分配给受益人的机构' }),
    ...serviceFields,
  },
  title: 'beneficiaryName',
  amount: 'money',
  filters: {
    beneficiaryName: 'contains',
    serviceRecordType: 'equals',
    projectId: 'equals',
    beneficiaryId: 'equals',
    organizationUnitId: 'equals',
    serviceDate: 'range',
    serviceType: 'equals',
  },
  customFilters: { projectName: f.text('项目名称'), schoolName: f.text('学校名称') },
  sorting: 'serviceDate desc',
  approval: {
    matterType: 'ServiceRecord',
    codePrefix: 'FW',
    drafts: 'author',
    defaultFlow: ['项目官员'],
    summary: ['projectId', 'serviceDate', 'serviceType'],
    batch: true,
  },
});
export type ServiceRecord = Dto<typeof serviceRecord>;

const call = appCall(serviceRecord.service);
const { organizationUnitId } = serviceRecord.fields;

export const serviceCalls = {
  getOfBeneficiary: call(
    'GET',
    'GetBeneficiaryRecordList',
    z.object({ beneficiaryId: uuid }),
    listOf(callsOf(serviceRecord).get.output),
  ),
  /** One draft for each beneficiary, or none if any is refused. */
  createMany: call(
    'POST',
    'CreateMany',
    typed<{ projectId: string; beneficiaryIds: string[] } & Input<typeof serviceRecord>>(
      z.object({
        projectId: uuid,
        beneficiaryIds,
        ...fieldsShape({ organizationUnitId, ...serviceFields }),
        attachmentIds: z.array(uuid).max(20).optional(),
      }),
    ),
    madeIds,
  ),
};
