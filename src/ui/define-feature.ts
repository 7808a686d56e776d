import type { ComponentType } from 'react';
import type { PageDefinition, PermissionAction } from '@/domain/identity/permissions';
import { isRecordPage, type Pages, type RecordPage } from '@/domain/pages/page';
import { lazily, type Feature, type Load, type RecordView, type Screen } from './feature';

/** What the module of a type's screens exports. An approvable type has a stock `Detail`, which draws its facts. */
export interface RecordScreens {
  List: ComponentType;
  Form: ComponentType;
  Detail?: ComponentType;
  RecordFacts?: ComponentType;
}
export type ApprovableScreens = RecordScreens & { RecordFacts: ComponentType };

type ScreensOf<Page> = Page extends { isFormOnly: true }
  ? RecordScreens
  : Page extends { record: { approval: object } }
    ? ApprovableScreens
    : RecordScreens & { Detail: ComponentType };

type Loader<Loaded, Options> = (() => Promise<Loaded>) | ({ load: () => Promise<Loaded> } & Options);
type ViewOptions = Pick<RecordView, 'step' | 'isSubmittable'>;
type ScreenOptions = Partial<Pick<Screen, 'title' | 'permission'>>;

type Loaders<P extends Pages> = {
  [Key in keyof P as P[Key] extends { url: string } ? Key : never]: P[Key] extends RecordPage
    ? Loader<ScreensOf<P[Key]>, ViewOptions>
    : Loader<ComponentType, ScreenOptions>;
};

interface Extras extends Partial<Omit<Feature, 'views'>> {
  /** Second addresses, each with the screen that it shows. A parameter may narrow the list or fill the form. */
  aliases?: Record<string, string>;
}

/** For a screen that anyone signed in may open, or where the server decides record by record. */
export const UNGUARDED = { permission: undefined };

/** A screen that no menu entry leads to. It needs the permission of the page above it, or that of the page's `action`. */
export function below(
  { name, url }: PageDefinition,
  path: string,
  title: string,
  load: Load,
  { action, ...rest }: Partial<Screen> & { action?: PermissionAction } = {},
): Screen {
  return { path, title, load, parent: url, permission: action ? `${name}.${action}` : name, ...rest };
}

function recordScreens(page: RecordPage, load: () => Promise<RecordScreens>): Screen[] {
  const { record, paths } = page;
  const { label, permission } = record;
  const form = async () => (await load()).Form;
  const detail = async () => (await load()).Detail ?? (await import('./record/approvable-page')).pageOf(record);
  const result = async () => (await import('./import/result-page')).importResultPage(record, paths.list);
  // The server decides for one approvable record, since holding its task or having applied is enough.
  const forOne = record.approval && UNGUARDED;
  return [
    { path: paths.list, title: label, permission, load: async () => (await load()).List },
    below(page, paths.create, `新建${label}`, form, { action: 'Create' }),
    below(page, paths.edit, `编辑${label}`, form, { action: 'Edit', ...forOne }),
    below(page, paths.detail, `${label}详情`, detail, { shows: record, ...forOne }),
    below(page, paths.importResult ?? '', `${label}导入结果`, result, { action: 'Import' }),
    // Where two share an address, as a form that is also the record's page, the first stands.
  ].filter(({ path }, index, all) => path !== '' && all.findIndex((other) => other.path === path) === index);
}

/** Gives each page of an area its screens: their routes, and the view by which the inbox shows an approvable type. */
export function feature<P extends Pages>(pages: P, loaders: NoInfer<Loaders<P>>, extras: Extras = {}): Feature {
  const screens: Screen[] = [];
  const views: RecordView[] = [];
  for (const [key, loader] of Object.entries<Loader<unknown, object>>(loaders)) {
    const page = pages[key] as PageDefinition & { url: string };
    const { load, ...options } = typeof loader === 'function' ? { load: loader } : loader;
    if (!isRecordPage(page)) {
      screens.push({ path: page.url, title: page.label, permission: page.name, load: load as Load, ...options });
      continue;
    }
    const [{ record, paths }, module] = [page, load as () => Promise<ApprovableScreens>];
    screens.push(...recordScreens(page, module));
    if (record.approval)
      views.push({ record, paths, Facts: lazily(async () => (await module()).RecordFacts), ...options });
  }
  const aliases = Object.entries(extras.aliases ?? {}).map(([path, original]): Screen => {
    const screen = screens.find((candidate) => candidate.path === original);
    if (!screen) throw new Error(`No screen is at ${original}`);
    return { ...screen, path, aliasOf: original, shows: undefined };
  });
  return { ...extras, views, screens: [...screens, ...aliases, ...(extras.screens ?? [])] };
}
