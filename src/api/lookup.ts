import type { UseQueryOptions } from '@tanstack/react-query';
import { callsOf, type RecordCalls } from '@/domain/records/calls';
import { recordNamed } from '@/domain/records/declaration';
import type { InputOf, OutputOf } from '@/domain/wire/call';
import { query } from './queries';

type Lookup = RecordCalls['lookup'];

/** Titles of the records of a type that a field refers to by name. */
export const lookupQuery = (name: string, input: InputOf<Lookup>): UseQueryOptions<OutputOf<Lookup>> =>
  query(callsOf(recordNamed(name)).lookup, input);
