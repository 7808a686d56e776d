import { organizationUnit } from '@/domain/identity/organization-unit';
import { auditCallsOf } from '../approval/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { readMobile } from '../values/text';
import { projectSeries } from './series';

export const YEAR = f.integer('年度', { required: true, min: 1900, max: 2199 });
export const ORG_NAME = { orgName: f.text('机构名称') };

export const projectInvite = defineRecord({
  name: 'projectInvite',
  label: '项目邀请',
  service: 'ProjectInvite',
  permission: 'Pages.ProjectInvite',
  tenantWide: true,
  addressedTo: 'organizationUnitId',
  pickable: true,
  attachments: true,
  fields: {
    displayName: f.text('名称', { required: true }),
    isInternal: f.boolean('内部项目'),
    organizationUnitId: f.ref('受邀机构', organizationUnit, { required: true }),
    projectSeriesId: f.ref('系列', projectSeries, { required: true }),
    year: YEAR,
    deadline: f.date('截止日期', { required: true }),
    maxMoney: f.money('资助上限', { positive: true }),
    content: f.longText('要求'),
  },
  title: 'displayName',
  filters: { displayName: 'contains', isInternal: 'equals', year: 'equals', projectSeriesId: 'equals' },
  customFilters: ORG_NAME,
});

export const intention = defineRecord({
  name: 'intention',
  label: '项目意向书',
  service: 'ExternalProjectIntention',
  permission: 'Pages.LetterOfIntent',
  addressedTo: 'organizationUnitId',
  fields: {
    displayName: f.text('项目名称', { required: true }),
    projectInviteId: f.ref('项目邀请', projectInvite),
    organizationUnitId: f.ref('申请机构', organizationUnit, { required: true }),
    projectSeriesId: f.ref('系列', projectSeries, { required: true }),
    year: YEAR,
    startDate: f.date('开始日期', { required: true }),
    endDate: f.date('结束日期', { required: true }),
    applyMoney: f.money('申请金额', { required: true, positive: true }),
    background: f.longText('背景', { required: true }),
    goal: f.longText('目标', { required: true }),
    targetGroup: f.longText('受益群体', { required: true }),
    contactName: f.text('联系人', { required: true }),
    contactMobilePhone: f.text('联系手机', { required: true, identifier: true, format: readMobile }),
    /** The call whose decision made it. Its amount is then the award, which its proposal may not exceed. */
    awardedIn: f.text('中选的征集', { computed: true }),
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'displayName',
  amount: 'applyMoney',
  filters: { displayName: 'contains', year: 'equals', projectSeriesId: 'equals', projectInviteId: 'equals' },
  customFilters: ORG_NAME,
  approval: {
    matterType: 'ExternalProjectIntention',
    codePrefix: 'YX',
    drafts: 'author',
    defaultFlow: ['项目官员'],
    summary: ['organizationUnitId', 'projectSeriesId'],
  },
});

const { startAudit } = auditCallsOf(intention);

/** Every submission is validated in full, so this is StartAudit under a second name. */
export const startAuditWithValidData = { ...startAudit, path: `${startAudit.path}WithValidData` };
