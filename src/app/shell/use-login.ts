import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { bus } from '@/api/bus';
import { credentials, request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { sessionCalls, type LoginInformation } from '@/domain/identity/session';
import { setPreference } from '@/ui/preferences';
import type { Viewer } from '@/ui/viewer';
import { rememberedUnitId, rememberUnit } from './session';

async function fetchLogin(): Promise<LoginInformation> {
  const ask = (): Promise<LoginInformation> => request(sessionCalls.getCurrentLoginInformations, {}, { quiet: true });
  credentials.unitId ??= rememberedUnitId();
  try {
    return await ask();
  } catch (error) {
    // The remembered organisation may be an earlier user's, or one that this user has left.
    if (!(error instanceof ApiError) || error.status !== 403 || credentials.unitId === undefined) throw error;
    rememberUnit(undefined);
    return ask();
  }
}

async function fetchViewer(): Promise<Viewer> {
  const { user, tenant, organizationUnit, ...rest } = await fetchLogin();
  if (!user || !tenant || !organizationUnit) {
    bus.emit('tokenRefused');
    throw new ApiError(401, '登录信息已过期');
  }
  credentials.tenantId = tenant.id;
  setPreference('tenantId', String(tenant.id));
  rememberUnit(organizationUnit.id);
  return { user, tenant, organizationUnit, ...rest };
}

export const useLogin = (): UseQueryResult<Viewer> => useQuery({ queryKey: ['Session'], queryFn: fetchViewer });
