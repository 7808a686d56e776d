import { department } from '@/domain/approval/department';
import { nodePreset } from '@/domain/approval/flow';
import { INBOX_PATH } from '@/domain/approval/links';
import { permissionDefinition } from '@/domain/identity/permission-definition';
import type { PageDefinition } from '@/domain/identity/permissions';
import { role } from '@/domain/identity/role';
import { securityLog } from '@/domain/identity/security-log';
import { SYSTEM_PERMISSION } from '@/domain/identity/session';
import { tenant } from '@/domain/identity/tenant';
import { user } from '@/domain/identity/user';
import { noticeTemplate } from '@/domain/notices/notice';
import { ADMIN_ONLY, OPEN_TO_ALL } from '@/domain/pages/access';
import { recordPage, type Pages } from '@/domain/pages/page';
import { dataDictionary, SYNC_PERMISSION } from '@/domain/reference/dictionary';
import { DIVISIONS_PERMISSION } from '@/domain/reference/division';
import { SERVICES_PATH, SERVICES_PERMISSION } from '@/domain/services/settings';
import { AUDITOR_ROLE } from '@/domain/terms/default-roles';
import { UPKEEP_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import { areaMenus } from './areas';
import { auditFlow, STATECHARTS_PERMISSION } from './flows';

export const topPages = {
  home: {
    name: 'Pages.Dashboard',
    label: '首页',
    icon: 'home',
    url: '/welcome',
    ...OPEN_TO_ALL,
    roles: [...OPEN_TO_ALL.roles, AUDITOR_ROLE],
    names: ['Home', 'Inicio', 'ホーム'],
  },
  inbox: {
    name: 'Pages.MyAudit',
    label: '我的审批',
    icon: 'inbox',
    url: INBOX_PATH,
    ...OPEN_TO_ALL,
    names: ['My approvals', 'Mis aprobaciones', '承認一覧'],
  },
} satisfies Pages;

/** Under 系统管理. Each feature takes its own. */
export const systemPages = {
  user: recordPage(user, '/ou/users', {
    actions: { ...ADMIN_ONLY, Import: [], ResetPassword: [] },
    names: ['Users', 'Usuarios', 'ユーザー'],
  }),
  roles: {
    name: role.permission,
    label: '角色',
    url: '/admin/roles',
    actions: { ...ADMIN_ONLY, GrantPermissions: [] },
    names: ['Roles', 'Roles', 'ロール'],
  },
  departments: {
    name: department.permission,
    label: '部门',
    url: '/ou/departments',
    actions: ADMIN_ONLY,
    names: ['Departments', 'Departamentos', '部署'],
  },
  flows: {
    name: auditFlow.permission,
    label: '审批流程',
    url: '/audit/flowDefinition/management',
    actions: ADMIN_ONLY,
    names: ['Approval flows', 'Flujos de aprobación', '承認フロー'],
  },
  presets: {
    name: nodePreset.permission,
    label: '预定义节点',
    url: '/audit/preDefinition',
    actions: ADMIN_ONLY,
    names: ['Predefined steps', 'Pasos predefinidos', '定義済みステップ'],
  },
  definitions: {
    name: permissionDefinition.permission,
    label: '菜单与权限',
    url: '/admin/permissionDefinition',
    actions: ADMIN_ONLY,
    names: ['Menu and permissions', 'Menú y permisos', 'メニューと権限'],
  },
  template: recordPage(noticeTemplate, '/notify/list', {
    actions: ADMIN_ONLY,
    names: ['Notice templates', 'Plantillas de avisos', '通知テンプレート'],
  }),
  services: {
    name: SERVICES_PERMISSION,
    label: '外部服务',
    url: SERVICES_PATH,
    names: ['Outside services', 'Servicios externos', '外部サービス'],
  },
  dictionaries: {
    name: dataDictionary.permission,
    label: '数据字典',
    url: '/admin/dataDictionaries',
    actions: { CreateNode: [], EditNode: [], DeleteNode: [], CreateValue: [], EditValue: [], DeleteValue: [] },
    names: ['Dictionaries', 'Diccionarios', 'データ辞書'],
    children: [{ name: SYNC_PERMISSION, label: '同步到其他租户', hostOnly: true }],
  },
  divisions: {
    name: DIVISIONS_PERMISSION,
    label: '行政区划',
    url: '/admin/divisions',
    actions: ADMIN_ONLY,
    names: ['Divisions', 'Divisiones administrativas', '行政区画'],
  },
  tenant: recordPage(tenant, '/admin/tenants', {
    hostOnly: true,
    actions: ADMIN_ONLY,
    names: ['Tenants', 'Fundaciones', 'テナント'],
  }),
  backups: {
    name: UPKEEP_PERMISSION,
    label: '备份与核验',
    url: UPKEEP_PATH,
    names: ['Backups', 'Copias de seguridad', 'バックアップ'],
  },
  settings: {
    name: SYSTEM_PERMISSION,
    label: '基金会设置',
    url: '/admin/settings',
    names: ['Foundation settings', 'Ajustes de la fundación', '財団の設定'],
  },
  securityLog: {
    name: securityLog.permission,
    label: securityLog.label,
    url: '/admin/securityLog',
    actions: { Export: [] },
    names: ['Security log', 'Registro de seguridad', 'セキュリティログ'],
  },
  statecharts: {
    name: STATECHARTS_PERMISSION,
    label: '状态图',
    url: '/admin/statecharts',
    names: ['Statecharts', 'Diagramas de estados', '状態遷移図'],
  },
} satisfies Pages;

/** Every page and permission. A tenant gets each once, and from then on edits its own copy. */
export const menu: readonly PageDefinition[] = [
  ...Object.values(topPages),
  ...areaMenus,
  {
    name: 'Pages.System',
    label: '系统管理',
    icon: 'settings',
    names: ['Administration', 'Administración', 'システム管理'],
    children: Object.values(systemPages),
  },
];
