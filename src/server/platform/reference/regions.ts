import { fieldOf, type Declaration } from '@/domain/records/declaration';
import { hasRegion, REGION_CODES, type Region } from '@/domain/reference/division';
import type { TenantContext } from '../context';
import { invalidField } from '../refusal';
import { Divisions } from './divisions';

type Values = Record<string, unknown>;

export const regionValues = (found: Region | null): Values => ({
  regionName: found?.name ?? null,
  ...Object.fromEntries(REGION_CODES.map((name, index) => [name, found?.codes[index] ?? null])),
});

/** Completes a write's region from its codes, or else from its name. An unchanged one stands, even if it has been retired. */
export async function withRegion(
  context: TenantContext,
  record: Declaration,
  input: Values,
  before: Values = {},
): Promise<Values> {
  if (!hasRegion(record)) return input;
  const changes = (name: string): boolean => input[name] !== undefined && input[name] !== (before[name] ?? null);
  const hasNewCodes = REGION_CODES.some(changes);
  if (!hasNewCodes && !changes('regionName')) return input;
  const divisions = await Divisions.of(context);
  const codes = REGION_CODES.map((name) => ((changes(name) ? input[name] : before[name]) ?? null) as string | null);
  const { value, error } =
    !hasNewCodes && typeof input.regionName === 'string'
      ? divisions.readName(input.regionName)
      : divisions.readCodes(hasNewCodes ? codes : []);
  if (error !== undefined) throw invalidField('regionName', fieldOf(record, 'regionName').label + error);
  return { ...input, ...regionValues(value) };
}
