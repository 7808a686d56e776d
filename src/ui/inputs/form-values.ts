import type { FieldErrors } from 'react-hook-form';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { answerErrors, isAnswers, type Answers } from '@/domain/forms/answers';
import {
  fieldOf,
  fieldsOf,
  lineFields,
  linesOf,
  takesAttachments,
  type Declaration,
  type Dto,
} from '@/domain/records/declaration';
import { isSecret, type Field, type LineShape } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { defaultOf, missingFields, readField } from '@/domain/records/read-field';

/** A form holds what was typed, unread, so that nothing is lost while it is still wrong. */
export type FormValues = Record<string, unknown>;
export type Stage = 'draft' | 'final';

export const ATTACHMENTS = 'attachments';
export const attachmentsIn = (values: FormValues): AttachmentInfo[] => (values[ATTACHMENTS] ?? []) as AttachmentInfo[];

const writableFields = (record: Declaration, isNew: boolean): [string, Field][] =>
  fieldsOf(record).filter(([, field]) => !field.computed && (isNew || !isSecret(field)));

const typedLine = (lines: LineShape, line: FormValues): FormValues =>
  Object.fromEntries([
    ['id', line.id],
    ...lineFields(lines).map(([name, field]) => [name, asTyped(field, line[name])]),
  ]) as FormValues;

export const blankLine = (lines: LineShape): FormValues => typedLine(lines, {});

export function asTyped(field: Field, value: unknown): unknown {
  if (field.kind === 'structured' && field.lines) {
    const { lines } = field;
    return value ? (value as FormValues[]).map((line) => typedLine(lines, line)) : [blankLine(lines)];
  }
  if (field.kind === 'instant' || field.kind === 'decimal') return formatField(field, value);
  if (field.kind === 'ref' || field.kind === 'boolean' || isAnswers(field)) return value ?? null;
  if (field.kind === 'structured') return value ?? [];
  return typeof value === 'number' ? value.toFixed(field.kind === 'money' ? 2 : 0) : (value ?? '');
}

/** A value from an address is text. Read as the server would read it, it shows as what will be sent. */
function readPreset(field: Field, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const reading = readField(field, value);
  if (reading.error !== undefined) return undefined;
  return field.kind === 'money' ? value : reading.value;
}

export function formValuesOf(record: Declaration, dto: Dto | undefined, preset: FormValues = {}): FormValues {
  const values = writableFields(record, !dto).map(([name, field]) => [
    name,
    asTyped(field, dto ? dto[name] : (readPreset(field, preset[name]) ?? defaultOf(field, new Date()))),
  ]);
  return { ...Object.fromEntries(values), ...(takesAttachments(record) && { [ATTACHMENTS]: dto?.attachments ?? [] }) };
}

export function changesFrom(start: FormValues, values: FormValues): FormValues {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(start[name])),
  );
}

/** The same reading as the server's, so the two cannot disagree. */
export function errorsIn(record: Declaration, values: FormValues, stage: Stage): FieldErrors<FormValues> {
  // Empty lines do not count as filled in.
  const lines = linesOf(record).map(([name]) => [
    name,
    readField(fieldOf(record, name), values[name]).value ?? values[name],
  ]);
  const unreadable = fieldsOf(record).flatMap(([name, field]) => {
    const unfit = isAnswers(field) && values[name] ? answerErrors(values[name] as Answers, stage) : [];
    const { error = unfit.map(({ message }) => message).join('；') || undefined } = readField(field, values[name]);
    return error === undefined ? [] : [{ field: name, message: error }];
  });
  return Object.fromEntries(
    [...missingFields(record, { ...values, ...Object.fromEntries(lines) }, stage), ...unreadable].map(
      ({ field, message }) => [field, { type: 'read', message }],
    ),
  );
}

export function inputOf({ [ATTACHMENTS]: files, ...values }: FormValues): FormValues {
  return {
    ...values,
    ...(files !== undefined && { attachmentIds: attachmentsIn({ [ATTACHMENTS]: files }).map(({ id }) => id) }),
  };
}
