import { fieldOf, hostTypeOf, recordNamed, type Declaration } from '@/domain/records/declaration';
import type { Row } from '../context';

/** The record whose approval made this one, if its type is `coveredBy` another and this one was made so. */
export function coveringOf(record: Declaration, row: Row): { hostType: string; hostId: string } | undefined {
  const name = record.approval?.coveredBy;
  const [field, id] = name ? [fieldOf(record, name), row[name]] : [];
  return field?.kind === 'ref' && typeof id === 'string'
    ? { hostType: hostTypeOf(recordNamed(field.to)), hostId: id }
    : undefined;
}
