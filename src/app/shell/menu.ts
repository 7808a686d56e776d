import { arrangeMenu, type MenuEntry } from '@/domain/catalog/arrange-menu';
import { usePermissionTree } from '@/ui/permission-tree';
import { useViewer } from '@/ui/viewer';
import { useMenuLabel } from './language';

export function useMenu(): MenuEntry[] {
  const { roles, permissions, organizationUnit } = useViewer();
  const reader = { roles, permissions, organizationType: organizationUnit.organizationType, labelOf: useMenuLabel() };
  return arrangeMenu(usePermissionTree().data ?? [], reader);
}
