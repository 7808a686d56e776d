import { z } from 'zod';
import { department } from '@/domain/approval/department';
import { byId, callsOf } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { readEmail, readMobile, readPassword } from '@/domain/values/text';
import { appCall, noInput } from '@/domain/wire/call';
import { enumOf, integerId, listOf } from '@/domain/wire/params';
import { organizationTypes, unitInfo } from './organization-unit';

/** Among users, the foundation's own. */
export const STAFF = 'Staff';

export const linkWays = { Email: '邮件', Sms: '短信', Copy: '复制的链接' } as const;
export type LinkWay = keyof typeof linkWays;

const invitation = z.object({
  way: enumOf(linkWays),
  expiresAt: z.string(),
  problem: z.string().nullable().describe('Why it has not been sent'),
});

export const user = defineRecord({
  name: 'user',
  label: '用户',
  service: 'User',
  permission: 'Pages.Users',
  tenantWide: true,
  isVersionOptional: true,
  pickable: 'directory',
  fields: {
    userName: f.text('账号', {
      required: true,
      maxLength: 64,
      hint: '登录时使用，不区分大小写',
      format: (text) => (/\s/.test(text) ? { error: '不能含有空格' } : { value: text }),
    }),
    surname: f.text('姓', { required: true, maxLength: 32 }),
    name: f.text('名', { required: true, maxLength: 32 }),
    fullName: f.text('姓名', { required: true, computed: true }),
    emailAddress: f.text('邮箱', { format: readEmail }),
    phoneNumber: f.text('手机', { identifier: true, format: readMobile }),
    isActive: f.boolean('启用', { default: true, hint: '停用后立即无法登录，经手的记录都会保留' }),
    password: f.text('初始密码', {
      secret: true,
      virtual: true,
      format: readPassword,
      hint: '至少 8 位。也可以不填，保存后邀请对方自己设置',
    }),
    roleNames: f.structured('角色', z.array(z.string()), { virtual: true }),
    organizationUnitIds: f.structured('机构', z.array(integerId), { virtual: true }),
    hasTwoStep: f.boolean('两步验证', { computed: true, virtual: true }),
    hasPassword: f.boolean('已设密码', { computed: true, virtual: true }),
    invitation: f.structured('邀请', invitation, { computed: true, virtual: true }),
    departmentIds: f.refs('部门', department),
  },
  title: 'fullName',
  filters: { isActive: 'equals' },
  search: ['userName', 'emailAddress', 'phoneNumber'],
  customFilters: {
    organizationUnitId: f.integer('机构'),
    mode: f.choice('所属', organizationTypes),
    roleName: f.text('角色'),
    reportName: f.text('导入批次'),
    passwordState: f.choice('密码', { Set: '已设置', Uninvited: '未设置，也没有邀请', Invited: '已邀请，还没有设置' }),
    departmentId: f.ref('部门', department),
    departments: f.refs('任一部门', department),
  },
});

export const IMPORTED_PATH = '/ou/users/importResult/:reportName';

export const languages = { zh: '简体中文', en: 'English', es: 'Español', ja: '日本語' } as const;
export type Language = keyof typeof languages;

/** The menu language for a tag such as `zh-Hans`, if we have it. */
export function languageOf(tag: string | null | undefined): Language | undefined {
  return (Object.keys(languages) as Language[]).find((language) => language === tag?.toLowerCase().split('-')[0]);
}

const call = appCall('User');
const { getAll } = callsOf(user);
const colleague = z.object({
  id: z.int(),
  userName: z.string(),
  name: z.string(),
  surname: z.string(),
  fullName: z.string(),
});
export const given = (message: string): z.ZodString => z.string({ error: message }).min(1, message).max(200);
export const newPassword = given('请输入新密码').refine(
  (text) => !text || !readPassword(text).error,
  '新密码至少需要 8 位',
);

export const userCalls = {
  getRoles: call(
    'GET',
    'GetRoles',
    noInput,
    listOf(z.object({ id: z.int(), name: z.string(), displayName: z.string(), description: z.string().nullable() })),
  ),
  getOrganizationUnits: call('GET', 'GetOrganizationUnits', noInput, listOf(unitInfo)),
  getAllUsers: call('GET', 'GetAllUsers', z.object({ keyword: z.string().optional() }), listOf(colleague)),
  getUserListByRoleName: call('GET', 'GetUserListByRoleName', z.object({ roleName: z.string() }), listOf(colleague)),
  getOrganizationUnitUsers: call('GET', 'GetOrganizationUnitUsers', getAll.input, getAll.output),
  activate: call('POST', 'Activate', byId(user), z.null()),
  deactivate: call('POST', 'DeActivate', byId(user), z.null()),
  changeLanguage: call(
    'POST',
    'ChangeLanguage',
    z.object({ languageName: z.string().refine(languageOf, '菜单只有中文、英语、西班牙语和日语') }),
    z.null(),
  ),
  changePassword: call(
    'POST',
    'ChangePassword',
    z.object({ currentPassword: given('请输入当前密码'), newPassword }),
    z.boolean(),
  ),
  resetPassword: call(
    'POST',
    'ResetPassword',
    z.object({ adminPassword: given('请输入您自己的密码'), userId: integerId, newPassword }),
    z.boolean(),
  ),
};
