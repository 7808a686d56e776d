import type { Declaration } from '@/domain/records/declaration';
import type { DefaultRole } from './default-roles';
import type { OrganizationType } from './organization-unit';

export const permissionActions = {
  Create: '新建',
  Edit: '编辑',
  Delete: '删除',
  Audit: '监督审批（改派、作废）',
  Import: '导入',
  Export: '导出',
  Reveal: '查看敏感信息',
  GrantPermissions: '分配权限',
  ResetPassword: '重置密码',
} as const;
export type PermissionAction = keyof typeof permissionActions;

export const permissionTo = (action: PermissionAction, record: Pick<Declaration, 'permission'>): string =>
  `${record.permission}.${action}`;

/** A menu entry with its permissions, and the default roles that hold them. Admin holds everything. */
export interface PageDefinition {
  name: string;
  label: string;
  icon?: string;
  url?: string;
  /** Foundation alone if left out. The server holds to this whatever a tenant does to its menu. */
  scopes?: readonly OrganizationType[];
  roles?: readonly DefaultRole[];
  actions?: { readonly [Action in PermissionAction]?: readonly DefaultRole[] };
  children?: readonly PageDefinition[];
}

export interface BuiltInPermission {
  name: string;
  displayName: string;
  parentName: string | null;
  icon: string | null;
  url: string | null;
  displayOrder: number;
  scopes: readonly OrganizationType[];
  isAction: boolean;
  roles: readonly DefaultRole[];
}

/** The tree as a list, parents first. A group goes to every role that holds a page in it. */
export function flattenPages(pages: readonly PageDefinition[], parentName: string | null = null): BuiltInPermission[] {
  return pages.flatMap((page, index) => {
    const scopes = page.scopes ?? ['Foundation'];
    const below = flattenPages(page.children ?? [], page.name);
    const actions = Object.entries(page.actions ?? {}).map(([action, roles], order) => ({
      name: `${page.name}.${action}`,
      displayName: permissionActions[action as PermissionAction],
      parentName: page.name,
      icon: null,
      url: null,
      displayOrder: (order + 1) * 10,
      scopes,
      isAction: true,
      roles,
    }));
    const self = {
      name: page.name,
      displayName: page.label,
      parentName,
      icon: page.icon ?? null,
      url: page.url ?? null,
      displayOrder: (index + 1) * 10,
      scopes,
      isAction: false,
      roles: [...new Set([...(page.roles ?? []), ...below.flatMap(({ roles }) => roles)])],
    };
    return [self, ...actions, ...below];
  });
}
