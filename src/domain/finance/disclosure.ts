import { z } from 'zod';
import { typed } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { addDays, addMonths } from '../values/dates';
import { readWebAddress } from '../values/text';
import { appCall } from '../wire/call';
import { enumOf, pageOf, paging } from '../wire/params';
import { DISCLOSURE } from './annual-records';
import { reportYear } from './annual-report';

const RULES = '《慈善组织信息公开办法》';
const inThirtyDays = (date: string): string => addDays(date, 30);
const inThreeMonths = (date: string): string => addMonths(date, 3);
const by = (day: string) => (date: string) => `${date.slice(0, 4)}-${day}`;

/** Each duty, the law that asks for it, and its deadline from the day that raises it. */
export const dutyRules = {
  FileReport: ['报送年度工作报告和审计报告', '《基金会管理条例》第三十六条', by('03-31')],
  TaxReport: ['报送税前扣除资格的专项信息报告', '财政部、税务总局、民政部公告 2020 年第 27 号', by('03-31')],
  PublishReport: ['公开年度工作报告和财务会计报告', RULES, by('05-31')],
  MajorProjects: ['公开上年的重大慈善项目', RULES, by('05-31')],
  PartyList: ['报送关联方名单', `${RULES}第十五条`, by('05-31')],
  RelatedGift: ['接受关联方捐赠', `${RULES}第十四条`, inThirtyDays],
  RelatedGrant: ['资助关联方', `${RULES}第十四条`, inThirtyDays],
  RelatedDealing: ['与关联方的交易、投资或资金往来', `${RULES}第十四条`, inThirtyDays],
  MajorDealing: ['重大交易和资金往来', `${RULES}第十三条`, inThirtyDays],
  MajorInvestment: ['重大投资', `${RULES}第十三条`, inThirtyDays],
  MajorAssetChange: ['重大资产变动', `${RULES}第十三条`, inThirtyDays],
  Trust: ['设立慈善信托', `${RULES}第十二条`, inThirtyDays],
  Quarterly: ['每三个月公开项目或募捐的进展', '《慈善法》第七十九条', inThirtyDays],
  FinalAccount: ['项目或募捐结束，全面公开', '《慈善法》第七十九条', inThreeMonths],
  Remainder: ['公开终止项目剩余财产的处理', RULES, inThreeMonths],
} as const satisfies Record<string, [title: string, law: string, dueAfter: (date: string) => string]>;
export type DisclosureKind = keyof typeof dutyRules;

const titlesOf = <Kind extends DisclosureKind>(kinds: Kind[]): Record<Kind, string> =>
  Object.fromEntries(kinds.map((kind) => [kind, dutyRules[kind][0]])) as Record<Kind, string>;

export const disclosureKinds = titlesOf(Object.keys(dutyRules) as DisclosureKind[]);

/** For an event that no record shows. */
export const eventFields = {
  kind: f.choice(
    '事项',
    titlesOf([
      'Trust',
      'FinalAccount',
      'RelatedGrant',
      'RelatedDealing',
      'MajorDealing',
      'MajorInvestment',
      'MajorAssetChange',
    ]),
    { required: true },
  ),
  subject: f.text('内容', { required: true, maxLength: 100, hint: '请不要写受益人的姓名' }),
  date: f.date('发生或结束的日期', { required: true, default: 'today' }),
};

export const doneFields = {
  doneDate: f.date('办理日期', { required: true, default: 'today' }),
  link: f.text('公开的网址', { maxLength: 500, format: readWebAddress }),
  remark: f.text('说明', { hint: '没有网址时填写，如报送的回执，或不必公开的理由' }),
};

/** A duty that has been met, or one that was entered by hand. All others are worked out from their causes. */
export const disclosure = defineRecord({
  name: 'disclosure',
  label: '信息公开事项',
  service: 'Disclosure',
  ...DISCLOSURE,
  tenantWide: true,
  withoutStandardCalls: true,
  fields: {
    dutyKey: f.text('事项的标识', { required: true, identifier: true, internal: true }),
    kind: f.choice('事项', disclosureKinds, { required: true }),
    subject: f.text('内容', { required: true, maxLength: 300 }),
    isEntered: f.boolean('手工登记'),
    date: f.date('发生日期', { required: true }),
    dueDate: f.date('截止日期', { required: true }),
    ...doneFields,
    doneDate: f.date('办理日期'),
  },
  title: 'subject',
  sorting: 'dueDate asc',
  unique: [['dutyKey']],
});

export const dutyStandings = { Overdue: '已逾期', Open: '待办', Ahead: '还没到', Done: '已办' } as const;
export type DutyStanding = keyof typeof dutyStandings;

const text = z.string().nullable();
const duty = z.object({
  /** It changes with its cause's date or amount, since those must then be disclosed again. */
  id: z.string(),
  kind: enumOf(disclosureKinds),
  title: z.string(),
  law: z.string(),
  /** A year, a project, or a record's code. */
  subject: z.string(),
  partyName: text,
  money: z.number().nullable(),
  /** The path in the app of what raised it. */
  url: text,
  date: z.string(),
  dueDate: z.string(),
  standing: enumOf(dutyStandings),
  isEntered: z.boolean(),
  /** It was met, and what raised it has since been voided or changed. */
  hasLostCause: z.boolean(),
  doneDate: text,
  link: text,
  remark: text,
});
export type DisclosureDuty = z.output<typeof duty>;

const { skipCount, maxResultCount } = paging(1000);
const dutyQuery = z.object({
  /** Of the deadline. Without it, the twelve months before today and the twelve after. */
  year: reportYear.optional(),
  standing: enumOf(dutyStandings).optional(),
  skipCount,
  maxResultCount,
});
export type DutyQuery = z.output<typeof dutyQuery>;

const dutyPage = z.intersection(
  pageOf(duty),
  z.object({
    counts: z.record(z.string(), z.int()),
    /** Nothing is raised that was due before this day. */
    since: z.string(),
    hasThresholds: z.boolean(),
  }),
);
export type DutyPage = z.output<typeof dutyPage>;

type Given<Fields> = { [Name in keyof Fields]?: string | null };
export type DoneInput = Given<typeof doneFields> & { id: string };
export type EventInput = Given<typeof eventFields>;

const call = appCall(disclosure.service);
const one = z.object({ id: z.string().max(200) });

export const disclosureCalls = {
  /** By deadline. */
  getAll: call('GET', 'GetAll', dutyQuery, dutyPage),
  markDone: call('POST', 'MarkDone', typed<DoneInput>(one.extend(fieldsShape(doneFields))), z.null()),
  markUndone: call('POST', 'MarkUndone', one, z.null()),
  addEvent: call('POST', 'AddEvent', typed<EventInput>(z.object(fieldsShape(eventFields))), z.null()),
  removeEvent: call('POST', 'RemoveEvent', one, z.null()),
};
