import { organizationUnit } from '../identity/organization-unit';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { readWebAddress } from '../values/text';
import { donor } from './donor';
import { donatorTypes } from './enums';

export const ANNUAL_REPORT = { permission: 'Pages.AnnualReport' } as const;
export const DISCLOSURE = { permission: 'Pages.Disclosure' } as const;

export const relations = {
  Founder: '发起人',
  Manager: '理事、监事或管理人员',
  MainDonor: '主要捐赠人',
  Employer: '理事来源单位',
  Investee: '被投资方',
  Other: '其他关联关系',
} as const;

/** In the order of the report. */
export const posts = {
  Chair: '理事长',
  ViceChair: '副理事长',
  SecretaryDirector: '理事兼秘书长',
  Director: '理事',
  Secretary: '秘书长',
  Supervisor: '监事',
} as const;

export const relatedParty = defineRecord({
  name: 'relatedParty',
  label: '理事与关联方',
  service: 'RelatedParty',
  permission: 'Pages.RelatedParty',
  tenantWide: true,
  exportable: true,
  fields: {
    name: f.text('姓名或名称', { required: true, maxLength: 100 }),
    type: f.choice('类型', donatorTypes, { required: true, default: 'Person' }),
    relation: f.choice('关系', relations, { required: true }),
    post: f.choice('在本会的职务', posts),
    employer: f.text('工作单位及职务'),
    isSalaried: f.boolean('在本会领取报酬'),
    startDate: f.date('起始日期', { hint: '此前的往来不算关联交易' }),
    endDate: f.date('截止日期', { hint: '离任时填写，不要删除，往年的报告还要用' }),
    donorId: f.ref('捐赠人档案', donor, { hint: '不选则按名称对应。有重名时请选' }),
    organizationUnitId: f.ref('伙伴机构', organizationUnit, { hint: '不选则按名称对应' }),
    otherNames: f.longText('其他名称', { maxLength: 1000, hint: '每行一个，如收款户名、曾用名' }),
  },
  title: 'name',
  search: ['employer', 'otherNames'],
  filters: { relation: 'equals', post: 'equals', type: 'equals' },
  sorting: 'name asc',
});

/** In fen. No threshold is lower, so that small sums need no index. */
export const LEAST_MAJOR = 1_000_000;

const UNCONFIRMED = '依据旧版年报，未经核实';
const OWN_RULE = { positive: true, hint: '按本会的章程或制度填写，不填则不提醒' } as const;

/** From one year on. The name, credit code, registrar and address are those of the foundation's own organisation. */
export const annualProfile = defineRecord({
  name: 'annualProfile',
  label: '年报设置',
  service: 'AnnualProfile',
  permission: 'Pages.AnnualProfile',
  tenantWide: true,
  fields: {
    name: f.text('说明', { required: true, hint: '如：换届后的登记信息和标准' }),
    year: f.integer('起始年度', { required: true, min: 1900, max: 2199 }),
    foundedDate: f.date('成立日期'),
    recognisedDate: f.date('认定为慈善组织的日期'),
    supervisor: f.text('业务主管单位'),
    originalFund: f.money('原始基金', { positive: true }),
    staffCount: f.integer('专职人员数', { min: 0 }),
    website: f.text('网址', { format: readWebAddress }),
    hasTaxStatus: f.boolean('有公益性捐赠税前扣除资格'),
    scope: f.longText('业务范围', { maxLength: 2000 }),
    largeGiftPercent: f.decimal('大额捐赠：超过捐赠收入的（%）', { min: 0, default: 5, hint: UNCONFIRMED }),
    largeGiftMoney: f.money('大额捐赠：或者达到', { positive: true, hint: '不填则是 500 万元，未经核实' }),
    majorProjectPercent: f.decimal('重大项目：超过捐赠收入或总支出的（%）', { min: 0, default: 20, hint: UNCONFIRMED }),
    majorProjectYears: f.integer('重大项目：或者持续（年）', {
      min: 1,
      max: 50,
      default: 3,
      hint: '未经核实，旧版是 2 年',
    }),
    largePayeePercent: f.decimal('大额支付对象：达到项目支出的（%）', { min: 0, default: 5, hint: UNCONFIRMED }),
    majorDealing: f.money('重大交易和资金往来：单笔达到', OWN_RULE),
    majorInvestment: f.money('重大投资：单笔达到', OWN_RULE),
    majorAssetChange: f.money('重大资产变动：单笔达到', OWN_RULE),
  },
  title: 'name',
  sorting: 'year desc',
  unique: [['year']],
});
