import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { query } from '@/api/queries';
import {
  MAX_PERMISSION_DEFINITIONS,
  permissionDefinitionCalls,
  type permissionDefinition,
} from '@/domain/identity/permission-definition';
import type { Dto } from '@/domain/records/declaration';

export type Definition = Dto<typeof permissionDefinition>;
export type PermissionNode = Definition & { children: PermissionNode[] };

function treeOf({ items }: { items: Definition[] }): PermissionNode[] {
  const childrenOf = (parentId: string | null): PermissionNode[] =>
    items
      .filter((item) => item.parentId === parentId)
      .map((item) => Object.assign({ children: childrenOf(item.id) }, item));
  return childrenOf(null);
}

export const flatten = (nodes: PermissionNode[]): PermissionNode[] =>
  nodes.flatMap((node) => [node, ...flatten(node.children)]);

/** The tenant's pages and permissions, behind the menu, the role editor and their own screen. */
export function usePermissionTree(): UseQueryResult<PermissionNode[]> {
  const all = query(permissionDefinitionCalls.getAll, {
    sorting: 'displayOrder, id',
    maxResultCount: MAX_PERMISSION_DEFINITIONS,
  });
  return useQuery({ queryKey: all.queryKey, queryFn: all.queryFn, select: treeOf });
}
