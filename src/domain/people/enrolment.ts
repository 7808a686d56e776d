import { z } from 'zod';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { importOptions, importReport } from '../files/imports';
import { project } from '../projects/project';
import { reach } from '../projects/reach';
import { typed } from '../records/calls';
import { defineRecord, variantOf, type Declaration, type Dto, type Input } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, fileCall, noInput } from '../wire/call';
import { bulkOutcome, integerId, listOf, selectedVersions, uuid } from '../wire/params';
import { ageFilters, beneficiary, SCHOOL_FIELDS } from './beneficiary';
import { beneficiaryKinds, sexes } from './enums';

const person = beneficiary.fields;
const LOOKED_UP = { computed: true, virtual: true, unsigned: true } as const;

/** Copied from the beneficiary and kept in step with it. What is signed is the id. */
export const BENEFICIARY_NAME = f.text('受益人姓名', { computed: true, unsigned: true });

export const joiningFields = {
  joinDate: f.date('加入日期', { followUp: true, hint: '不填则为今天；项目已到期的，为项目开始日' }),
  reason: f.longText('入选理由'),
};

/** A beneficiary's place in a project, and who serves them there. */
export const enrolment = defineRecord({
  name: 'enrolment',
  label: '项目受益人',
  service: 'ProjectBeneficiaryMapping',
  permission: 'Pages.ProjectBeneficiary',
  holdsPersonalData: true,
  fields: {
    projectId: f.ref('项目', project, { required: true }),
    beneficiaryId: f.ref('受益人', beneficiary, { required: true, internal: true }),
    beneficiaryName: BENEFICIARY_NAME,
    beneficiaryType: f.choice('类别', beneficiaryKinds, { computed: true }),
    organizationUnitId: f.ref('服务机构', organizationUnit, { followUp: true }),
    ...joiningFields,
    exitDate: f.date('退出日期', { followUp: true }),
    remark: f.longText('备注', { incidental: true }),
    sex: f.choice('性别', sexes, LOOKED_UP),
    age: f.integer('年龄', LOOKED_UP),
    regionName: f.text('所在地区', LOOKED_UP),
    isCreateServiceRecord: f.boolean('已服务', LOOKED_UP),
    isServable: f.boolean('可以记录服务', { ...LOOKED_UP, internal: true }),
  },
  title: 'beneficiaryName',
  filters: {
    beneficiaryName: 'contains',
    projectId: 'equals',
    beneficiaryId: 'equals',
    beneficiaryType: 'equals',
    organizationUnitId: 'equals',
  },
  customFilters: {
    projectName: f.text('项目名称'),
    isCreateServiceRecord: f.boolean('已服务'),
    isServable: f.boolean('可以记录服务'),
    isReached: f.boolean('计入受益人数'),
    isAssigned: f.boolean('已分配机构'),
    ...ageFilters,
    sex: person.sex,
    nation: person.nation,
    provinceId: person.provinceId,
    cityId: person.cityId,
    areaId: person.areaId,
    townId: person.townId,
    isEnjoyTheSubsistenceAllowancePolicy: person.isEnjoyTheSubsistenceAllowancePolicy,
    isEnjoyOtherSalvation: person.isEnjoyOtherSalvation,
  },
  unique: [['projectId', 'beneficiaryId']],
  approval: {
    matterType: 'ProjectBebeficiaryMapping',
    codePrefix: 'RX',
    drafts: 'shared',
    defaultFlow: ['项目官员'],
    summary: ['projectId', 'joinDate'],
    batch: true,
  },
});
export type Enrolment = Dto<typeof enrolment>;

const hidden = Object.fromEntries([...SCHOOL_FIELDS, 'beneficiaryType'].map((name) => [name, { internal: true }]));

/** The columns of a list of people to enrol. Each row makes a person, unless they are known, and an enrolment. */
export const enrolmentSheet: Declaration = {
  ...enrolment,
  fields: { ...variantOf(beneficiary, hidden).fields, ...joiningFields },
  title: 'realName',
  filters: {},
  unique: [['idCardNo']],
  import: { needs: ['realName', 'idCardNo'], fills: ['regionName', 'consentDate', 'schoolId', 'joinDate'] },
};

export const MOST_AT_ONCE = 1000;
export const beneficiaryIds = z
  .array(uuid)
  .min(1, '请至少选择一位受益人')
  .max(MOST_AT_ONCE, `一次最多 ${MOST_AT_ONCE} 位`);
export const madeIds = z.object({ ids: z.array(z.string()) });

const call = appCall(enrolment.service);
const projectOption = z.object({ id: z.string(), displayName: z.string(), startDate: z.string(), endDate: z.string() });
const projectId = z.guid({ error: '请选择项目' });

export const enrolmentCalls = {
  /** The running projects that the caller may enrol in or serve: a partner's own, and those it is assigned to. */
  getProjects: call('GET', 'GetProjects', noInput, listOf(projectOption)),
  getReach: call('GET', 'GetReach', z.object({ projectId }), reach),
  addExisting: call(
    'POST',
    'AddExisting',
    typed<{ projectId: string; beneficiaryIds: string[] } & Input<typeof enrolment>>(
      z.object({ projectId, beneficiaryIds, ...fieldsShape(joiningFields) }),
    ),
    madeIds,
  ),
  assign: call(
    'POST',
    'BatchDistributionOrg',
    z.object({
      ids: z.array(uuid).min(1).max(MOST_AT_ONCE),
      versions: selectedVersions,
      organizationUnitId: integerId.nullable().describe('Null takes them back'),
    }),
    bulkOutcome,
  ),
  import: fileCall(enrolment.service)('POST', 'Import', importOptions.extend({ projectId }), importReport),
};
