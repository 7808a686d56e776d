import { organizationUnit } from '@/domain/identity/organization-unit';
import { user } from '@/domain/identity/user';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { conclusions, diligenceKinds } from './enums';
import { BY_NAMES, BY_OFFICER, FILED, REMARK } from './filing';
import { project } from './project';

export const interviewee = defineLines({
  name: 'interviewee',
  label: '访谈对象',
  of: 'dueDiligence',
  fields: {
    name: f.text('姓名', { required: true, maxLength: 50 }),
    title: f.text('职务', { maxLength: 50 }),
    phone: f.text('电话', { identifier: true, maxLength: 30 }),
  },
  title: 'name',
});

export const dueDiligence = defineRecord({
  name: 'dueDiligence',
  label: '尽职调查',
  service: 'ExternalDueDiligenceRecord',
  permission: 'Pages.DueDiligenceRecord',
  fields: {
    caption: FILED.caption,
    dueDiligenceTypeId: f.choice('类型', diligenceKinds, { required: true, default: 'OrganizationInvestigation' }),
    organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
    projectId: f.ref('项目', project, { hint: '立项之前可以不选' }),
    startDate: f.date('开始日期', { required: true }),
    endDate: f.date('结束日期', { required: true }),
    place: f.text('地点', { required: true }),
    members: f.text('调查人员', { required: true }),
    visitObjectJson: linesField('访谈对象', interviewee),
    orgInfo: f.longText('机构情况', { required: true }),
    projectInfo: f.longText('项目情况'),
    omnibusOpinion: f.longText('综合意见', { required: true }),
    conclusion: f.choice('结论', conclusions, { required: true }),
    supplement: f.longText('补充调查', { computed: true, followUp: true }),
    ...REMARK,
  },
  title: 'caption',
  filters: {
    dueDiligenceTypeId: 'equals',
    organizationUnitId: 'equals',
    projectId: 'equals',
    startDate: 'range',
    endDate: 'range',
    place: 'contains',
    members: 'contains',
    orgInfo: 'contains',
    projectInfo: 'contains',
    omnibusOpinion: 'contains',
    conclusion: 'equals',
  },
  customFilters: {
    projectName: BY_NAMES.projectName,
    organizationUnitName: BY_NAMES.orgName,
    visitObjectJson: f.text('访谈对象'),
  },
  approval: {
    matterType: 'DueDiligenceRecord',
    codePrefix: 'JD',
    drafts: 'author',
    defaultFlow: BY_OFFICER,
    summary: ['conclusion'],
  },
});

/** Tells a partner of a coming assessment or investigation. It is sent when it is saved. */
export const diligenceNotice = defineRecord({
  name: 'diligenceNotice',
  label: '尽调通知',
  service: 'NotifyRecord',
  permission: 'Pages.NotifyRecords',
  tenantWide: true,
  addressedTo: 'organizationUnitId',
  attachments: true,
  fields: {
    title: f.text('标题', { required: true }),
    notifyType: f.choice('类型', diligenceKinds, { required: true }),
    organizationUnitId: f.ref('机构', organizationUnit, { required: true }),
    projectId: f.ref('项目', project, { hint: '立项之前可以不选' }),
    /** The project's id, or where there is none, the organisation's. */
    hostId: f.text('对象', { internal: true }),
    receivers: f.refs('接收人', user, { hint: '不选则发给机构的全部成员' }),
    plannedDate: f.date('计划日期'),
    content: f.richText('内容', { required: true }),
    sendStatus: f.choice('发送状态', { Sent: '已发出', NoReceiver: '机构还没有成员' }, { computed: true }),
    readTime: f.instant('已读时间', { computed: true }),
  },
  title: 'title',
  filters: { title: 'contains', notifyType: 'equals', hostId: 'equals', organizationUnitId: 'equals' },
});
