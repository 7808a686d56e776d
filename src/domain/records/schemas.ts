import { z } from 'zod';
import { attachmentInfo } from '@/domain/files/attachments';
import { auditPhases, auditStatuses } from '@/domain/terms/approval';
import { memoised } from '@/domain/values/memoised';
import { enumOf, integerId, uuid } from '@/domain/wire/params';
import { fieldsOf, takesAttachments, type Declaration } from './declaration';
import { hasIntegerId, isSecret, type Field } from './fields';
import { filtersOf } from './filters';
import { isBlank, maxLengthOf, readField } from './read-field';

export const idSchema = (name: string): z.ZodType<string | number, string | number> =>
  hasIntegerId(name) ? integerId : uuid;

/** The value as it travels. */
export function wireSchema(field: Field): z.ZodType {
  switch (field.kind) {
    case 'text':
      return z.string().max(maxLengthOf(field));
    case 'richText':
      return z.string().meta({ contentMediaType: 'text/html' });
    case 'image':
      return uuid;
    case 'money':
    case 'decimal':
      return z.number();
    case 'integer':
      return z.int();
    case 'date':
      return z.string().meta({ format: 'date' });
    case 'instant':
      return z.string().meta({ format: 'date-time' });
    case 'boolean':
      return z.boolean();
    case 'choice':
      return enumOf(field.choices);
    case 'ref':
      return idSchema(field.to);
    case 'structured':
      return field.schema;
  }
}

/** Described by the wire form, and read by `readField`, which also takes what people type. */
function readSchema(field: Field): z.ZodType {
  const { $schema: _dialect, ...described } = z.toJSONSchema(wireSchema(field), { io: 'input' });
  const type = field.kind === 'money' ? ['number', 'string'] : described.type;
  return z
    .unknown()
    .meta({ ...described, type: [type, 'null'].flat(), description: field.label })
    .transform((raw, context) => {
      const { value, error } = readField(field, raw);
      if (error !== undefined) context.addIssue({ code: 'custom', message: error });
      return value;
    });
}

const inputSchema = memoised((field: Field): z.ZodType => readSchema(field).optional());

type Shape = Record<string, z.ZodType>;

export const fieldsShape = (fields: Record<string, Field>): Shape =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, inputSchema(field)]));

/** For a command's arguments: one that is `required` must be there. */
export const argumentsShape = (fields: Record<string, Field>): Shape =>
  Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      field.required
        ? readSchema(field).refine((value) => !isBlank(value), `${field.label}不能为空`)
        : inputSchema(field),
    ]),
  );

export function inputShape(record: Declaration, call: 'create' | 'update'): Shape {
  const writable = fieldsOf(record).filter(([, field]) => !field.computed && (call === 'create' || !isSecret(field)));
  return {
    ...fieldsShape(Object.fromEntries(writable)),
    ...(takesAttachments(record) && { attachmentIds: z.array(uuid).max(1000).optional() }),
  };
}

export function filterShape(record: Declaration): Shape {
  return Object.fromEntries(filtersOf(record).map(({ param, field }) => [param, inputSchema(field)]));
}

export function dtoSchema(record: Declaration): z.ZodType {
  const readable = fieldsOf(record).filter(([, field]) => !isSecret(field));
  return z.object({
    id: idSchema(record.name),
    code: z.string().nullable(),
    version: z.int(),
    ...Object.fromEntries(readable.map(([name, field]) => [name, wireSchema(field).nullable().describe(field.label)])),
    creatorUserId: z.int().nullable(),
    creationTime: z.string(),
    lastModificationTime: z.string().nullable(),
    titles: z.record(z.string(), z.string()),
    ...(record.approval && {
      auditPhase: enumOf(auditPhases),
      auditStatus: enumOf(auditStatuses).nullable(),
      isApproved: z.boolean(),
    }),
    ...(takesAttachments(record) && { attachments: z.array(attachmentInfo).optional() }),
  });
}
