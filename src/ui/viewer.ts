import { createContext, use } from 'react';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import type { LoginInformation } from '@/domain/identity/session';
import type { Declaration } from '@/domain/records/declaration';

export type Viewer = { [Key in keyof LoginInformation]: NonNullable<LoginInformation[Key]> };

export const ViewerContext = createContext<Viewer | null>(null);

/** The signed-in person. It is read again whenever users or roles change. */
export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error('A screen was drawn outside the shell');
  return viewer;
}

/** False on a public page. */
export const useIsStaff = (): boolean => use(ViewerContext)?.organizationUnit.organizationType === 'Foundation';

/** Which of a type's actions to offer. The server checks each again. */
export function useMay(record: Pick<Declaration, 'permission'>): (action: PermissionAction | 'List') => boolean {
  // On a public page there is no viewer, and so no permission.
  const permissions = use(ViewerContext)?.permissions ?? [];
  return (action) => permissions.includes(action === 'List' ? record.permission : permissionTo(action, record));
}
