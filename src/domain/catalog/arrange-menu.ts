import type { OrganizationType } from '@/domain/identity/organization-unit';
import type { permissionDefinition } from '@/domain/identity/permission-definition';
import { flattenPages, type Gathering } from '@/domain/identity/permissions';
import type { Dto } from '@/domain/records/declaration';
import type { TreeNode } from '@/domain/records/tree';
import { menu } from './menu';
import { joinedGroups, nameOfGathering, ownAreas, tabSets } from './menu-layout';

// The tenant's stored tree is never rewritten. It is gathered as it is drawn, around whatever the tenant has changed.

type Stored = TreeNode<Dto<typeof permissionDefinition>>;

export interface MenuEntry {
  name: string;
  label: string;
  icon: string | null;
  url: string | null;
  children: MenuEntry[];
  /** The pages that share this entry. Its `url` is the first's. */
  tabs: MenuEntry[];
}

interface Entry extends MenuEntry {
  children: Entry[];
  isRenamed: boolean;
  /** It stands where it was delivered and holds nothing else. A group also has the name and rank that it came with. */
  mayGather: boolean;
}

export interface MenuReader {
  roles: readonly string[];
  permissions: readonly string[];
  organizationType: OrganizationType;
  labelOf: (name: string, displayName: string) => string;
}

const delivered = new Map(flattenPages(menu).map((page) => [page.name, page]));
const singleEntries = new Set(menu.filter(({ tabs }) => tabs === 'all').map(({ name }) => name));

/** An upgrade that adds a page shifts the ranks of those after it, so only an edited row counts. */
const isReordered = ({ name, version, displayOrder }: Stored): boolean =>
  version > 1 && displayOrder !== (delivered.get(name)?.displayOrder ?? displayOrder);

/** Replaces the members of each gathering with one entry, where the first of them stood. */
function gather(
  entries: Entry[],
  gatherings: readonly Gathering[],
  join: (members: [Entry, ...Entry[]], gathering: Gathering) => Entry | undefined,
): Entry[] {
  return gatherings.reduce((all, gathering) => {
    const members = all.filter(({ name, mayGather }) => mayGather && gathering.of.some((page) => page.name === name));
    const [first, ...rest] = members;
    const joined = first && join([first, ...rest], gathering);
    return joined ? all.flatMap((entry) => (entry === first ? [joined] : members.includes(entry) ? [] : [entry])) : all;
  }, entries);
}

const labelled = (gathering: Gathering, { labelOf }: MenuReader): string | undefined =>
  gathering.label && labelOf(nameOfGathering(gathering), gathering.label);

/** Renaming an entry's first tab renames the entry. */
function withTabs(tabs: [Entry, ...Entry[]], label?: string): Entry {
  const [first] = tabs;
  return { ...first, label: first.isRenamed ? first.label : (label ?? first.label), tabs };
}

function entriesOf(nodes: Stored[], parentName: string | null, reader: MenuReader): Entry[] {
  const { permissions, organizationType, labelOf } = reader;
  const isShown = ({ name, isHiddenForMenu, permissionDefinitionScopes }: Stored): boolean =>
    permissions.includes(name) && !isHiddenForMenu && permissionDefinitionScopes.includes(organizationType);
  const entries = nodes.filter(isShown).flatMap((node): Entry[] => {
    const { name, displayName, icon, url } = node;
    const children = entriesOf(node.children, name, reader);
    const [first, ...rest] = children;
    if (url === null && !first) return [];
    const given = delivered.get(name);
    // A row that nobody has edited may still differ from this version's, if an earlier one delivered it.
    const isEdited = node.version > 1;
    const isRenamed = isEdited && displayName !== given?.displayName;
    const isMoved = isEdited && (parentName !== given?.parentName || url !== given.url);
    const isRestyled = isRenamed || isReordered(node) || (isEdited && icon !== given?.icon);
    const isPlain = url ? !first : !isRestyled && children.every((child) => child.mayGather);
    const mayGather = given !== undefined && !isMoved && isPlain;
    const entry = { name, label: labelOf(name, displayName), icon, url, children, tabs: [], isRenamed, mayGather };
    return first && mayGather && singleEntries.has(name)
      ? [{ ...withTabs([first, ...rest], entry.label), name, icon }]
      : [entry];
  });
  return gather(entries, tabSets, (tabs, set) => ({
    ...withTabs(tabs, labelled(set, reader)),
    name: nameOfGathering(set),
  }));
}

/** What one person's sidebar shows: the entries that they hold, that are not hidden, and that suit their organisation. */
export function arrangeMenu(nodes: Stored[], reader: MenuReader): MenuEntry[] {
  const entries = gather(entriesOf(nodes, null, reader), joinedGroups, (groups, joined) => {
    const host = groups.find(({ name }) => name === joined.of[0]?.name);
    if (!host || groups.length === 1) return undefined;
    const children = groups.flatMap((group) => (group.url ? [group] : group.children));
    return { ...host, label: labelled(joined, reader) ?? host.label, children };
  });
  // A foundation that has put its groups in order keeps that order for everyone.
  if (nodes.some((node) => node.url === null && isReordered(node))) return entries;
  const area = ownAreas.find(([role]) => reader.roles.includes(role))?.[1];
  const own = entries.find(({ name }) => name === area?.name);
  if (!own) return entries;
  const place = entries.findIndex((entry) => entry === own || delivered.get(entry.name)?.url === null);
  return entries.filter((entry) => entry !== own).toSpliced(place, 0, own);
}

/** The entries from the top down to the one that leads to `path`, and then its tab. */
export function trailTo(entries: MenuEntry[], path: string | undefined): MenuEntry[] {
  for (const entry of entries) {
    const below = trailTo([...entry.children, ...entry.tabs], path);
    if (entry.url === path || below.length > 0) return [entry, ...below];
  }
  return [];
}
