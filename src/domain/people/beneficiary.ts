import { z } from 'zod';
import { bankFields } from '../identity/organization-unit';
import { defineRecord, variantOf, type Dto, type FieldName } from '../records/declaration';
import { erasureReply } from '../records/erasure';
import { f, words } from '../records/fields';
import { dictionaryField } from '../reference/dictionary';
import { regionFields } from '../reference/division';
import { readCreditCode } from '../values/credit-code';
import type { Reading } from '../values/reading';
import { appCall } from '../wire/call';
import { enumOf, listOf, uuid } from '../wire/params';
import { beneficiaryKinds, idTypes, schoolTypes, sexes } from './enums';

/** Lists pad a two-character name with a space, to line it up with the rest. */
const readName = (text: string): Reading<string> => ({
  value: text.replace(/(?<=\p{Script=Han})\s+(?=\p{Script=Han})/gu, '').toWellFormed(),
});

function readPhone(text: string): Reading<string> {
  const digits = text.replace(/^\+?86(?=-?1)|-/g, '');
  if (/^1[3-9]\d{9}$/.test(digits)) return { value: digits };
  return /^0\d{9,11}$/.test(digits) ? { value: text } : { error: '应是一个 11 位手机号，或带区号的座机号' };
}

// People move, change school and take back their consent to publicity, long after they were approved.
const LATER = { followUp: true } as const;
const CHILD = '学生 儿童 孩子 受益 受助 资助';
const PHONE = { ...LATER, identifier: true, format: readPhone } as const;
const { regionName, provinceId, cityId, areaId, townId, address } = regionFields;

const RELATIONS = Object.fromEntries(
  Object.entries({
    父亲: '爸爸 爸 父 父子 父女 继父 养父',
    母亲: '妈妈 妈 母 母子 母女 继母 养母',
    祖父母: '爷爷 奶奶 祖父 祖母 祖孙 爷孙 奶孙 爷爷奶奶',
    外祖父母: '外公 外婆 姥爷 姥姥 外祖父 外祖母 外祖孙 外公外婆',
    兄姐: '哥哥 姐姐 兄 姐 兄长 兄弟 兄妹 姐弟 姐妹',
    其他亲属: '叔叔 伯伯 伯父 伯母 大伯 婶婶 姑姑 姑妈 姑父 舅舅 舅妈 姨妈 姨父 小姨 叔侄 姑侄 舅甥 亲戚 亲属',
    福利机构: '福利院 儿童福利院',
  }).flatMap(([relation, said]) => said.split(' ').map((word) => [word, relation])),
);

/** The filters that the lists of beneficiaries and of enrolments share. */
export const ageFilters = {
  minAge: f.integer('最小年龄', { min: 0, max: 150 }),
  maxAge: f.integer('最大年龄', { min: 0, max: 150 }),
};

/** A person or a school. What each kind must fill in is in `beneficiaryForms`. */
export const beneficiary = defineRecord({
  name: 'beneficiary',
  label: '受益人',
  service: 'Beneficiary',
  permission: 'Pages.Beneficiary',
  holdsPersonalData: true,
  pickable: 'own',
  fields: {
    realName: f.text('姓名', {
      required: true,
      maxLength: 100,
      format: readName,
      aliases: [words(CHILD, '姓名 名字 人 学生 儿童 对象'), '名字'],
    }),
    beneficiaryType: f.choice('类别', beneficiaryKinds, { default: 'Beneficiary' }),
    idType: f.choice('证件类型', idTypes, {
      default: 'IdCard',
      aliases: ['身份证件类型'],
      synonyms: { 身份证: 'IdCard', 户口簿: 'IdCard', 户口本: 'IdCard', 其他: 'Other' },
    }),
    idCardNo: f.text('证件号', {
      sensitive: true,
      masksWhole: true,
      identifier: true,
      maxLength: 32,
      aliases: [words(`${CHILD} 本人 身份 证件 居民 公民`, '身份证号 证件号 身份号 身份证')],
    }),
    sex: f.choice('性别', sexes, {
      synonyms: { 男性: 'Male', 女性: 'Female', 男生: 'Male', 女生: 'Female', M: 'Male', F: 'Female' },
    }),
    birthDate: f.date('出生日期', { aliases: ['出生年月日', '生日'] }),
    age: f.integer('年龄', { computed: true, virtual: true, unsigned: true }),
    nation: dictionaryField('民族', 'Nation'),
    regionName: { ...regionName, ...LATER },
    provinceId: { ...provinceId, ...LATER },
    cityId: { ...cityId, ...LATER },
    areaId: { ...areaId, ...LATER },
    townId: { ...townId, ...LATER },
    address: { ...address, ...LATER, aliases: ['家庭住址', '家庭地址', '住址', '现住址', '地址'] },
    mobilePhone: f.text('本人电话', { ...PHONE, aliases: ['本人手机'] }),
    schoolId: f.ref('学校', 'beneficiary', { ...LATER, aliases: ['就读学校', '所在学校', '学校名称'] }),
    grade: f.text('年级', { ...LATER, maxLength: 50, aliases: ['年级班级', '班级', '就读年级'] }),
    isEnjoyTheSubsistenceAllowancePolicy: f.boolean('享受低保', {
      aliases: ['低保', '是否低保', '是否低保户', '是否享受低保'],
    }),
    isEnjoyOtherSalvation: f.boolean('享受其他救助', { aliases: ['其他救助', '是否享受其他救助'] }),
    hardship: f.longText('困难情况', { aliases: ['家庭情况', '家庭困难情况', '困难原因', '致贫原因'] }),
    payeeName: { ...bankFields.payeeName, ...LATER },
    payeeBankName: { ...bankFields.payeeBankName, ...LATER },
    payeeBankAccount: { ...bankFields.payeeBankAccount, ...LATER, aliases: ['银行卡号', '卡号', '账号', '收款账号'] },
    guardianName: f.text('监护人', {
      ...LATER,
      maxLength: 50,
      format: readName,
      hint: '未满 14 周岁必填',
      aliases: ['监护人姓名', '家长', '家长姓名'],
    }),
    guardianRelation: {
      ...dictionaryField('监护人关系', 'GuardianRelation', LATER),
      aliases: [words(`与 监护 家长 本人 ${CHILD}`, '关系'), '关系'],
      synonyms: RELATIONS,
    },
    guardianPhone: f.text('监护人电话', {
      ...PHONE,
      hint: '未满 14 周岁必填',
      aliases: [words('监护 家长 联系', '电话 手机 手机号 电话号 联系方式'), '电话', '手机号'],
    }),
    consentBy: f.text('同意人', {
      ...LATER,
      maxLength: 50,
      format: readName,
      hint: '同意基金会处理这些信息的人。未满 14 周岁须是监护人',
    }),
    consentDate: f.date('同意日期', LATER),
    allowPublicity: f.boolean('同意公开姓名和照片', { ...LATER, aliases: ['同意公开'] }),
    isRelatedParty: f.boolean('与基金会有利害关系', { aliases: ['利害关系'] }),
    /** A school's `realName`, under the name that API clients know. */
    schoolName: f.text('学校名称', { internal: true, maxLength: 100 }),
    schoolType: f.choice('学段', schoolTypes),
    creditCode: f.text('统一社会信用代码', { identifier: true, format: readCreditCode }),
    contactName: f.text('学校联系人', { ...LATER, maxLength: 50 }),
    contactPhone: f.text('学校电话', PHONE),
    studentCount: f.integer('学生数', { ...LATER, min: 0 }),
    teacherCount: f.integer('教师数', { ...LATER, min: 0 }),
    remark: f.longText('备注', { incidental: true }),
    erasedDate: f.date('抹除日期', { computed: true, unsigned: true }),
  },
  title: 'realName',
  filters: {
    realName: 'contains',
    beneficiaryType: 'equals',
    sex: 'equals',
    nation: 'equals',
    provinceId: 'equals',
    cityId: 'equals',
    areaId: 'equals',
    townId: 'equals',
    schoolId: 'equals',
    isEnjoyTheSubsistenceAllowancePolicy: 'equals',
    isEnjoyOtherSalvation: 'equals',
  },
  customFilters: { code: f.text('编号'), ...ageFilters },
  unique: [['idCardNo'], ['creditCode']],
  approval: {
    matterType: 'Beneficiary',
    codePrefix: 'SY',
    drafts: 'shared',
    defaultFlow: ['项目官员'],
    summary: ['sex', 'regionName', 'grade'],
    batch: true,
  },
});
export type Beneficiary = Dto<typeof beneficiary>;
export type BeneficiaryField = FieldName<typeof beneficiary>;

export const SCHOOL_FIELDS = [
  'schoolName',
  'schoolType',
  'creditCode',
  'contactName',
  'contactPhone',
  'studentCount',
  'teacherCount',
] as const satisfies BeneficiaryField[];

const REQUIRED = { required: true };

/** The declaration as each kind fills it in. */
export const beneficiaryForms = {
  Beneficiary: variantOf(beneficiary, {
    sex: REQUIRED,
    birthDate: REQUIRED,
    regionName: REQUIRED,
    consentBy: REQUIRED,
    consentDate: REQUIRED,
  }),
  School: variantOf(beneficiary, {
    realName: { label: '学校名称' },
    schoolType: REQUIRED,
    regionName: REQUIRED,
    contactName: REQUIRED,
    contactPhone: REQUIRED,
  }),
};

const call = appCall(beneficiary.service);
const brief = z.object({ id: z.string(), code: z.string().nullable(), realName: z.string() });
const option = brief.extend({
  beneficiaryType: enumOf(beneficiaryKinds),
  birthDate: z.string().nullable(),
  regionName: z.string().nullable(),
});

export const beneficiaryCalls = {
  /** For pickers: at most 1000, by name. */
  getListForAll: call(
    'GET',
    'GetListForAll',
    z.object({
      keyword: z.string().optional(),
      beneficiaryType: enumOf(beneficiaryKinds).optional(),
      forProjectId: uuid.optional().describe('Only those whom the caller could add to this project'),
    }),
    listOf(option),
  ),
  /** A partner learns only `exists`. */
  checkExist: call(
    'POST',
    'CheckExist',
    z.object({ idCardNo: z.string().trim().min(1).max(64), id: uuid.optional().describe('The record being edited') }),
    z.object({ exists: z.boolean(), match: brief.nullable() }),
  ),
  erase: call(
    'POST',
    'Erase',
    z.object({ id: uuid, code: z.string().trim().describe("The record's code, typed as confirmation") }),
    erasureReply,
  ),
};
