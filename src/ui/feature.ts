import { createContext, lazy, type ComponentType } from 'react';
import { loadChunk } from '@/api/chunks';
import { permissionTo } from '@/domain/identity/permissions';
import type { Declaration, Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';

export type Load = () => Promise<ComponentType>;

export interface Screen {
  path: string;
  title: string;
  load: Load;
  permission?: string;
  /** The path of the screen above it in the breadcrumbs. */
  parent?: string;
  /** On a record's own page, its type: this is where a search result leads. */
  shows?: Declaration;
  /** Drawn without the menu and the top bar, for printing. */
  bare?: boolean;
}

/** Where a type's screens are. A path without `:id` takes `?id=`. */
export interface RecordPaths {
  list: string;
  create: string;
  edit: string;
  detail: string;
  /** With `:reportName`. Left out, an import shows its result in its dialog. */
  importResult?: string;
}

export const pathsUnder = (base: string): RecordPaths => ({
  list: `${base}/list`,
  create: `${base}/create`,
  edit: `${base}/edit/:id`,
  detail: `${base}/detail/:id`,
});

export const pathTo = (path: string, id: RecordId): string =>
  path.includes(':id') ? path.replace(':id', String(id)) : `${path}?id=${id}`;

/** How to show an approvable record outside its own feature, as the inbox does. */
export interface RecordView {
  record: Declaration;
  paths: RecordPaths;
  Facts: ComponentType;
  /** For a type with a machine of its own beside the approval's: whether that one still lets it be edited and submitted. */
  isSubmittable?: (dto: Dto) => boolean;
  /** What the timeline calls the amendment that first fills a field, where that is a step of its own, such as paying. */
  step?: { field: string; verb: string };
}

/** What a feature gives to the app. */
export interface Feature {
  screens: Screen[];
  views?: RecordView[];
  homePanels?: HomePanel[];
  projectTabs?: ProjectTab[];
  /** Pages for people who are not signed in. `PUBLIC_PATHS` must list them, for the entry bundle. */
  publicScreens?: Screen[];
}

/** What a feature adds to the home page. */
export interface HomePanel {
  name: string;
  Panel: ComponentType;
}

export const HomePanels = createContext<readonly HomePanel[]>([]);

export const homePanel = (name: string, load: Load): HomePanel => ({
  name,
  Panel: lazy(async () => ({ default: await loadChunk(load) })),
});

export interface ProjectTabProps {
  projectId: string;
  /** Neither closed nor terminated. */
  isLive: boolean;
}

/** What a feature adds to a project's workspace, for those who hold the permission. */
export interface ProjectTab {
  name: string;
  label: string;
  permission: string;
  Tab: ComponentType<ProjectTabProps>;
}

export const ProjectTabs = createContext<readonly ProjectTab[]>([]);

export function projectTab(
  name: string,
  label: string,
  permission: string,
  load: () => Promise<ProjectTab['Tab']>,
): ProjectTab {
  return { name, label, permission, Tab: lazy(async () => ({ default: await loadChunk(load) })) };
}

export const RecordViews = createContext<readonly RecordView[]>([]);

export function recordView(record: Declaration, paths: RecordPaths, loadFacts: Load): RecordView {
  return { record, paths, Facts: lazy(async () => ({ default: await loadChunk(loadFacts) })) };
}

/** The usual four screens of a type, from a module that exports `List`, `Form` and `Detail`. */
export function recordScreens(
  record: Declaration,
  paths: RecordPaths,
  load: () => Promise<Record<'List' | 'Form' | 'Detail', ComponentType>>,
): Screen[] {
  const { label, permission } = record;
  const [parent, form] = [paths.list, async () => (await load()).Form];
  // The server decides for one approvable record, since holding its task or having applied is enough.
  const unlessApprovable = (name: string): string | undefined => (record.approval ? undefined : name);
  const { importResult } = paths;
  const resultPage: Load = async () => (await import('./import/result-page')).importResultPage(record, paths.list);
  return [
    ...(importResult
      ? [
          {
            path: importResult,
            title: `${label}导入结果`,
            parent,
            permission: permissionTo('Import', record),
            load: resultPage,
          },
        ]
      : []),
    { path: paths.list, title: label, permission, load: async () => (await load()).List },
    { path: paths.create, title: `新建${label}`, parent, permission: permissionTo('Create', record), load: form },
    {
      path: paths.edit,
      title: `编辑${label}`,
      parent,
      permission: unlessApprovable(permissionTo('Edit', record)),
      load: form,
    },
    {
      path: paths.detail,
      title: `${label}详情`,
      shows: record,
      parent,
      permission: unlessApprovable(permission),
      load: async () => (await load()).Detail,
    },
  ];
}
