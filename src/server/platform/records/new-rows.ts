import { answerErrors, type Answers } from '@/domain/forms/answers';
import { fieldsOf, hasDrafts, lineFields, linesOf, titleOf, type Declaration } from '@/domain/records/declaration';
import { isSensitive, type Field, type RecordId } from '@/domain/records/fields';
import { defaultOf, missingFields, type FieldError } from '@/domain/records/read-field';
import { memoised } from '@/domain/values/memoised';
import { isMasked } from '@/domain/values/text';
import type { Authority, Change, Context, RecordType, Row } from '../context';
import { newId } from '../database/columns';
import { invalidField } from '../refusal';
import { cleanedHtml } from '../rich-text/cleaner';
import { storedFields } from '../schema/record-table';
import { searchKeyOf } from '../schema/search-key';
import { changedFields, toStored } from './serialise';

// The steps of a write that need no query for each record, which imports share with Create and Update.

type Values = Record<string, unknown>;

/** Here and not in `readField`, so that the browser loads an HTML parser only where there is rich text. */
function cleaned(name: string, field: Field, value: unknown): unknown {
  if (field.kind !== 'richText' || typeof value !== 'string') return value;
  const { value: html, error } = cleanedHtml(value);
  if (error !== undefined) throw invalidField(name, field.label + error);
  return html || null;
}

/** A line keeps its id only if it is one of this record's, and only once. */
function placeLines(context: Context, lines: Declaration, given: unknown, before: unknown): Values[] {
  const old = new Map(((before ?? []) as Values[]).map((line) => [line.id, line]));
  return ((given ?? []) as Values[]).map((line) => {
    const was = old.get(line.id);
    old.delete(line.id);
    const cells = lineFields(lines).map(([name, field]) => [
      name,
      (field.computed ? was?.[name] : line[name]) ?? defaultOf(field, context.now),
    ]);
    return Object.assign(Object.fromEntries(cells) as Values, { id: was?.id ?? newId() });
  });
}

export function changeOf(record: Declaration, before: Row | undefined, values: Values, authority: Authority): Change {
  const changed = new Set(changedFields(record, before ?? {}, values).map(([name]) => name));
  return { authority, before, values, changed };
}

/** The same for a new record, at a fraction of the cost, which tells in a large import. */
export function creationOf(record: Declaration, values: Values, authority: Authority): Change {
  const changed = new Set<string>();
  for (const [name] of fieldsOf(record)) if ((values[name] ?? null) !== null) changed.add(name);
  return { authority, values, changed };
}

/** An object that gains its keys one by one takes seven times the memory of a copy of this, which tells in a large import. */
const blankOf = memoised((record: Declaration): Values =>
  Object.fromEntries(fieldsOf(record).map(([name]) => [name, null])),
);

/** Lays the input over the record as it is (or over the defaults), and lets the rules complete it. */
export function planValues(context: Context, { record, rules }: RecordType, input: Values, before?: Row): Values {
  const values: Values = { ...(before ?? blankOf(record)) };
  for (const [name, field] of fieldsOf(record)) {
    const given = input[name];
    // A client that sends back what it read sends the mask.
    const isAbsent = given === undefined || (isSensitive(field) && typeof given === 'string' && isMasked(given));
    if (!isAbsent)
      values[name] = toStored(context, field, cleaned(name, field, given)) ?? defaultOf(field, context.now);
    else if (!before) values[name] = defaultOf(field, context.now);
  }
  for (const [name, lines] of linesOf(record)) values[name] = placeLines(context, lines, values[name], before?.[name]);
  return Object.assign(values, rules.complete?.(context.caller, { before, values }, context.now));
}

export function errorsOf({ record, rules }: RecordType, values: Values, stage: 'draft' | 'final'): FieldError[] {
  const unanswered = values.answers ? answerErrors(values.answers as Answers, hasDrafts(record) ? stage : 'final') : [];
  const missing = [
    ...missingFields(record, values, stage),
    ...unanswered.map(({ message }) => ({ field: 'answers', message })),
  ];
  return missing.length > 0 ? missing : (rules.validate?.(values, stage) ?? []);
}

export function columnValues(record: Declaration, values: Values): Values {
  const stored: Values = { searchKey: searchKeyOf(titleOf(record, values)) };
  for (const [name] of storedFields(record)) stored[name] = values[name];
  return stored;
}

export function newRow(
  { caller, now }: Context,
  record: Declaration,
  id: RecordId,
  values: Values,
  code: string | undefined,
  authorId: number | null,
): Values & Pick<Row, 'id' | 'ownerUnitId'> {
  const row = columnValues(record, values);
  return Object.assign(row, {
    id,
    // A type with no serial codes may declare a `code` of its own.
    code: row.code ?? code ?? null,
    ownerUnitId: record.tenantWide ? null : caller.unit.id,
    creatorUserId: authorId,
    creationTime: now,
  });
}
