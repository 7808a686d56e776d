import { vi } from 'vitest';

// A hash takes a third of a second by design, and the tests hire thousands of people with one password.
vi.mock(import('@/server/platform/identity/passwords'), async (original) => {
  const passwords = await original();
  const hashes = ((globalThis as any).passwordHashes ??= new Map<string, Promise<string>>());
  return {
    ...passwords,
    hashPassword: (password: string) =>
      hashes.get(password) ?? hashes.set(password, passwords.hashPassword(password)).get(password),
  };
});

await (globalThis as any).resetServer?.();
