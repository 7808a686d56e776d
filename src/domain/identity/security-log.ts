import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';

export const securityEvents = {
  SignIn: '登录成功',
  SignInFailed: '登录失败',
  User: '账号变更',
  Role: '角色变更',
  Password: '密码变更',
  TwoStep: '两步验证',
  RecoverySheet: '恢复单',
} as const;
export type SecurityEvent = keyof typeof securityEvents;

/** A sign-in, or a change to who may do what. It keeps names as they were, so it outlives its users and roles. */
export const securityLog = defineRecord({
  name: 'securityLog',
  label: '登录与权限日志',
  service: 'SecurityLog',
  permission: 'Pages.SecurityLog',
  tenantWide: true,
  readOnly: true,
  exportable: true,
  fields: {
    time: f.instant('时间', { required: true }),
    kind: f.choice('事件', securityEvents, { required: true }),
    subject: f.text('账号或角色', { required: true }),
    detail: f.longText('内容', { required: true }),
    actorName: f.text('操作人'),
    address: f.text('来源地址'),
  },
  title: 'subject',
  search: ['actorName', 'address'],
  filters: { time: 'range', kind: 'equals' },
  sorting: 'time desc',
});
