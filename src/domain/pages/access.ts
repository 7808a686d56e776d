import type { PageDefinition } from '@/domain/identity/permissions';
import { STAFF, type DefaultRole } from '@/domain/terms/default-roles';

// Who gets a page and its actions in a new tenant. The administrator gets everything.

export const LEADERS = ['理事长', '秘书长'] as const;
export const OFFICERS = ['项目官员', '秘书长'] as const;
export const TEAM = [...OFFICERS, '员工'] as const;
export const BOOKKEEPERS = ['财务'] as const;
export const MANAGERS = [...OFFICERS, '理事长', '财务'] as const;
export const EVERYONE = [...STAFF, '伙伴'] as const;

/** The scopes of a page that partners have too. */
export const BOTH = ['Foundation', 'Partner'] as const;
export const OPEN_TO_ALL = { scopes: BOTH, roles: EVERYONE };

export function writtenBy(roles: readonly DefaultRole[]): PageDefinition['actions'] {
  return { Create: roles, Edit: roles, Delete: roles };
}

export const ADMIN_ONLY = writtenBy([]);
