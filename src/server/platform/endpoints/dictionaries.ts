import { and, asc, eq, isNull, ne, type SQL } from 'drizzle-orm';
import { permissionTo } from '@/domain/identity/permissions';
import { callsOf } from '@/domain/records/calls';
import { treeOf, type TreeNode } from '@/domain/records/tree';
import {
  dataDictionary,
  dictionaryCalls,
  PLURAL_SERVICE,
  SYNC_PERMISSION,
  type DictionaryEntry,
} from '@/domain/reference/dictionary';
import { recordType, type Change, type Context, type Row } from '../context';
import { answeringAt, eachOnItsOwn, needs, route, steppedRoute, type Access, type Route } from '../http/route';
import { addDictionaryEntries, isOfferedBy, isUnder, type DictionarySeed } from '../records/dictionary-values';
import { getRecord } from '../records/get';
import { listRecords } from '../records/list';
import { findRow } from '../records/read';
import { referrersOf, refuseCycle } from '../records/references';
import { may } from '../records/scope';
import { toDtos } from '../records/serialise';
import { conflict, forbidden, invalidField, notFound, taken } from '../refusal';
import { dataDictionaries } from '../schema/reference';
import { allTenants, inTenant } from '../tenancy/tenants';
import { randomToken } from '../vault';
import { records } from '../writing/records';

type Entry = Row<typeof dataDictionary>;
type Verb = 'Create' | 'Edit' | 'Delete';

const toDo = (verb: Verb): Access =>
  needs(permissionTo(`${verb}Node`, dataDictionary), permissionTo(`${verb}Value`, dataDictionary));

function refuseUnlessAllowed({ caller }: Context, verb: Verb, { isParent }: Pick<Entry, 'isParent'>): void {
  if (!may(caller, `${verb}${isParent ? 'Node' : 'Value'}`, dataDictionary)) throw forbidden();
}

async function checkPlace(context: Context, { before, values, changed }: Change<typeof dataDictionary>): Promise<void> {
  const { tx } = context;
  if (before && changed.has('key')) throw conflict('键保存后不能修改');
  if (before && (changed.has('isParent') || (changed.has('parentId') && !before.isParent)))
    throw conflict('选项不能移到别的字典，也不能与字典互换。请停用它，再另行添加');
  if (before && changed.has('parentId')) await refuseCycle(context, dataDictionaries, before.id, values.parentId);
  const [parent] = values.parentId
    ? await tx.select().from(dataDictionaries).where(eq(dataDictionaries.id, values.parentId))
    : [];
  if (parent && !parent.isParent) throw invalidField('parentId', `“${parent.displayName}”是选项，下面不能再添加内容`);
  const isSibling = parent ? eq(dataDictionaries.parentId, parent.id) : isNull(dataDictionaries.parentId);
  const isNamesake = and(
    isSibling,
    eq(dataDictionaries.displayName, values.displayName),
    before && ne(dataDictionaries.id, before.id),
  );
  if ((await tx.$count(dataDictionaries, isNamesake)) > 0)
    throw taken('displayName', `这里已经有“${values.displayName}”`);
}

export const dictionaryType = recordType(dataDictionary, dataDictionaries, {
  complete: (_caller, { before, values }) => ({
    key: values.key ?? before?.key ?? randomToken(9),
    isParent: values.isParent || values.parentId === null,
  }),
  async check(context, change) {
    if (change.authority === 'caller') refuseUnlessAllowed(context, change.before ? 'Edit' : 'Create', change.values);
    await checkPlace(context, change);
  },
  filters: { parentKey: isUnder },
  pickable: eq(dataDictionaries.isActive, true),
});

/** A value that a record or an answer has used retires, so that those still read as they did. */
async function deleteOrRetire(context: Context, id: string): Promise<null> {
  const entry = await findRow(context, dictionaryType, id, true);
  refuseUnlessAllowed(context, 'Delete', entry);
  if (entry.isStatic) throw conflict(`“${entry.displayName}”是内置的字典，不能删除`);
  const isUsed =
    !entry.isParent && (entry.isUsedInAnswers || (await referrersOf(context, dictionaryType, { ...entry })).length > 0);
  if (!isUsed) return records(context, dictionaryType).delete(id);
  await records(context, dictionaryType, 'command').update(id, { isActive: false });
  return null;
}

async function entriesWhere(context: Context, where?: SQL): Promise<{ items: DictionaryEntry[] }> {
  const rows = await context.tx
    .select()
    .from(dataDictionaries)
    .where(where)
    .orderBy(asc(dataDictionaries.displayOrder), asc(dataDictionaries.id));
  return { items: (await toDtos(context, dataDictionary, rows)) as DictionaryEntry[] };
}

/** The active entries under `id` with the path to it, or all of them, parents first. */
function seedsOf(
  nodes: TreeNode<DictionaryEntry>[],
  id: string | undefined,
  parentKey: string | null = null,
): DictionarySeed[] {
  return nodes.flatMap(({ key, displayName, displayOrder, isParent, children, ...node }) => {
    const below = seedsOf(children, node.id === id ? undefined : id, key);
    const isWanted = node.isActive && (id === undefined || node.id === id || below.length > 0);
    return isWanted && key ? [{ key, parentKey, displayName, displayOrder, isParent, isStatic: false }, ...below] : [];
  });
}

const standard = callsOf(dataDictionary);
const isRoot = isNull(dataDictionaries.parentId);

const sharedRoutes: Route[] = [
  route(standard.get, needs(dataDictionary.permission), (context, { id }) => getRecord(context, dictionaryType, id)),
  route(standard.getAll, needs(dataDictionary.permission), (context, query) =>
    listRecords(context, dictionaryType, { ...query }),
  ),
  route(standard.create, toDo('Create'), (context, input) => records(context, dictionaryType).create(input)),
  route(standard.update, toDo('Edit'), (context, input) =>
    records(context, dictionaryType).update(input.id, input, input.version),
  ),
  route(standard.delete, toDo('Delete'), (context, { id }) => deleteOrRetire(context, id)),
  route(dictionaryCalls.getForEdit, needs(dataDictionary.permission), (context, { id }) =>
    getRecord(context, dictionaryType, id),
  ),
  route(dictionaryCalls.getListByParentId, 'signedIn', (context, { parentId }) =>
    entriesWhere(context, parentId ? eq(dataDictionaries.parentId, parentId) : isRoot),
  ),
];

export const dictionaryRoutes: Route[] = [
  ...sharedRoutes,
  ...sharedRoutes.map((shared) =>
    answeringAt(shared, shared.call.path.replace(dataDictionary.service, PLURAL_SERVICE)),
  ),
  steppedRoute(standard.bulkDelete, toDo('Delete'), ({ input, step }) => eachOnItsOwn(step, input.ids, deleteOrRetire)),
  route(dictionaryCalls.getTree, 'signedIn', (context) => entriesWhere(context)),
  route(dictionaryCalls.getAllRoot, 'signedIn', (context) => entriesWhere(context, isRoot)),
  route(dictionaryCalls.getValues, 'signedIn', (context, { key, includeRetired }) =>
    entriesWhere(context, includeRetired ? and(isUnder(key), eq(dataDictionaries.isParent, false)) : isOfferedBy(key)),
  ),
  route(dictionaryCalls.getByKey, 'signedIn', async (context, { key }) => {
    const [entry] = (await entriesWhere(context, eq(dataDictionaries.key, key))).items;
    if (!entry) throw notFound(dataDictionary.label);
    return entry;
  }),
  steppedRoute(dictionaryCalls.syncToTenant, needs(SYNC_PERMISSION), async ({ runtime, tenantId, input, transact }) => {
    const seeds = seedsOf(treeOf((await transact(entriesWhere)).items), input.id);
    if (seeds.length === 0) throw notFound('启用中的字典');
    const targets = (await allTenants(runtime)).filter(
      ({ id, isActive }) => isActive && id !== tenantId && id === (input.tenantId ?? id),
    );
    if (input.tenantId !== undefined && targets.length === 0) throw notFound('启用中的其他租户');
    let addedCount = 0;
    for (const { id } of targets)
      addedCount += await inTenant(runtime, id, (context) => addDictionaryEntries(context, seeds));
    return { tenantCount: targets.length, addedCount };
  }),
];
