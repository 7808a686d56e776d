import { z } from 'zod';
import { typed } from './calls';
import { defineRecord, lineFields, type Declaration, type Values } from './declaration';
import type { Fields, LineShape } from './fields';
import { wireSchema } from './schemas';

const POSITION = { kind: 'integer', label: '序号', required: true, computed: true } as const;

type Placed<F extends Fields> = F & {
  parentId: { kind: 'ref'; label: string; to: string; required: true; computed: true };
  position: typeof POSITION;
};

interface LinesOptions<Name extends string, F extends Fields> {
  name: Name;
  label: string;
  /** The name of the record that they belong to. */
  of: string;
  /** A line is saved whole or not at all, so `required` binds in a draft too. */
  fields: F;
  title: keyof F & string;
  /** What a line adds to the running total, in fen, from its numbers alone. */
  amount?: (line: Partial<Record<keyof F, unknown>>) => number;
}

export type Lines<Name extends string = string, F extends Fields = Fields> = Declaration &
  LineShape & { name: Name; fields: Placed<F> };

/** The line items of a record. They have a table of their own, and ids that last, so other records can refer to one. */
export function defineLines<const Name extends string, const F extends Fields>({
  of,
  fields,
  amount,
  ...named
}: LinesOptions<Name, F>): Lines<Name, F> {
  const parentId = { kind: 'ref', label: '所属记录', to: of, required: true, computed: true } as const;
  const service = named.name.replace(/^./, (first) => first.toUpperCase());
  const lines: Declaration = { ...named, service, permission: '', fields: { ...fields, parentId, position: POSITION } };
  return defineRecord({ ...lines, lineAmount: amount }) as Declaration as Lines<Name, F>;
}

export type Line<F extends Fields> = Values<Declaration<F> & { fields: F }> & { id: string };

interface LinesField<F extends Fields, Required> {
  kind: 'structured';
  label: string;
  virtual: true;
  required: Required;
  lines: Lines;
  schema: z.ZodType<Line<F>[]>;
}

export function linesField<F extends Fields, const Required extends boolean = false>(
  label: string,
  lines: Lines<string, F>,
  options?: { required: Required },
): LinesField<F, Required> {
  const cells = lineFields(lines).map(([name, field]) => [name, wireSchema(field).nullish().describe(field.label)]);
  const line = z.object({ id: z.string().nullish().describe('Left out for a new line'), ...Object.fromEntries(cells) });
  return {
    kind: 'structured',
    label,
    virtual: true,
    required: (options?.required ?? false) as Required,
    lines,
    schema: typed<Line<F>[]>(z.array(line)),
  };
}
