import { z } from 'zod';

export const uuid = z.guid();
export const byUuid = z.object({ id: uuid });
export const integerId = z.int32();

export function enumOf<C extends Readonly<Record<string, string>>>(
  choices: C,
): z.ZodType<keyof C & string, keyof C & string> {
  return z.enum(Object.keys(choices));
}

export interface Paging {
  sorting?: string;
  skipCount?: number;
  maxResultCount?: number;
}
export const DEFAULT_PAGE_SIZE = 10;

export function paging(limit: number): { [K in keyof Paging]-?: z.ZodOptional<z.ZodType<Paging[K], Paging[K]>> } {
  return {
    sorting: z.string().optional(),
    skipCount: z.int32().min(0).optional(),
    maxResultCount: z.int().min(1).max(limit, `每页最多 ${limit} 条`).optional(),
  };
}

export interface Page<Item> {
  totalCount: number;
  items: Item[];
}

export const pageOf = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({ totalCount: z.int(), items: z.array(item) });
export const listOf = <Item>(item: z.ZodType<Item>): z.ZodType<{ items: Item[] }> => z.object({ items: z.array(item) });

/** How many records one selection holds. */
export const MAX_SELECTION = 10_000;

export const selectedVersions = z
  .array(z.int())
  .max(MAX_SELECTION)
  .optional()
  .describe(
    'The version of each record when it was selected, in the order of the ids. One that has changed is refused',
  );

/** A bulk action treats each record on its own; `error` is null where it succeeded. */
export const bulkOutcome = listOf(z.object({ id: z.union([z.string(), z.int()]), error: z.string().nullable() }));
export type BulkOutcome = z.output<typeof bulkOutcome>;
