import { z } from 'zod';
import { callsOf } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import type { Reading } from '../values/reading';
import { readEmail, readPassword } from '../values/text';

const readTenancyName = (text: string): Reading<string> =>
  /^[a-z][\w-]+$/i.test(text) ? { value: text } : { error: '应以英文字母开头，只含字母、数字、- 和 _，至少两位' };

/** A foundation. Its table is global, so it has the usual calls and screens but not the usual pipeline. */
export const tenant = defineRecord({
  name: 'tenant',
  label: '租户',
  service: 'Tenant',
  permission: 'Pages.Tenants',
  tenantWide: true,
  withoutDiscussion: true,
  isVersionOptional: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100, hint: '基金会的名称，显示在登录页上' }),
    tenancyName: f.text('标识', {
      required: true,
      maxLength: 64,
      format: readTenancyName,
      hint: '用于接口和命令行，如 sunshine',
    }),
    isActive: f.boolean('启用', { default: true, hint: '停用后其中的所有人立即无法登录，数据都会保留' }),
    adminEmailAddress: f.text('管理员邮箱', { virtual: true, format: readEmail }),
    adminPassword: f.text('管理员密码', {
      required: true,
      secret: true,
      virtual: true,
      format: readPassword,
      hint: '管理员的账号是 admin。至少 8 位',
    }),
  },
  title: 'name',
  filters: { isActive: 'equals' },
});

const { create } = callsOf(tenant);
const oneTimePassword = z.string().nullable().describe('Where no `adminPassword` was given. It is shown only here');

export const tenantCalls = { create: { ...create, output: create.output.and(z.object({ oneTimePassword })) } };
