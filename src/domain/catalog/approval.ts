import type { PageDefinition } from '@/domain/identity/permissions';

const ADMIN_ONLY = { Create: [], Edit: [], Delete: [] } as const;

export const approvalPages: PageDefinition[] = [
  { name: 'Pages.Departments', label: '部门', url: '/ou/departments', actions: ADMIN_ONLY },
  { name: 'Pages.AuditFlow', label: '审批流程', url: '/audit/flowDefinition/management', actions: ADMIN_ONLY },
  { name: 'Pages.AuditNodePreDefine', label: '预定义节点', url: '/audit/preDefinition', actions: ADMIN_ONLY },
];
