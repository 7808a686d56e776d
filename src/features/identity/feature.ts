import { systemPages } from '@/domain/catalog/menu';
import { FORGOT_PATH, REGISTER_PATH, SET_PASSWORD_PATH } from '@/domain/identity/sign-in';
import { IMPORTED_PATH } from '@/domain/identity/user';
import { below, feature } from '@/ui/define-feature';

const { user, tenant, roles, definitions, securityLog, settings } = systemPages;

export const identity = feature(
  { user, tenant, roles, definitions, securityLog, settings },
  {
    user: () => import('./users'),
    tenant: () => import('./tenants'),
    roles: async () => (await import('./roles')).RolesPage,
    definitions: async () => (await import('./definitions')).DefinitionsPage,
    securityLog: async () => (await import('./security-log')).SecurityLogPage,
    settings: async () => (await import('./settings')).SettingsPage,
  },
  {
    screens: [
      below(user, IMPORTED_PATH, '用户导入结果', async () => (await import('./staff-import')).ImportedPage, {
        action: 'Import',
      }),
    ],
    publicScreens: [
      { path: REGISTER_PATH, title: '注册账号', load: async () => (await import('./register')).RegisterPage },
      { path: FORGOT_PATH, title: '忘记密码', load: async () => (await import('./forgot')).ForgotPage },
      {
        path: SET_PASSWORD_PATH,
        title: '设置密码',
        load: async () => (await import('./set-password')).SetPasswordPage,
      },
    ],
  },
);
