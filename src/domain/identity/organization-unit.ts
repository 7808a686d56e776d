import { z } from 'zod';
import { defineRecord } from '@/domain/records/declaration';
import { f, words } from '@/domain/records/fields';
import { enumOf } from '@/domain/wire/params';
import { dictionaryField } from '../reference/dictionary';
import { regionFields } from '../reference/division';
import { readCreditCode } from '../values/credit-code';
import { readEmail, readMobile } from '../values/text';

export const organizationTypes = { Foundation: '基金会', Partner: '伙伴机构' } as const;
export type OrganizationType = keyof typeof organizationTypes;

export const unitStatuses = { Applying: '申请中', Refused: '未通过', Active: '正常', Suspended: '已暂停' } as const;
export type UnitStatus = keyof typeof unitStatuses;

export const legalForms = {
  SocialService: '社会服务机构',
  Association: '社会团体',
  Foundation: '基金会',
  PublicInstitution: '事业单位',
  Company: '企业',
  Other: '其他',
} as const;

export const ORGANISATION_HEADINGS = [
  words('机构 单位 组织 伙伴 合作 社会 受邀', '名称 全称 名'),
  '机构',
  '名称',
  words('伙伴 合作 受邀', '机构 单位 伙伴'),
];
const mobile = { identifier: true, format: readMobile } as const;

/** Where grants are paid. Once an organisation exists, only an approved change alters these. */
export const bankFields = {
  payeeName: f.text('户名', { aliases: ['账户名称', '开户名'] }),
  payeeBankName: f.text('开户行', { aliases: ['开户银行'] }),
  payeeBankAccount: f.text('银行账号', {
    sensitive: true,
    identifier: true,
    maxLength: 64,
    aliases: ['账号', '收款账号'],
  }),
};

/** What an organisation says about itself, in its application and then in its profile. */
export const profileFields = {
  displayName: f.text('名称', { required: true, aliases: ORGANISATION_HEADINGS }),
  creditCode: f.text('统一社会信用代码', {
    identifier: true,
    format: readCreditCode,
    aliases: ['信用代码', '社会信用代码'],
  }),
  legalForm: f.choice('登记类型', legalForms, {
    synonyms: { 民办非企业单位: 'SocialService', 民非: 'SocialService', 社团: 'Association', 公司: 'Company' },
  }),
  registrationAuthority: f.text('登记机关', { aliases: ['登记管理机关'] }),
  licenseExpiryDate: f.date('证书有效期至', { aliases: ['证书有效期'] }),
  serviceFieldId: dictionaryField('服务领域', 'ServiceField'),
  principalName: f.text('负责人', { maxLength: 32, aliases: ['法定代表人', '法人', '负责人姓名'] }),
  mobilePhone: f.text('负责人手机', { ...mobile, aliases: ['手机', '负责人电话'] }),
  emailAddress: f.text('机构邮箱', { format: readEmail, aliases: ['邮箱'] }),
  contactName: f.text('联系人', { maxLength: 32, aliases: ['联系人姓名'] }),
  contactMobilePhone: f.text('联系手机', { ...mobile, aliases: ['联系电话', '联系人手机', '联系人电话'] }),
  contactEmailAddress: f.text('联系邮箱', { format: readEmail, aliases: ['联系人邮箱'] }),
  ...regionFields,
  ...bankFields,
  introduction: f.longText('简介', { aliases: ['机构简介'] }),
};

/** The foundation itself, or a partner from the moment that it starts to apply. */
export const organizationUnit = defineRecord({
  name: 'organizationUnit',
  label: '机构',
  service: 'OrganizationUnit',
  permission: 'Pages.Organization',
  tenantWide: true,
  addressedTo: 'id',
  pickable: 'directory',
  exportable: true,
  attachments: true,
  fields: {
    ...profileFields,
    organizationType: f.choice('类型', organizationTypes, { required: true, default: 'Partner' }),
    logoId: f.image('标志', { shared: true }),
    logoImageUrl: f.text('标志地址', { maxLength: 500, internal: true, computed: true }),
    isRelatedParty: f.boolean('关联方', { hint: '与基金会的发起人、主要捐赠人或管理人员有关联' }),
    isApply: f.boolean('申请加入', { computed: true }),
    inviteCode: f.text('邀请码', { computed: true }),
    status: f.choice('状态', unitStatuses, { lifecycle: true, computed: true, default: 'Active' }),
    refuseReason: f.longText('拒绝原因', { computed: true, virtual: true, internal: true }),
    applicationId: f.text('加入申请', { computed: true, virtual: true, internal: true }),
  },
  title: 'displayName',
  search: ['creditCode', 'principalName', 'contactName'],
  filters: {
    displayName: 'contains',
    organizationType: 'equals',
    isApply: 'equals',
    status: 'equals',
    legalForm: 'equals',
    regionName: 'contains',
    principalName: 'contains',
    mobilePhone: 'contains',
    emailAddress: 'contains',
    contactName: 'contains',
    contactMobilePhone: 'contains',
    contactEmailAddress: 'contains',
    inviteCode: 'equals',
  },
  unique: [['creditCode']],
  import: { needs: ['displayName'], serial: 'creditCode' },
});

export const unitInfo = z.object({
  id: z.int(),
  displayName: z.string(),
  logoImageUrl: z.string().nullable(),
  organizationType: enumOf(organizationTypes),
});
export type UnitInfo = z.output<typeof unitInfo>;
