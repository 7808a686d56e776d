import { permissionDefinition } from '@/domain/identity/permission-definition';
import { role } from '@/domain/identity/role';
import { securityLog } from '@/domain/identity/security-log';
import { SYSTEM_PERMISSION } from '@/domain/identity/session';
import { REGISTER_PATH } from '@/domain/identity/sign-in';
import { tenant } from '@/domain/identity/tenant';
import { user } from '@/domain/identity/user';
import type { Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { tenantPaths, userPaths } from './paths';

export const identity: Feature = {
  publicScreens: [
    { path: REGISTER_PATH, title: '注册账号', load: async () => (await import('./register')).RegisterPage },
  ],
  screens: [
    ...recordScreens(user, userPaths, () => import('./users')),
    ...recordScreens(tenant, tenantPaths, () => import('./tenants')),
    {
      path: '/admin/roles',
      title: '角色',
      permission: role.permission,
      load: async () => (await import('./roles')).RolesPage,
    },
    {
      path: '/admin/permissionDefinition',
      title: '菜单与权限',
      permission: permissionDefinition.permission,
      load: async () => (await import('./definitions')).DefinitionsPage,
    },
    {
      path: '/admin/securityLog',
      title: securityLog.label,
      permission: securityLog.permission,
      load: async () => (await import('./security-log')).SecurityLogPage,
    },
    {
      path: '/admin/settings',
      title: '基金会设置',
      permission: SYSTEM_PERMISSION,
      load: async () => (await import('./settings')).SettingsPage,
    },
  ],
};
