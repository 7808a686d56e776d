import type { FieldError } from '@/domain/records/read-field';
import { VALIDATION_HEADING, type Help } from '@/domain/wire/envelope';

/** A request that we decline on purpose. Its message is a Chinese sentence fit for a user. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 429 | 503 | 507,
    message: string,
    readonly extra: { fields?: FieldError[]; help?: Help } = {},
  ) {
    super(message);
  }

  get details(): string {
    return this.extra.fields?.map(({ message }) => message).join('；') ?? this.message;
  }
}

export const invalid = (fields: FieldError[]): Refusal => new Refusal(400, VALIDATION_HEADING, { fields });
export const invalidField = (field: string, message: string): Refusal => invalid([{ field, message }]);
export const forbidden = (message = '您没有这项操作的权限'): Refusal => new Refusal(403, message);
export const notFound = (label: string): Refusal => new Refusal(404, `找不到这条${label}记录，它可能已被删除`);
export const conflict = (message: string, help?: Help): Refusal => new Refusal(409, message, { help });
/** A conflict that one field must change to settle. */
export const conflictOver = (field: string, message: string): Refusal =>
  new Refusal(409, message, { fields: [{ field, message }] });
export const taken = conflictOver;
