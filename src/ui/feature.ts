import { createContext, lazy, type ComponentType } from 'react';
import { loadChunk } from '@/api/chunks';
import type { RecordPaths } from '@/domain/pages/page';
import type { Declaration, Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';

export type Load = () => Promise<ComponentType>;

/** A component whose code loads when it is first drawn. */
export const lazily = <Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> =>
  lazy(async () => ({ default: await loadChunk(load) }));

export interface Screen {
  path: string;
  title: string;
  load: Load;
  permission?: string;
  /** The path of the screen above it in the breadcrumbs. */
  parent?: string;
  /** At a second address, the first. */
  aliasOf?: string;
  /** On a record's own page, its type: this is where a search result leads. */
  shows?: Declaration;
  /** Drawn without the menu and the top bar, for printing. */
  bare?: boolean;
}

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
  views: RecordView[];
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

export const homePanel = (name: string, load: Load): HomePanel => ({ name, Panel: lazily(load) });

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
  return { name, label, permission, Tab: lazily(load) };
}

export const RecordViews = createContext<readonly RecordView[]>([]);

/** Every feature's screens, for a link to a record of any type. */
export const Screens = createContext<readonly Screen[]>([]);
