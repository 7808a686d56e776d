import { eq } from 'drizzle-orm';
import type { PermissionAction } from '@/domain/identity/permissions';
import {
  CODE_LENGTHS,
  divisionCalls,
  DIVISIONS_PERMISSION,
  levelAbove,
  levelLabels,
  LEVELS,
  ownNames,
  searchRegions,
  type Division,
  type DivisionInput,
  type Level,
} from '@/domain/reference/division';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import type { Context } from '../context';
import { needs, route, type Access, type Route } from '../http/route';
import { Divisions, levelOf, type Place } from '../reference/divisions';
import { conflict, invalidField, notFound, taken } from '../refusal';
import { divisionChanges } from '../schema/reference';

function levelRoutes(level: Level): Route[] {
  const calls = divisionCalls[level];
  const [label, names, above] = [levelLabels[level], ownNames(level), levelAbove(level)];

  function read<Input extends DivisionInput>(input: Input): Input {
    // Each level names its parent's field differently, so it is read by name.
    const given = input as unknown as Record<string, string | undefined>;
    return { ...input, name: given[names.name] ?? input.name, parentId: given[names.parentId ?? ''] ?? input.parentId };
  }

  const present = (divisions: Divisions, place: Place): Division => ({
    ...divisions.present(place),
    [names.name]: place.name,
    ...(names.parentId && { [names.parentId]: place.parentId }),
  });

  function find(divisions: Divisions, id: string): Place {
    const place = divisions.get(id);
    if (!place || levelOf(place) !== level) throw notFound(label);
    return place;
  }

  function matching(
    divisions: Divisions,
    { parentId, name = '', shortName, shortCode, isActive }: DivisionInput,
  ): Place[] {
    return (parentId ? divisions.childrenOf(parentId) : divisions.at(level)).filter(
      (place) =>
        levelOf(place) === level &&
        place.name.includes(name) &&
        place.isActive === (isActive ?? place.isActive) &&
        (!shortName || divisions.present(place).shortName.includes(shortName)) &&
        (!shortCode || divisions.present(place).shortCode === shortCode.toUpperCase()),
    );
  }

  async function store(context: Context, divisions: Divisions, place: Place): Promise<Division> {
    if (!place.name) throw invalidField('name', '名称不能为空');
    if (
      divisions
        .childrenOf(place.parentId)
        .some(({ id, name, isActive }) => isActive && place.isActive && name === place.name && id !== place.id)
    )
      throw taken('name', `这里已经有“${place.name}”`);
    await context.tx
      .insert(divisionChanges)
      .values(place)
      .onConflictDoUpdate({ target: [divisionChanges.tenantId, divisionChanges.id], set: place });
    return present(await Divisions.of(context), place);
  }

  const to = (action: PermissionAction): Access => needs(`${DIVISIONS_PERMISSION}.${action}`);
  return [
    route(calls.get, 'signedIn', async (context, { id }) => {
      const divisions = await Divisions.of(context);
      return present(divisions, find(divisions, id));
    }),
    route(calls.getAll, 'signedIn', async (context, input) => {
      const { skipCount = 0, maxResultCount = DEFAULT_PAGE_SIZE, sorting = 'id' } = input;
      if (!/^id( (asc|desc))?$/i.test(sorting)) throw invalidField('sorting', '行政区划只能按代码（id）排序');
      const divisions = await Divisions.of(context);
      const found = matching(divisions, read(input)).toSorted((a, b) =>
        a.id < b.id === /desc/i.test(sorting) ? 1 : -1,
      );
      return {
        totalCount: found.length,
        items: found.slice(skipCount, skipCount + maxResultCount).map((place) => present(divisions, place)),
      };
    }),
    route(calls.getAllList, 'signedIn', async (context, input) => {
      const wanted = read(input);
      if (level === 'town' && !wanted.parentId) throw invalidField('areaId', '乡镇街道太多，请用 areaId 指定区县');
      const divisions = await Divisions.of(context);
      return { items: matching(divisions, { ...wanted, isActive: true }).map((place) => present(divisions, place)) };
    }),
    route(calls.create, to('Create'), async (context, input) => {
      const { id, parentId, name = '', shortName, shortCode, isActive = true } = read(input);
      const divisions = await Divisions.of(context);
      if (!/^\d+$/.test(id) || levelOf({ id }) !== level)
        throw invalidField('id', `${label}的代码应为 ${CODE_LENGTHS[level]} 位数字`);
      const [holder, parent] = [divisions.get(id), divisions.get(parentId ?? null)];
      if (holder) throw taken('id', `代码 ${id} 已用于“${holder.name}”`);
      if (above && (!parent || levelOf(parent) !== above))
        throw invalidField('parentId', `请选择它所在的${levelLabels[above]}`);
      return store(context, divisions, {
        id,
        parentId: (above && parentId) ?? null,
        name,
        shortName: shortName || null,
        shortCode: shortCode?.toUpperCase() || null,
        isActive,
      });
    }),
    route(calls.update, to('Edit'), async (context, input) => {
      const divisions = await Divisions.of(context);
      const before = find(divisions, input.id);
      // A client that sends back what it read has changed only one of the two names.
      const name =
        [read(input).name, input.name].find((given) => given !== undefined && given !== before.name) ?? before.name;
      if ((read(input).parentId ?? before.parentId) !== before.parentId)
        throw conflict('行政区划不能换上级。请停用它，再在新的上级下添加');
      const { shortName = before.shortName, shortCode = before.shortCode, isActive = before.isActive } = input;
      return store(context, divisions, {
        ...before,
        name,
        shortName: shortName || null,
        shortCode: shortCode?.toUpperCase() || null,
        isActive,
      });
    }),
    // Records keep the name beside the code, so an added place may go. A shipped one can only retire.
    route(calls.delete, to('Delete'), async (context, { id }) => {
      const divisions = await Divisions.of(context);
      const place = find(divisions, id);
      if (divisions.present(place).isCustom && divisions.childrenOf(id).length === 0)
        await context.tx.delete(divisionChanges).where(eq(divisionChanges.id, id));
      else await store(context, divisions, { ...place, isActive: false });
      return null;
    }),
  ];
}

export const divisionRoutes: Route[] = [
  ...LEVELS.flatMap(levelRoutes),
  route(searchRegions, 'signedIn', async (context, { keyword }) => ({
    items: (await Divisions.of(context)).search(keyword),
  })),
];
