import type { PageDefinition } from '@/domain/identity/permissions';
import { STAFF } from '@/domain/terms/default-roles';
import { activityPages } from './activities';
import { approvalPages } from './approval';
import { cmsPages } from './cms';
import { financePages } from './finance';
import { helpPages } from './help';
import { officePages } from './office';
import { organisationPages, referencePages } from './organisations';
import { payrollPages } from './payroll';
import { peoplePages } from './people';
import { projectPages } from './projects';

const EVERYONE = { scopes: ['Foundation', 'Partner'], roles: [...STAFF, '伙伴'] } as const;
const ADMIN_ONLY = { Create: [], Edit: [], Delete: [] } as const;

/** Every page and permission. A tenant gets each once, and from then on edits its own copy. */
export const menu: readonly PageDefinition[] = [
  { name: 'Pages.Dashboard', label: '首页', icon: 'home', url: '/welcome', ...EVERYONE },
  { name: 'Pages.MyAudit', label: '我的审批', icon: 'inbox', url: '/audit/myAudit', ...EVERYONE },
  ...projectPages,
  ...peoplePages,
  activityPages,
  officePages,
  ...organisationPages,
  financePages,
  payrollPages,
  ...cmsPages,
  helpPages,
  {
    name: 'Pages.System',
    label: '系统管理',
    icon: 'settings',
    children: [
      { name: 'Pages.Users', label: '用户', url: '/ou/users', actions: { ...ADMIN_ONLY, ResetPassword: [] } },
      { name: 'Pages.Roles', label: '角色', url: '/admin/roles', actions: { ...ADMIN_ONLY, GrantPermissions: [] } },
      ...approvalPages,
      {
        name: 'Pages.PermissionDefinition',
        label: '菜单与权限',
        url: '/admin/permissionDefinition',
        actions: ADMIN_ONLY,
      },
      { name: 'Pages.NotifyList', label: '通知模板', url: '/notify/list', actions: ADMIN_ONLY },
      { name: 'Pages.OutsideServices', label: '外部服务', url: '/admin/services' },
      ...referencePages,
      { name: 'Pages.Upkeep', label: '备份与核验', url: '/admin/backups' },
      { name: 'Pages.TenantSettings', label: '基金会设置', url: '/admin/settings' },
      { name: 'Pages.SecurityLog', label: '登录与权限日志', url: '/admin/securityLog', actions: { Export: [] } },
    ],
  },
];
