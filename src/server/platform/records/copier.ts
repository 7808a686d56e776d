import { compileFunction } from 'node:vm';

type Values = Record<string, unknown>;

/**
 * Copies these keys in their order, with null for one that is absent. An object literal is many times faster to make
 * and to print than an object filled key by key. The keys are a declaration's, never a user's.
 */
export function copierOf(keys: string[]): (from: Values) => Values {
  const entries = [...new Set(keys)].map((key) => JSON.stringify(key)).map((key) => `${key}: from[${key}] ?? null`);
  return compileFunction(`return { ${entries.join(', ')} };`, ['from']) as (from: Values) => Values;
}
