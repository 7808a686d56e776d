import type { Gathering, PageDefinition } from '@/domain/identity/permissions';
import type { Declaration } from '@/domain/records/declaration';

/** An area's pages, in the order of its menu. Its feature gives a screen for each key. */
export type Pages = Readonly<Record<string, PageDefinition>>;

/** Where a type's screens are. A path without `:id` takes `?id=`. */
export interface RecordPaths {
  list: string;
  create: string;
  edit: string;
  detail: string;
  /** With `:reportName`. Left out, an import shows its result in its dialog. */
  importResult?: string;
}

export interface RecordPage<D extends Declaration = Declaration> extends PageDefinition {
  record: D;
  url: string;
  paths: RecordPaths;
}

interface RecordPageOptions extends Omit<PageDefinition, 'name' | 'label' | 'url'> {
  /** In the menu, where the record's own label will not do. */
  label?: string;
  /** The addresses that do not follow from the list's. */
  paths?: Partial<RecordPaths>;
}

const registered = new Map<string, RecordPaths>();

export function pathsOf({ name }: Pick<Declaration, 'name'>): RecordPaths {
  const paths = registered.get(name);
  if (!paths) throw new Error(`No pages.ts has a recordPage for ${name}`);
  return paths;
}

/** Registers a record type. With its list at `/a`, `/a/list` or `/a/index`, its form and its facts are under `/a`. */
export function recordPage<D extends Declaration>(record: D, url: string, options: RecordPageOptions): RecordPage<D> {
  const base = url.replace(/\/(list|index)\b.*/, '');
  const usual = { list: url, create: `${base}/create`, edit: `${base}/edit/:id`, detail: `${base}/detail/:id` };
  const paths = { ...usual, ...options.paths };
  registered.set(record.name, paths);
  return { name: record.permission, label: record.label, ...options, url, record, paths };
}

/** Registers a type that is too small for a page of facts: its form is its page. */
export function formOnlyPage(...given: Parameters<typeof recordPage>): RecordPage & { isFormOnly: true } {
  const page = recordPage(...given);
  page.paths.detail = page.paths.edit;
  return { ...page, isFormOnly: true };
}

export const isRecordPage = (page: PageDefinition): page is RecordPage => 'record' in page;

/** Some of an area's pages, as the tabs of one entry. */
export function tabsOf<P extends Pages>(pages: P, keys: (keyof P)[], name?: Omit<Gathering, 'of'>): Gathering {
  return { ...name, of: keys.map((key) => pages[key] as PageDefinition) };
}

/** The pages with all that stand below them. */
export const everyPage = (pages: readonly PageDefinition[]): PageDefinition[] =>
  pages.flatMap((page) => [page, ...everyPage(page.children ?? [])]);

/** The addresses of a type whose form and facts take `?id=`. */
export const idInQuery = (base: string): Partial<RecordPaths> => ({ edit: `${base}/edit`, detail: `${base}/detail` });
