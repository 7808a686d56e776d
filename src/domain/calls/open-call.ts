import { z } from 'zod';
import { blankForm } from '../forms/answers';
import { customForm } from '../forms/custom-form';
import { projectSeries } from '../projects/series';
import { YEAR } from '../projects/intention';
import { byId, callsOf, typed } from '../records/calls';
import { defineRecord, type Dto } from '../records/declaration';
import { f, type Fields } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { argumentsShape } from '../records/schemas';
import { appCall, download } from '../wire/call';
import { byUuid } from '../wire/params';

export const callStatuses = {
  Draft: '草稿',
  Open: '征集中',
  Screening: '初审中',
  Scoring: '评审中',
  Decided: '已出结果',
  Cancelled: '已取消',
} as const;
export type CallStatus = keyof typeof callStatuses;

export const MAX_CRITERIA = 12;
export const MAX_PAPERS = 20;

export const criterion = defineLines({
  name: 'callCriterion',
  label: '评分项',
  of: 'openCall',
  fields: {
    name: f.text('评分项', { required: true, maxLength: 50 }),
    weight: f.integer('权重（%）', { required: true, min: 1, max: 100 }),
    hint: f.text('评分说明'),
  },
  title: 'name',
});

export const paper = defineLines({
  name: 'callPaper',
  label: '申请材料',
  of: 'openCall',
  fields: {
    name: f.text('材料名称', { required: true, maxLength: 50 }),
    isForExperts: f.boolean('给专家看'),
  },
  title: 'name',
});

export const openCall = defineRecord({
  name: 'openCall',
  label: '征集',
  service: 'OpenCall',
  permission: 'Pages.OpenCall',
  tenantWide: true,
  pickable: 'own',
  attachments: true,
  fields: {
    displayName: f.text('名称', { required: true, maxLength: 100 }),
    projectSeriesId: f.ref('系列', projectSeries, { required: true }),
    year: YEAR,
    potMoney: f.money('资助总额', { required: true, positive: true }),
    maxMoney: f.money('单项上限', { required: true, positive: true }),
    startTime: f.instant('开始时间', { hint: '不填则发布后立即接受申请' }),
    deadline: f.instant('截止时间', { required: true, hint: '北京时间' }),
    resultDate: f.date('预计公布日期'),
    content: f.longText('征集说明', { required: true, hint: '资助方向、申请条件和咨询方式。任何人都能看到' }),
    formId: f.ref('附加问题', customForm, { among: 'OpenCall', hint: '在“自定义表单”里设计，用途选“公开征集”' }),
    papers: linesField('必交材料', paper),
    criteria: linesField('评分标准', criterion, { required: true }),
    expertCount: f.integer('每份几位专家', { default: 3, min: 1, max: 9 }),
    dropsExtremes: f.boolean('去掉最高分和最低分', { hint: '有三个或更多分数时才去掉' }),
    hidesNames: f.boolean('对专家隐去申请方名称'),
    keepDays: f.integer('落选资料保留天数', {
      default: 90,
      min: 7,
      max: 1095,
      hint: '出结果后过这么多天，抹除落选机构的联系方式和文件',
    }),
    status: f.choice('状态', callStatuses, { lifecycle: true, computed: true, default: 'Draft' }),
    /** The questions and papers as they were when it was published, so that every applicant answers the same. */
    form: f.structured('申请表', blankForm, { computed: true, internal: true }),
    endDate: f.date('结束日期', { computed: true }),
    cancelReason: f.longText('取消原因', { computed: true }),
    isResultPublic: f.boolean('名单已公布', { computed: true }),
  },
  title: 'displayName',
  filters: { displayName: 'contains', status: 'equals', year: 'equals', projectSeriesId: 'equals' },
  customFilters: { isInHand: f.boolean('已截止，还没有结果') },
});
export type OpenCall = Dto<typeof openCall>;

export const reopenFields = { deadline: { ...openCall.fields.deadline, label: '新的截止时间' } };
export const cancelFields = {
  cancelReason: f.longText('取消原因', { required: true, maxLength: 500, hint: '会告诉申请方，并显示在公开页面上' }),
};

const call = appCall(openCall.service);
const [one, dto] = [byId(openCall), callsOf(openCall).get.output];
const taking = <F extends Fields>(fields: F) =>
  typed<{ id: string } & Record<keyof F, string>>(byUuid.extend(argumentsShape(fields)));

export const openCallCalls = {
  publish: call('POST', 'Publish', one, dto),
  close: call('POST', 'Close', one, dto),
  reopen: call('POST', 'Reopen', taking(reopenFields), dto),
  startScoring: call('POST', 'StartScoring', one, dto),
  cancel: call('POST', 'Cancel', taking(cancelFields), dto),
  setResultPublic: call('POST', 'SetResultPublic', byUuid.extend({ isPublic: z.boolean() }), dto),
  /** Its public address, and how many applications are in each state. Drafts are only counted. */
  getProgress: call('GET', 'GetProgress', one, z.object({ link: z.string(), counts: z.record(z.string(), z.int()) })),
  getQrCode: call('GET', 'GetQrCode', one, download),
};
