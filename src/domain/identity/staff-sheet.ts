import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { user } from './user';

/** Each row takes the form's whole path, and approvals wait meanwhile. */
export const MOST_STAFF = 300;

const { userName, phoneNumber } = user.fields;

/** A row of a staff list, as an office keeps one. It is stored as a user with no password. */
export const staffSheet = defineRecord({
  name: 'staffSheet',
  label: user.label,
  service: user.service,
  permission: user.permission,
  fields: {
    fullName: f.text('姓名', { required: true, maxLength: 64, aliases: ['员工姓名', '名字', 'name'] }),
    userName: { ...userName, required: false, aliases: ['登录账号', '用户名', '登录名'] },
    emailAddress: f.text('邮箱', {
      aliases: ['电子邮箱', '电子邮件', '工作邮箱', '企业邮箱', '邮箱地址', 'email', 'e-mail'],
    }),
    phoneNumber: { ...phoneNumber, aliases: ['手机号', '移动电话', '联系电话', '电话', 'mobile'] },
    departments: f.text('部门', { aliases: ['所属部门', '所在部门', '部门名称'] }),
    roles: f.text('角色', { aliases: ['系统角色', '角色名称'] }),
    standing: f.text('状态', { aliases: ['在职状态', '员工状态', '是否在职', '启用', '离职日期', '离职时间'] }),
  },
  title: 'fullName',
  import: { needs: ['fullName'], fills: [] },
});
