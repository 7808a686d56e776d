import { permissionTo } from '@/domain/identity/permissions';
import { prefillOf, type PrefillSource } from '@/domain/projects/stage-calls';
import { fieldOf, type Declaration } from '@/domain/records/declaration';
import type { Context, Rules } from '@/server/platform/context';
import { needs, route, type Route } from '@/server/platform/http/route';
import { toWire } from '@/server/platform/records/serialise';

type Values = Record<string, unknown>;

/** Values as they are stored. */
export type Prefill = (context: Context, source: PrefillSource) => Promise<Values>;

const isEmpty = (value: unknown): boolean =>
  value === undefined || value === null || (Array.isArray(value) && value.length === 0);

export function fillingIn(prefill: Prefill): NonNullable<Rules['resolve']> {
  return async (context, input, before) => {
    // A change's copy starts from its project, never from the letter of intent.
    if (before || input.sourceProjectId) return input;
    const filled = Object.entries(await prefill(context, input)).filter(([name]) => isEmpty(input[name]));
    return { ...input, ...Object.fromEntries(filled) };
  };
}

export function prefillRoute(record: Declaration, prefill: Prefill): Route {
  return route(prefillOf(record), needs(permissionTo('Create', record)), async (context, source) => {
    const values = Object.entries(await prefill(context, source));
    return Object.fromEntries(values.map(([name, value]) => [name, toWire(context, fieldOf(record, name), value)]));
  });
}
