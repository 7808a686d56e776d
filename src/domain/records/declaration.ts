import type { AttachmentInfo } from '@/domain/files/attachments';
import type { AuditPhase, AuditStatus } from '@/domain/terms/approval';
import type { DefaultRole } from '@/domain/terms/default-roles';
import { memoised } from '../values/memoised';
import type { Field, Fields, IdOf, LineShape, RecordId, ValueOf } from './fields';

/** `range` gives `xStart` and `xEnd` beside `x`; the object form names the two ends itself. */
export type FilterKind = 'equals' | 'contains' | 'range' | { readonly from: string; readonly to: string };

export interface Approval<Key extends string = string> {
  /** Its name in flows, attachments and history. It is stored, so it never changes. */
  matterType: string;
  /** What flows and the inbox call it, where the record's own label will not do. */
  label?: string;
  /** The `JZ` of `JZ-2026-000123`. */
  codePrefix: string;
  /** The roles that review it, in order, until the foundation designs its own flow. */
  defaultFlow: readonly DefaultRole[];
  /**
   * Who sees and edits a draft of the foundation's: its author, or every colleague with the permission.
   * A partner's drafts are its members' and no one else's, and one that the system made is nobody's own.
   */
  drafts: 'author' | 'shared';
  /** A request that someone makes for themselves: colleagues may not add to it once it is submitted. */
  personal?: boolean;
  /** Its author may read it without the type's permission, as an outside applicant must. */
  openToAuthor?: boolean;
  /** The label of the type whose approval it may carry instead of being reviewed again, if its flow allows. */
  carriesFrom?: string;
  /** The reference to a record that makes these by the thousand. They have its approval, and its digest for a seal. */
  coveredBy?: Key;
  /** Many records may go through one approval. A type with `import` allows it unless this is false. */
  batch?: boolean;
  /** Shown beside the record's title in the inbox. */
  summary?: readonly Key[];
}

export interface SheetImport<Key extends string = string> {
  /** The columns that a file must have. Two rows that agree in them are the same thing. */
  needs: readonly [Key, ...Key[]];
  /** Where a row and a record both have this value, it tells whether they are the same. */
  serial?: Key;
  /** Two rows that differ in one of these are different things, though a blank fits any. The account comes first. */
  apart?: readonly Key[];
  /** References that decide where money goes: a name that matches nothing fails its row, instead of being left out. */
  exact?: readonly Key[];
  /** Which way the money moves. A row whose other columns say that it did not move so is not imported. */
  flow?: 'In' | 'Out';
  /** What the preview offers to set for all rows. By default, the required fields. */
  fills?: readonly Key[];
}

export interface Declaration<F extends Fields = Fields, Key extends string = keyof F & string> {
  name: string;
  label: string;
  /** Its name in `/api/services/app/{service}/…`. */
  service: string;
  /** The page permission; `Create`, `Edit` and the other actions hang under it. */
  permission: string;
  fields: F;
  /** ABP's generated client updates it and knows no `version`, so an update may leave that out. */
  isVersionOptional?: boolean;
  /** Names the record in lists and pickers, which match its pinyin too. */
  title: Key;
  /** Gives serial codes to a type with no approval. */
  codePrefix?: string;
  /** The money field that lists total. */
  amount?: Key;
  filters?: { readonly [K in Key]?: FilterKind };
  /** Text fields that the keyword filter searches besides the title and the code. */
  search?: readonly Key[];
  /** Filters that match no one column; the type's rules give their SQL. */
  customFilters?: Fields;
  /** The order of a list that names none, as in `Sorting`. Newest first if left out. */
  sorting?: `${Key} ${'asc' | 'desc'}`;
  unique?: readonly (readonly Key[])[];
  /** Belongs to the whole tenant, not to the organisation that made it. */
  tenantWide?: boolean;
  /** Names the partner that a record is addressed or assigned to, which may read it but not change it. */
  addressedTo?: Key | 'id';
  /** Besides its author, only reviewers and overseers see it. */
  authorOnly?: boolean;
  /** Only other records' approvals and named commands write it, so it has no Create, Update or Delete. */
  readOnly?: boolean;
  /** Though it has no approval, it is saved incomplete: `required` binds when its own command submits it. */
  hasDrafts?: true;
  /** Has an Export call, as every approvable type does. */
  exportable?: boolean;
  /** Staff may search its titles to pick one: those with its page or a page that names it; `own`, its page alone; `directory`, all. */
  pickable?: true | 'own' | 'directory';
  /** It is reached only through the calls that its area declares. */
  withoutStandardCalls?: boolean;
  /** Its page has no discussion. */
  withoutDiscussion?: boolean;
  /** Has a list of attachments, as every approvable record does. */
  attachments?: boolean;
  /** Its exports are logged, its files need `OpenFile` and are logged, and deleting one erases its copies. */
  holdsPersonalData?: boolean;
  approval?: Approval<Key>;
  import?: SheetImport<Key>;
}

export type ApprovableDeclaration = Declaration & { approval: Approval };
export const isApprovable = (record: Declaration): record is ApprovableDeclaration => record.approval !== undefined;

export const hasDrafts = (record: Pick<Declaration, 'approval' | 'hasDrafts'>): boolean =>
  record.approval !== undefined || record.hasDrafts === true;

export const isExportable = (record: Declaration): boolean => isApprovable(record) || record.exportable === true;
export const takesBatches = ({ approval, import: imports }: Declaration): boolean =>
  approval !== undefined && (approval.batch ?? imports !== undefined);

export const takesAttachments = (record: Declaration): boolean => record.attachments ?? isApprovable(record);

const declared = new Map<string, Declaration>();

/** The type that a reference names. The menu imports them all. */
export function recordNamed(name: string): Declaration {
  const record = declared.get(name);
  if (!record) throw new Error(`No record is declared as ${name}`);
  return record;
}

/** What approvable records call a field of this name, for a message about a type that lacks it. */
export const usualLabelOf = (name: string): string =>
  [...declared.values()].find(({ approval, fields }) => approval && Object.hasOwn(fields, name))?.fields[name]?.label ??
  name;

/** Checks every field name that the declaration mentions, and keeps its exact type. */
export function defineRecord<const F extends Fields, const D>(
  declaration: D & Declaration<F, NoInfer<keyof F & string>> & KnownFilters<D, F>,
): D & { fields: F } {
  declared.set(declaration.name, declaration);
  return declaration;
}
type KnownFilters<D, F> = D extends { filters: infer Filters }
  ? { filters: Record<Exclude<keyof Filters, keyof F>, never> }
  : unknown;

export type FieldName<D extends Declaration> = keyof D['fields'] & string;

/** Required fields stay nullable in a type that has drafts. */
export type IsNeverNull<D, F> = F extends { default: unknown }
  ? true
  : D extends { approval: object } | { hasDrafts: true }
    ? false
    : F extends { required: true }
      ? true
      : false;

/** A record's declared values. Money is fen on the server and yuan in replies. */
export type Values<D extends Declaration> = string extends keyof D['fields']
  ? Record<string, unknown>
  : {
      -readonly [K in keyof D['fields']]:
        ValueOf<D['fields'][K]> | (IsNeverNull<D, D['fields'][K]> extends true ? never : null);
    };

export type Id<D extends Declaration> = string extends D['name'] ? RecordId : IdOf<D['name']>;

export type ApprovalColumns = {
  auditPhase: AuditPhase;
  auditStatus: AuditStatus | null;
  isApproved: boolean;
};

/** A record as the API returns it. */
export type Dto<D extends Declaration = Declaration> = Values<D> & {
  id: Id<D>;
  code: string | null;
  version: number;
  creatorUserId: number | null;
  creationTime: string;
  lastModificationTime: string | null;
  /** The titles of the records that it refers to, by field, `creatorUserId` included. */
  titles: Record<string, string>;
  /** Absent from lists. */
  attachments?: AttachmentInfo[];
} & (D extends { approval: object } ? ApprovalColumns : Partial<ApprovalColumns>);

type Looser<F> = F extends { kind: 'money' }
  ? string
  : F extends { lines: object }
    ? ValueOf<F> extends (infer Line)[]
      ? Partial<Line>[]
      : never
    : never;

/** What a caller may send. Absent leaves a value alone, and null clears it. */
export type Input<D extends Declaration = Declaration> = (string extends keyof D['fields']
  ? Record<string, unknown>
  : {
      -readonly [K in keyof D['fields']]?: ValueOf<D['fields'][K]> | Looser<D['fields'][K]> | null;
    }) & { attachmentIds?: string[] };

export const fieldsOf = memoised((record: { fields: Fields }): [string, Field][] => Object.entries(record.fields));

/** The fields that templates, imports and exports have a column for. */
export const sheetFields = memoised((record: Declaration): [string, Field][] =>
  fieldsOf(record).filter(
    ([, field]) =>
      !field.computed && !field.virtual && !field.internal && !['structured', 'image'].includes(field.kind),
  ),
);

/** An export also shows what cannot be imported: computed values, lines and lists of references. */
export const exportFields = memoised((record: Declaration): [string, Field][] =>
  fieldsOf(record).filter(([, field]) =>
    field.kind === 'structured'
      ? (field.lines ?? field.refs)
      : !field.virtual && !field.internal && field.kind !== 'image',
  ),
);

/** The fields that hold line items, each with the declaration of its lines. */
export const linesOf = memoised((record: Declaration): [string, Declaration][] =>
  fieldsOf(record).flatMap(([name, field]): [string, Declaration][] =>
    field.kind === 'structured' && field.lines ? [[name, recordNamed(field.lines.name)]] : [],
  ),
);

/** A line's own fields, without the two that place it. */
export const lineFields = memoised((lines: LineShape): [string, Field][] =>
  fieldsOf(lines).filter(([name]) => name !== 'parentId' && name !== 'position'),
);

export function fieldOf(record: Declaration, name: string): Field {
  const field = record.fields[name];
  if (!field) throw new Error(`${record.name} has no field ${name}`);
  return field;
}

/** How attachments, history and approvals name the type. */
export const hostTypeOf = (record: Declaration): string => record.approval?.matterType ?? record.service;

export function titleOf(record: Declaration, values: Record<string, unknown>): string {
  const title = values[record.title];
  return typeof title === 'string' ? title : record.label;
}

/** How a record is named among others of its type. */
export const nameOf = (record: Declaration, values: Record<string, unknown>): string =>
  [values.code, titleOf(record, values)].filter(Boolean).join(' ');

/** The same type as one form or one sheet sees it, with some fields' options changed. It has no table of its own. */
export function variantOf<D extends Declaration>(
  record: D,
  changes: { [K in FieldName<D>]?: Pick<Partial<Field>, 'label' | 'required' | 'internal' | 'computed'> },
): D {
  const fields = fieldsOf(record).map(([name, field]) => [name, { ...field, ...changes[name] }]);
  return { ...record, fields: Object.fromEntries(fields) as Fields };
}
