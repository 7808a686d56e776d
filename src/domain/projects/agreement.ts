import { z } from 'zod';
import { attachmentInfo, type AttachmentInfo } from '@/domain/files/attachments';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { defineSettings } from '../services/settings';
import { appCall, download, fileCall, noInput } from '../wire/call';
import { enumOf, listOf, pageOf, uuid } from '../wire/params';
import { dtoOf, given, ofProject, reason } from './calls';
import { projectChange } from './change';
import { projectTypes } from './enums';
import { BY_NAMES, FILED, REMARK } from './filing';

export const agreementKinds = { Main: '资助协议', Addendum: '补充协议' } as const;
export type AgreementKind = keyof typeof agreementKinds;

/** What a text was filled from. */
const basis = z.object({
  /** Of the template and every value, so that a save which changes neither keeps its file. */
  digest: z.string(),
  /** By their labels: what must still be so when it is approved. */
  terms: z.record(z.string(), z.string()),
  /** The approved changes that the text has taken in. */
  changeIds: z.array(z.string()),
});
export type AgreementBasis = z.output<typeof basis>;

const FILES = {
  computed: true,
  describe: (files: unknown) => (files as AttachmentInfo[]).map(({ fileName }) => fileName).join('、'),
} as const;

/** Between the foundation and one partner on one project. Its approval is the leave to put the seal on its file. */
export const projectAgreement = defineRecord({
  name: 'projectAgreement',
  label: '项目协议',
  service: 'ProjectAgreement',
  permission: 'Pages.ProjectAgreement',
  addressedTo: 'organizationUnitId',
  fields: {
    caption: FILED.caption,
    projectId: FILED.projectId,
    projectType: f.choice('项目类别', projectTypes, { computed: true, internal: true }),
    kind: f.choice('类型', agreementKinds, { computed: true, default: 'Main' }),
    changeId: f.ref('依据的变更', projectChange),
    organizationUnitId: f.ref('乙方', organizationUnit),
    /** A grant's is its budget. */
    totalMoney: f.money('协议金额', { positive: true, hint: '内部项目里由这家伙伴承担的部分' }),
    extraTerms: f.longText('其他约定', { maxLength: 5000, hint: '会写进协议' }),
    ...REMARK,
    texts: f.structured('协议文本', z.array(attachmentInfo), FILES),
    basis: f.structured('填写依据', basis, { computed: true, internal: true }),
    signedDate: f.date('签署日期', { computed: true, followUp: true }),
    scans: f.structured('签署件', z.array(attachmentInfo), { ...FILES, followUp: true }),
  },
  title: 'caption',
  filters: { projectId: 'equals', kind: 'equals', organizationUnitId: 'equals' },
  customFilters: { ...BY_NAMES, awaitsScan: f.boolean('待签署') },
  approval: {
    matterType: 'ProjectAgreement',
    label: '协议用印',
    codePrefix: 'YY',
    drafts: 'author',
    defaultFlow: ['秘书长'],
    summary: ['organizationUnitId', 'totalMoney'],
  },
});
export type ProjectAgreement = Dto<typeof projectAgreement>;

/** A foundation is set up with this on. One from before agreements has no setting, which is off. */
export const agreementRules = defineSettings({
  service: 'AgreementRules',
  label: '先签协议再付款',
  description: '从表格转入的在执行项目，以及已经给这家伙伴付过款的项目，不受限制。',
  permission: `${projectAgreement.permission}.Configure`,
  fields: { holdsFirstPayment: f.boolean('上传签署件之后，才能给伙伴付第一笔款') },
});

/** How far an agreement has come. `Missing` stands for one that is yet to be made. */
export const agreementSteps = {
  Missing: '待生成',
  Draft: '待提交用印',
  Reviewing: '用印审批中',
  Unsigned: '待签署',
  Signed: '已签署',
} as const;

const step = z.object({
  projectId: z.string(),
  projectName: z.string(),
  organizationUnitId: z.int(),
  partnerName: z.string(),
  kind: enumOf(agreementKinds),
  changeId: z.string().nullable(),
  changeName: z.string().nullable(),
  step: enumOf(agreementSteps),
  agreementId: z.string().nullable(),
  /** The partner's first payment waits for it. */
  holdsPayment: z.boolean(),
  /** For staff, while it waits to be signed: what has changed since it was filled. */
  outdated: z.array(z.string()),
});
export type AgreementStep = z.output<typeof step>;

export const MOST_SCANS = 30;
export const SCAN_EXTENSIONS = ['pdf', 'ofd', 'jpg', 'jpeg', 'png', 'webp', 'heic'];
export const MISSING_AGREEMENTS_PATH = '/project/agreements/missing';

const template = z.object({
  kind: enumOf(agreementKinds),
  fileName: z.string(),
  /** Null for the delivered sample. */
  uploadedAt: z.string().nullable(),
});
export type AgreementTemplate = z.output<typeof template>;

const [call, upload] = [appCall(projectAgreement.service), fileCall(projectAgreement.service)];
const ofKind = z.object({ kind: enumOf(agreementKinds) });

export const agreementCalls = {
  /** For each partner of a project: its agreement, and an addendum for each change since. */
  getSteps: call('GET', 'GetSteps', ofProject, listOf(step)),
  /** The grants whose first payment waits for an agreement that nobody has submitted. */
  getMissing: call('GET', 'GetMissing', noInput, pageOf(step)),
  /** Attaches the signed copy, in place of any earlier one. */
  sign: call(
    'POST',
    'Sign',
    given<{ id: string; signedDate?: string | null; attachmentIds: string[] }>(
      { signedDate: f.date('签署日期') },
      { id: uuid, attachmentIds: z.array(uuid).max(MOST_SCANS, `签署件最多 ${MOST_SCANS} 个文件`).default([]) },
    ),
    dtoOf(projectAgreement),
  ),
  removeScans: call('POST', 'RemoveScans', z.object({ id: uuid, reason }), dtoOf(projectAgreement)),
  getTemplates: call('GET', 'GetTemplates', noInput, listOf(template)),
  downloadTemplate: call('GET', 'DownloadTemplate', ofKind, download),
  uploadTemplate: upload('POST', 'UploadTemplate', ofKind, template),
  /** Goes back to the sample. */
  deleteTemplate: call('DELETE', 'DeleteTemplate', ofKind, template),
};
