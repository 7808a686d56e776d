import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { query } from '@/api/queries';
import {
  MAX_PERMISSION_DEFINITIONS,
  permissionDefinitionCalls,
  type permissionDefinition,
} from '@/domain/identity/permission-definition';
import type { Dto } from '@/domain/records/declaration';
import { treeOf } from '@/domain/records/tree';

export type Definition = Dto<typeof permissionDefinition>;
export type PermissionNode = Definition & { children: PermissionNode[] };

const asTree = ({ items }: { items: Definition[] }): PermissionNode[] => treeOf(items);

export const flatten = (nodes: PermissionNode[]): PermissionNode[] =>
  nodes.flatMap((node) => [node, ...flatten(node.children)]);

/** The tenant's pages and permissions, behind the menu, the role editor and their own screen. */
export function usePermissionTree(): UseQueryResult<PermissionNode[]> {
  const all = query(permissionDefinitionCalls.getAll, {
    sorting: 'displayOrder, id',
    maxResultCount: MAX_PERMISSION_DEFINITIONS,
  });
  return useQuery({ queryKey: all.queryKey, queryFn: all.queryFn, select: asTree });
}
