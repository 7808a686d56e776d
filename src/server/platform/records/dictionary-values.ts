import { eq, sql, type SQL } from 'drizzle-orm';
import type { Field } from '@/domain/records/fields';
import { builtInDictionaries } from '@/domain/reference/dictionary';
import type { TenantContext } from '../context';
import { newId } from '../database/columns';
import { insertMany } from '../database/rows';
import { dataDictionaries } from '../schema/reference';
import { searchKeyOf } from '../schema/search-key';
import { writable } from './derived-rows';

/** The active values of the dictionary with this key. */
export const isOfferedBy = (key: string): SQL =>
  sql`${dataDictionaries.isActive} and not ${dataDictionaries.isParent} and ${isUnder(key)}`;

export const isUnder = (key: string): SQL =>
  sql`${dataDictionaries.parentId} = (select parent.id from ${dataDictionaries} parent where parent.key = ${key})`;

/** What a reference may newly be set to, beyond being in the caller's scope. */
export const isChoosable = (field: Field): SQL | undefined =>
  field.kind === 'ref' && field.dictionary ? isOfferedBy(field.dictionary) : undefined;

export interface DictionarySeed {
  key: string;
  parentKey: string | null;
  displayName: string;
  displayOrder: number;
  isParent: boolean;
  isStatic: boolean;
}

/** Adds the entries that the tenant lacks, by key or by name, and changes none that it has. Parents come first. */
export async function addDictionaryEntries({ tx }: TenantContext, seeds: DictionarySeed[]): Promise<number> {
  const known = await tx.select().from(dataDictionaries);
  const ids = new Map(known.map(({ key, id }) => [key, id]));
  const added: (typeof dataDictionaries.$inferInsert)[] = [];
  for (const { parentKey, ...seed } of seeds) {
    if (ids.has(seed.key)) continue;
    const parentId = (parentKey && ids.get(parentKey)) || null;
    const namesake = known.find((entry) => entry.parentId === parentId && entry.displayName === seed.displayName);
    const id = namesake && !seed.isStatic ? namesake.id : newId();
    ids.set(seed.key, id);
    if (id !== namesake?.id) added.push({ ...seed, id, parentId, searchKey: searchKeyOf(seed.displayName) });
  }
  await insertMany(tx, writable(dataDictionaries), added);
  return added.length;
}

/** Each built-in dictionary is given once; after that its values are the tenant's to change. */
export async function addDefaultDictionaries(context: TenantContext): Promise<void> {
  const known = await context.tx
    .select({ key: dataDictionaries.key })
    .from(dataDictionaries)
    .where(eq(dataDictionaries.isParent, true));
  const seeds = Object.entries(builtInDictionaries).flatMap(([key, { label, values }], order): DictionarySeed[] => {
    if (known.some((entry) => entry.key === key)) return [];
    return [
      { key, parentKey: null, displayName: label, displayOrder: (order + 1) * 10, isParent: true, isStatic: true },
      ...values.split(/\s+/).map((displayName, index) => ({
        key: `${key}.${index + 1}`,
        parentKey: key,
        displayName,
        displayOrder: (index + 1) * 10,
        isParent: false,
        isStatic: false,
      })),
    ];
  });
  if (seeds.length > 0) await addDictionaryEntries(context, seeds);
}
