import { z } from 'zod';
import { byId, callsOf } from '../records/calls';
import { defineRecord, type Dto } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, download, noInput } from '../wire/call';
import { enumOf, listOf, paging, uuid } from '../wire/params';
import { answersField, blankForm, formTypes, type FormType } from './answers';
import { question, type Question } from './question';

export const customForm = defineRecord({
  name: 'customForm',
  label: '自定义表单',
  service: 'CustomForm',
  permission: 'Pages.CustomForm',
  tenantWide: true,
  pickable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 50 }),
    formType: f.choice('用途', formTypes, { required: true, default: 'General' }),
    hostType: f.text('归属类型', { computed: true, internal: true }),
    /** One record of the host's type. Null for the form that serves all the others. */
    hostId: f.text('归属记录', { internal: true, maxLength: 64 }),
    description: f.longText('填写说明', { maxLength: 2000 }),
    fields: f.structured('问题', z.array(question).max(100, '最多 100 个问题'), {
      required: true,
      describe: (questions) => (questions as Question[]).map(({ label }) => label).join('、'),
    }),
    formVersion: f.integer('版本', { computed: true, default: 1 }),
    isActive: f.boolean('启用', { default: true }),
    isOpenToPartners: f.boolean('伙伴机构可以填写'),
  },
  title: 'name',
  filters: { name: 'contains', formType: 'equals', hostType: 'equals', hostId: 'equals', isActive: 'equals' },
});
export type CustomForm = Dto<typeof customForm>;

/** One filling-in of a form that has no host. */
export const formAnswer = defineRecord({
  name: 'formAnswer',
  label: '表单答卷',
  service: 'CustomFormAnswer',
  permission: 'Pages.FormAnswer',
  exportable: true,
  fields: {
    title: f.text('答卷名称', { required: true, hint: '用来在列表中认出这份答卷' }),
    answers: answersField('填写内容', 'General', true),
  },
  title: 'title',
});

/** Where the designer starts. */
export const defaultQuestions: Record<FormType, Question[]> = {
  General: [],
  OpenCall: [{ key: 'plan', label: '主要活动和时间安排', type: 'LongText', required: true }],
  Project: [{ key: 'story', label: '本期的一个受益人故事', type: 'Text' }],
  PartnerApply: [
    { key: 'staffCount', label: '全职员工人数', type: 'Number', required: true },
    { key: 'lastYearIncome', label: '上年度收入', type: 'Money' },
    {
      key: 'pastProjects',
      label: '近三年的主要项目',
      type: 'Lines',
      columns: [
        { key: 'name', label: '项目名称', type: 'Text', required: true },
        { key: 'funder', label: '资助方', type: 'Text' },
        { key: 'money', label: '金额', type: 'Money' },
      ],
    },
    { key: 'auditReport', label: '上年度审计报告', type: 'Files' },
  ],
};

const answerRow = z.object({
  id: z.string().describe("The host record's"),
  title: z.string(),
  creatorName: z.string(),
  time: z.string(),
  formVersion: z.int(),
  texts: z.record(z.string(), z.string()),
});
export type AnswerRow = z.output<typeof answerRow>;

const call = appCall(customForm.service);
const dto = callsOf(customForm).get.output;
const host = { hostType: enumOf(formTypes), hostId: z.string().max(64).optional() };
const answerQuery = z.object({ id: uuid, keyword: z.string().optional() });
const { skipCount, maxResultCount } = paging(1000);

export const formCalls = {
  copy: call('POST', 'Copy', byId(customForm), dto),
  copyExistForm: call('POST', 'CopyExistForm', z.object({ id: uuid, ...host }), dto),
  getCustomFormId: call('GET', 'GetCustomFormId', z.object(host), z.string().nullable()),
  getDefaultFields: call('GET', 'GetDefaultFields', z.object({ formType: enumOf(formTypes) }), listOf(question)),
  /** The record types that a question may look its options up in. */
  getLookups: call('GET', 'GetLookups', noInput, listOf(z.object({ name: z.string(), label: z.string() }))),
  getFillable: call('GET', 'GetFillable', noInput, listOf(blankForm)),
  getBlank: call('GET', 'GetBlank', byId(customForm), blankForm),
};

const answerCall = appCall(formAnswer.service);

export const answerCalls = {
  getByForm: answerCall(
    'GET',
    'GetByForm',
    answerQuery.extend({ skipCount, maxResultCount }),
    z.object({
      formName: z.string(),
      /** The name of the record type that holds the answers. */
      host: z.string(),
      columns: z.array(z.object({ key: z.string(), label: z.string() })),
      totalCount: z.int(),
      items: z.array(answerRow),
    }),
  ),
  exportByForm: answerCall('POST', 'ExportByForm', answerQuery, download),
};
