import { useCallback, useState, useSyncExternalStore } from 'react';

const PREFIX = 'shanlu.';
const YEAR_SECONDS = 365 * 86_400;

export type Preference = 'sidebar' | 'language' | 'size' | 'theme' | 'organizationUnitId' | 'tenantId';

const listeners = new Set<() => void>();

export function preference(name: Preference): string | undefined {
  const start = `${PREFIX}${name}=`;
  return (
    document.cookie
      .split('; ')
      .find((cookie) => cookie.startsWith(start))
      ?.slice(start.length) || undefined
  );
}

export function setPreference(name: Preference, value: string): void {
  document.cookie = `${PREFIX}${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const usePreference = (name: Preference): string | undefined =>
  useSyncExternalStore(subscribe, () => preference(name));

export function useMedia(condition: string): boolean {
  const watch = useCallback(
    (listener: () => void) => {
      const media = matchMedia(condition);
      media.addEventListener('change', listener);
      return () => media.removeEventListener('change', listener);
    },
    [condition],
  );
  return useSyncExternalStore(watch, () => matchMedia(condition).matches);
}

export const useIsMobile = (): boolean => !useMedia('(min-width: 992px)');

/** State that this browser remembers, such as a list's column widths. */
export function useRemembered<Value>(
  key: string,
  initial: Value,
): [Value, (change: Value | ((old: Value) => Value)) => void] {
  const [value, setValue] = useState<Value>(() => {
    try {
      return (JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') as Value | null) ?? initial;
    } catch {
      return initial;
    }
  });
  const remember = (change: Value | ((old: Value) => Value)): void =>
    setValue((old) => {
      const next = typeof change === 'function' ? (change as (old: Value) => Value)(old) : change;
      localStorage.setItem(PREFIX + key, JSON.stringify(next));
      return next;
    });
  return [value, remember];
}
