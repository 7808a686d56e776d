import { z } from 'zod';
import { typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { listOf, pageOf, paging, type Paging } from '../wire/params';

export const DIVISIONS_PERMISSION = 'Pages.Divisions';

/** From the top down. A level's name also names its service and its fields: `City`, `cityId`, `cityName`. */
export const LEVELS = ['province', 'city', 'area', 'town'] as const;
export type Level = (typeof LEVELS)[number];
export const levelLabels: Record<Level, string> = { province: '省', city: '市', area: '区县', town: '乡镇街道' };
export const CODE_LENGTHS: Record<Level, number> = { province: 2, city: 4, area: 6, town: 9 };

export const levelAbove = (level: Level): Level | undefined => LEVELS[LEVELS.indexOf(level) - 1];

const division = z.object({
  id: z.string(),
  parentId: z.string().nullable(),
  name: z.string(),
  /** With the places above it, as in 江苏省苏州市姑苏区. */
  fullName: z.string(),
  shortName: z.string(),
  shortCode: z.string(),
  isActive: z.boolean(),
  /** Added by this foundation, not shipped. */
  isCustom: z.boolean(),
});
export type Division = z.output<typeof division>;

export interface DivisionInput extends Paging {
  id?: string;
  parentId?: string;
  name?: string;
  shortName?: string;
  shortCode?: string;
  isActive?: boolean;
}

/** `name` and `parentId` also travel under the level's own names, such as `cityName` and `provinceId`. */
export function ownNames(level: Level): { name: string; parentId?: string } {
  const above = levelAbove(level);
  return { name: `${level}Name`, ...(above && { parentId: `${above}Id` }) };
}

function declareCalls(level: Level) {
  const call = appCall(level.replace(/^./, (letter) => letter.toUpperCase()));
  const text = z.string().trim().max(50).optional();
  const aliases = Object.fromEntries(Object.values(ownNames(level)).map((name) => [name, text]));
  const shape = {
    parentId: text,
    name: text,
    shortName: text,
    shortCode: text,
    isActive: z.boolean().optional(),
    ...aliases,
  };
  const dto = typed<Division>(division.extend(aliases));
  const id = z.string({ error: '请填写区划代码' }).trim();
  const written = typed<DivisionInput & { id: string }>(z.object({ id, ...shape }));
  return {
    get: call('GET', 'Get', z.object({ id }), dto),
    getAll: call('GET', 'GetAll', typed<DivisionInput>(z.object({ ...shape, ...paging(1000) })), pageOf(dto)),
    /** What a picker offers: the active ones, unpaged. */
    getAllList: call('GET', 'GetAllList', typed<DivisionInput>(z.object(shape)), listOf(dto)),
    create: call('POST', 'Create', written, dto),
    update: call('PUT', 'Update', written, dto),
    delete: call('DELETE', 'Delete', z.object({ id }), z.null()),
  };
}

export const divisionCalls = {
  province: declareCalls('province'),
  city: declareCalls('city'),
  area: declareCalls('area'),
  town: declareCalls('town'),
};

/** A place at any level, with the codes from its province down to itself. */
export const region = z.object({ codes: z.array(z.string().max(9)).min(1).max(4), name: z.string().max(200) });
export type Region = z.output<typeof region>;

export const searchRegions = appCall('Region')(
  'GET',
  'GetByKeyword',
  z.object({ keyword: z.string().max(50) }),
  listOf(region),
);

export const REGION_CODES = ['provinceId', 'cityId', 'areaId', 'townId'] as const;

const code = (level: Level) => f.text(`${levelLabels[level]}代码`, { internal: true, identifier: true, maxLength: 9 });

/** Spread into a declaration. Callers send the codes or the name; the pipeline works out the other. */
export const regionFields = {
  regionName: f.text('所在地区', { region: true, aliases: ['地区', '所在地', '省市区', '省市县', '行政区划'] }),
  provinceId: code('province'),
  cityId: code('city'),
  areaId: code('area'),
  townId: code('town'),
  address: f.text('详细地址', { aliases: ['地址', '办公地址', '通讯地址'] }),
};

export const hasRegion = ({ fields }: Declaration): boolean =>
  fields.regionName?.kind === 'text' && fields.regionName.region === true;
