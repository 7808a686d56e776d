import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use } from 'react';
import { useParams, useSearchParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { callsOf, type FieldChange } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { idSchema } from '@/domain/records/schemas';

const EMPTY_GUID = '00000000-0000-0000-0000-000000000000';

/** An id that cannot exist becomes one that does not, so a mangled link says "not found" like any other. */
export function readId(record: Declaration, text = ''): RecordId {
  const schema = idSchema(record.name);
  const candidates = [text, /^\d+$/.test(text) ? Number(text) : NaN, EMPTY_GUID];
  return candidates.find((candidate) => schema.safeParse(candidate).success) ?? 0;
}

/** The id in the address, if there is one. */
export function useRecordId(record: Declaration): RecordId | undefined {
  const [inPath, [search]] = [useParams().id, useSearchParams()];
  const text = inPath ?? search.get('id');
  return text === null ? undefined : readId(record, text);
}

export function useRecord<D extends Declaration>(record: D, id: RecordId): UseQueryResult<Dto<D>> {
  return useQuery(query(callsOf<Declaration>(record).get, { id }, { quiet: true })) as UseQueryResult<Dto<D>>;
}

interface Shown<D extends Declaration> {
  dto: Dto<D>;
  /** What the latest resubmission changed. */
  changes: FieldChange[];
}

export const ShownRecord = createContext<Shown<Declaration> | null>(null);

/** The record that the page or the inbox is showing. */
export function useShown<D extends Declaration>(_record: D): Shown<D> {
  const shown = use(ShownRecord);
  if (!shown) throw new Error('Facts were drawn outside a record page');
  return shown as Shown<D>;
}
