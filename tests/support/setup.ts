import { vi } from 'vitest';

// A hash takes a third of a second by design, and the tests hire thousands of people with one password.
vi.mock(import('@/server/platform/identity/passwords'), async (original) => {
  const passwords = await original();
  const hashes = ((globalThis as any).passwordHashes ??= new Map<string, Promise<string>>());
  const verdicts = ((globalThis as any).passwordVerdicts ??= new Map<string, Promise<boolean>>());
  return {
    ...passwords,
    hashPassword: (password: string) =>
      hashes.get(password) ?? hashes.set(password, passwords.hashPassword(password)).get(password),
    isPassword(password: string, hash?: string) {
      const key = `${hash} ${password}`;
      return verdicts.get(key) ?? verdicts.set(key, passwords.isPassword(password, hash)).get(key);
    },
  };
});

await (globalThis as any).resetServer?.();
