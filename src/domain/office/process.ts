import { z } from 'zod';
import { callsOf, typed, type ById } from '../records/calls';
import { fieldOf, type Declaration, type Dto, type FieldName } from '../records/declaration';
import type { Fields } from '../records/fields';
import { fieldsShape, idSchema } from '../records/schemas';
import { appCall, type Call } from '../wire/call';

type Given = ById<Declaration> & Record<string, unknown>;

/** The step that fulfils an approved request. What it records are follow-up fields that only it can set. */
export interface Process<D extends Declaration = Declaration> {
  record: D;
  verb: string;
  fields: Fields;
  /** The refusal, where the applicant may not take the step. */
  notOwn?: string;
  call: Call<z.ZodType<Given, Given>, z.ZodType<Dto, Dto>>;
}

export const PROCESSED = { computed: true, followUp: true } as const;

export function defineProcess<D extends Declaration>(
  record: D,
  verb: string,
  names: { required: FieldName<D>[]; optional?: FieldName<D>[]; notOwn?: string },
): Process<D> {
  const fields = Object.fromEntries(
    [...names.required, ...(names.optional ?? [])].map((name) => [
      name,
      { ...fieldOf(record, name), required: names.required.includes(name) },
    ]),
  );
  const input = typed<Given>(z.object({ id: idSchema(record.name), ...fieldsShape(fields) }));
  return {
    record,
    verb,
    fields,
    notOwn: names.notOwn,
    call: appCall(record.service)('POST', 'Process', input, callsOf<Declaration>(record).get.output),
  };
}
