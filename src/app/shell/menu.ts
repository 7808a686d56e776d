import { usePermissionTree, type PermissionNode } from '@/ui/permission-tree';
import { useViewer } from '@/ui/viewer';
import { useMenuLabel } from './language';

export interface MenuEntry {
  name: string;
  label: string;
  icon: string | null;
  url: string | null;
  children: MenuEntry[];
}

/** The entries that the viewer holds, that are not hidden, and that are meant for their kind of organisation. */
export function useMenu(): MenuEntry[] {
  const { permissions, organizationUnit } = useViewer();
  const labelOf = useMenuLabel();
  const entriesOf = (nodes: PermissionNode[]): MenuEntry[] =>
    nodes
      .filter(
        (node) =>
          permissions.includes(node.name) &&
          !node.isHiddenForMenu &&
          node.permissionDefinitionScopes.includes(organizationUnit.organizationType),
      )
      .map(({ name, displayName, icon, url, children }) => ({
        name,
        icon,
        url,
        label: labelOf(name, displayName),
        children: entriesOf(children),
      }))
      .filter(({ url, children }) => url !== null || children.length > 0);
  return entriesOf(usePermissionTree().data ?? []);
}

/** The entries from the top down to the one that leads to `path`. */
export function trailTo(entries: MenuEntry[], path: string | undefined): MenuEntry[] {
  for (const entry of entries) {
    const below = trailTo(entry.children, path);
    if (entry.url === path || below.length > 0) return [entry, ...below];
  }
  return [];
}
