import { createContext, use } from 'react';
import { credentials } from '@/api/client';
import { LOGIN_PATH } from '@/domain/identity/sign-in';
import type { SessionActor } from '@/machines/session/session';
import { forgetThisTab } from '@/ui/kept-typing';
import { setPreference } from '@/ui/preferences';

export const SessionContext = createContext<SessionActor | null>(null);

/** Someone who signs out on purpose is done, so the next person does not land on their page. */
export function useSignOut(): () => void {
  const session = use(SessionContext);
  return () => {
    forgetThisTab();
    session?.send({ type: 'SignOut' });
    history.replaceState(null, '', LOGIN_PATH);
  };
}

const UNIT_KEY = 'shanlu.organizationUnitId';

export const rememberedUnitId = (): number | undefined => Number(localStorage.getItem(UNIT_KEY)) || undefined;

export function rememberUnit(unitId: number | undefined): void {
  credentials.unitId = unitId;
  localStorage.setItem(UNIT_KEY, String(unitId ?? ''));
  setPreference('organizationUnitId', String(unitId ?? ''));
}
