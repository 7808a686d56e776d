import { readFileSync } from 'node:fs';
import { asc } from 'drizzle-orm';
import {
  CODE_LENGTHS,
  levelAbove,
  levelLabels,
  LEVELS,
  type Division,
  type Level,
  type Region,
} from '@/domain/reference/division';
import type { Reading } from '@/domain/values/reading';
import type { TenantContext } from '../context';
import { packagePath } from '../package';
import { divisionChanges } from '../schema/reference';
import { searchKeyOf } from '../schema/search-key';

export type Place = Omit<typeof divisionChanges.$inferSelect, 'tenantId'>;

interface Shipped {
  code: string;
  name: string;
  children?: Shipped[];
}

/** Stands where a level has no real place, as between 北京市 and its districts. */
const PLACEHOLDER = /^(市辖区|县|.*直辖县级行政区划)$/;
const SUFFIX = /((壮族|回族|维吾尔)?自治区|特别行政区|地区|街道|[省市区县盟镇乡])$/;
const MOST_FOUND = 20;

let shipped: { byId: Map<string, Place>; byParent: Map<string | null, Place[]> } | undefined;

function shippedPlaces(): NonNullable<typeof shipped> {
  if (shipped) return shipped;
  const [byId, byParent] = [new Map<string, Place>(), new Map<string | null, Place[]>()];
  function add(nodes: Shipped[], parentId: string | null): void {
    const places = nodes.map(({ code: id, name }) => ({
      id,
      parentId,
      name,
      shortName: null,
      shortCode: null,
      isActive: true,
    }));
    byParent.set(parentId, places);
    for (const place of places) byId.set(place.id, place);
    for (const { code, children } of nodes) if (children) add(children, code);
  }
  add(JSON.parse(readFileSync(packagePath('reference/pcas-code.json'), 'utf8')) as Shipped[], null);
  return (shipped = { byId, byParent });
}

const pinyinKeys = new WeakMap<Place, string[]>();

/** The full reading, then the initials. */
function pinyinOf(place: Place): string[] {
  if (!pinyinKeys.has(place)) pinyinKeys.set(place, searchKeyOf(place.name).split(' '));
  return pinyinKeys.get(place) ?? [];
}

export const levelOf = ({ id }: Pick<Place, 'id'>): Level | undefined =>
  LEVELS.find((level) => CODE_LENGTHS[level] === id.length);

function shortNameOf({ name, shortName }: Place): string {
  const bare = name.replace(SUFFIX, '');
  return shortName ?? (bare.length > 1 ? bare : name);
}

/** The divisions as one foundation sees them: the shipped ones, with its own changes laid over. */
export class Divisions {
  readonly #changes: Map<string, Place>;
  readonly #added: Place[];

  private constructor(changes: Place[]) {
    this.#changes = new Map(changes.map((place) => [place.id, place]));
    this.#added = changes.filter(({ id }) => !shippedPlaces().byId.has(id));
  }

  static async of({ tx }: TenantContext): Promise<Divisions> {
    return new Divisions(await tx.select().from(divisionChanges).orderBy(asc(divisionChanges.id)));
  }

  get(id: string | null): Place | undefined {
    return id === null ? undefined : (this.#changes.get(id) ?? shippedPlaces().byId.get(id));
  }

  childrenOf(parentId: string | null): Place[] {
    const own = (shippedPlaces().byParent.get(parentId) ?? []).map((place) => this.#changes.get(place.id) ?? place);
    return [...own, ...this.#added.filter((place) => place.parentId === parentId)];
  }

  at(level: Level): Place[] {
    const above = levelAbove(level);
    return above ? this.at(above).flatMap(({ id }) => this.childrenOf(id)) : this.childrenOf(null);
  }

  #pathTo(place: Place | undefined): Place[] {
    return place ? [...this.#pathTo(this.get(place.parentId)), place] : [];
  }

  /** Nobody writes it in an address: a placeholder, or the one county of a city that has none, such as 东莞. */
  #isUnspoken(place: Place): boolean {
    return PLACEHOLDER.test(place.name) || place.name === this.get(place.parentId)?.name;
  }

  regionOf(place: Place): Region {
    const path = this.#pathTo(place);
    return {
      codes: path.map(({ id }) => id),
      name: path.map((step) => (this.#isUnspoken(step) ? '' : step.name)).join(''),
    };
  }

  present(place: Place): Division {
    const { id, parentId, name, isActive } = place;
    const shortName = shortNameOf(place);
    const shortCode = place.shortCode ?? pinyinOf(place)[1]?.slice(0, shortName.length).toUpperCase() ?? '';
    return {
      id,
      parentId,
      name,
      fullName: this.regionOf(place).name,
      shortName,
      shortCode,
      isActive,
      isCustom: !shippedPlaces().byId.has(id),
    };
  }

  /** Each code must be active and lie within the one before it. */
  readCodes(codes: (string | null)[]): Reading<Region | null> {
    const given = codes.slice(0, codes.findLastIndex((code) => code !== null) + 1);
    let last: Place | undefined;
    for (const [index, code] of given.entries()) {
      const label = levelLabels[LEVELS[index] ?? 'town'];
      const place = this.get(code);
      if (!place) return { error: code === null ? `缺少${label}` : `中没有代码为 ${code} 的${label}` };
      if (place.parentId !== (last?.id ?? null))
        return { error: `中的“${place.name}”不是${last ? `“${last.name}”下的` : ''}${label}` };
      if (!place.isActive) return { error: `中的“${place.name}”已停用` };
      last = place;
    }
    return { value: last ? this.regionOf(last) : null };
  }

  /** The places that the text names in full, leaving out at most `skips` levels. */
  #named(parentId: string | null, text: string, skips: number): Place[] {
    return this.childrenOf(parentId).flatMap((place) => {
      if (!place.isActive) return [];
      const isUnspoken = this.#isUnspoken(place);
      const said = [place.name, shortNameOf(place)].filter((name) => text.startsWith(name));
      const below = said.flatMap((name) =>
        name === text ? [place] : this.#named(place.id, text.slice(name.length), skips),
      );
      const canSkip = isUnspoken || (skips > 0 && levelOf(place) !== 'area');
      return canSkip ? [...below, ...this.#named(place.id, text, isUnspoken ? skips : skips - 1)] : below;
    });
  }

  /** Reads a place as people write it: 江苏省苏州市姑苏区, 江苏/苏州, or 姑苏区 where only one has that name. */
  readName(written: string): Reading<Region> {
    const text = written.replace(/[\s,，、/／>·-]/g, '');
    for (const skips of [0, 2]) {
      const regions = new Map(
        this.#named(null, text, skips)
          .map((place) => this.regionOf(place))
          .toReversed()
          .map((found) => [found.name, found]),
      );
      const [first, second] = regions.values();
      if (first && second) return { error: `“${written}”不止一处（${second.name}、${first.name}），请写明省和市` };
      if (first) return { value: first };
    }
    return { error: `“${written}”在行政区划中找不到。请只写到区县或乡镇街道，门牌写在详细地址里` };
  }

  /** Larger places first. Pinyin reaches down to counties; reading 41,000 towns would hold up the server. */
  search(keyword: string): Region[] {
    const word = keyword.trim().toLowerCase();
    if (word === '') return [];
    const isPinyin = /^[a-z]+$/.test(word);
    const matches = (place: Place): boolean =>
      isPinyin ? pinyinOf(place).some((key) => key.startsWith(word)) : place.name.includes(word) || place.id === word;
    const found = LEVELS.slice(0, isPinyin ? 3 : 4)
      .flatMap((level) => this.at(level).filter(matches))
      .filter((place) => !this.#isUnspoken(place) && this.#pathTo(place).every(({ isActive }) => isActive));
    if (found.length > 0 || isPinyin) return found.slice(0, MOST_FOUND).map((place) => this.regionOf(place));
    const { value } = this.readName(word);
    return value ? [value] : [];
  }
}
