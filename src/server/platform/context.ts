import type { SQL } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type PgBoss from 'pg-boss';
import type { BriefPoint } from '@/domain/approval/calls';
import type { AuditScope } from '@/domain/identity/engagement';
import type { UnitInfo } from '@/domain/identity/organization-unit';
import type { BuiltInPermission } from '@/domain/identity/permissions';
import type { ApprovalColumns, Declaration, FieldName, Id, Values } from '@/domain/records/declaration';
import type { ValueOf } from '@/domain/records/fields';
import type { FieldError } from '@/domain/records/read-field';
import type { Reached } from '@/machines/lifecycle';
import type { Database, Tx } from './database/database';
import type { FileStore } from './file-store';
import type { Settings } from './settings';
import type { Vault } from './vault';

// The types that every part of the server shares. They refer to each other, so they stand in one file.

/** What lives as long as the process. */
export interface Runtime {
  settings: Settings;
  database: Database;
  vault: Vault;
  queue: PgBoss;
  /** The disk. A tenant may keep its files elsewhere: ask `currentStore` or `locate`. */
  files: FileStore;
  /** The clock; tests set it. */
  now: () => Date;
  recordTypes: readonly RecordType[];
  permissions: readonly BuiltInPermission[];
}

/** Who is asking, as the database says at this moment. */
export interface Caller {
  tenantId: number;
  userId: number;
  fullName: string;
  roleNames: string[];
  permissions: ReadonlySet<string>;
  unit: UnitInfo;
  units: UnitInfo[];
  isAdmin: boolean;
  /** Acts for the foundation, not for a partner. */
  isStaff: boolean;
  /** Their organisation has yet to be admitted, so they hold no permission. */
  isApplicant: boolean;
  /** Set for a holder of the auditors' role, whatever else they hold. */
  auditor?: AuditScope;
  /** Platform mode: the view across organisations. */
  acrossUnits: boolean;
  mustChangePassword: boolean;
  /** A role of theirs requires two-step sign-in, and they have not set it up. */
  mustSetUpTwoStep: boolean;
}

/** `step` is a verb that follows 正在, such as 入账. */
export type OnProgress = (step: string, done: number, total: number) => void;

/** One transaction in one tenant. */
export interface TenantContext {
  runtime: Runtime;
  tx: Tx;
  tenantId: number;
  now: Date;
  /** One of a bulk action's transactions, whose notices should come as one. */
  isOneOfMany?: boolean;
  onProgress?: OnProgress;
}

/** One transaction on behalf of one person. */
export interface Context extends TenantContext {
  caller: Caller;
}

/**
 * On whose authority a record is read or written.
 * - `caller`: their own permissions and scope.
 * - `command`: a named command has checked a permission of its own, which stands in for the type's. The scope holds.
 * - `effect`: it follows from what has happened to another record, and the foundation does it.
 */
export type Authority = 'caller' | 'command' | 'effect';

export type BaseColumns = {
  tenantId: number;
  code: string | null;
  version: number;
  ownerUnitId: number | null;
  creatorUserId: number | null;
  creationTime: Date;
  lastModificationTime: Date | null;
  searchKey: string;
};

/** A record as stored: money in fen, sensitive fields encrypted. */
export type Row<D extends Declaration = Declaration> = Values<D> &
  BaseColumns & { id: Id<D> } & (D extends { approval: object } ? ApprovalColumns : Partial<ApprovalColumns>);

/** The values, of which a lifecycle's field takes only a state that its machine gave. */
export type ByMachine<D extends Declaration, Given> = {
  [K in keyof Given]: K extends FieldName<D>
    ? D['fields'][K] extends { lifecycle: true }
      ? Reached<Given[K]>
      : Given[K]
    : Given[K];
};

export interface Change<D extends Declaration = Declaration> {
  authority: Authority;
  /** Absent on a create. */
  before?: Row<D>;
  /** The whole record as it will be. */
  values: Values<D>;
  changed: ReadonlySet<FieldName<D>>;
}

/** A record that a file names and that does not exist, with the input that would make it. */
export interface Unknown {
  type: RecordType;
  name: string;
  input: Record<string, unknown>;
}

/** What an import's preview offers to set for the whole file, and the rows that take it. */
export interface FillOffer {
  choices: Record<string, string>;
  suits: (row: Record<string, unknown>) => boolean;
}

export interface Precedent {
  record: Declaration;
  row: Pick<Row, 'id' | 'code'>;
  /** Why its approval does not cover the later record, if it does not. */
  objection?: string;
}

export interface Ending<D extends Declaration = Declaration> {
  rows: Row<D>[];
  phase: 'Approved' | 'Rejected' | 'Voided';
  applicantId: number;
}

type Hook<Subject> = (context: Context, subject: Subject) => unknown;

/** A type's business rules, in the order in which the pipeline calls them, for a form and for each row of a file alike. */
export interface Rules<D extends Declaration = Declaration> {
  /** Gives a tenant the built-in records that it lacks, when it is created and after an upgrade. */
  addDefaults?: (context: TenantContext, occasion: { isNewTenant: boolean }) => Promise<void>;
  /** Counts a Create or an Update against a limit, outside its transaction so that a refusal counts too. */
  throttle?: (runtime: Runtime, caller: Caller, input: Partial<Values<D>>) => Promise<void>;
  /** Slow work on the input, such as hashing a password, done before the transaction opens. */
  prepare?: (input: Partial<Values<D>>) => Promise<Partial<Values<D>>>;
  /** Completes a request's input from the database, before anything is checked. */
  resolve?: (context: Context, input: Record<string, unknown>, before?: Row<D>) => Promise<Record<string, unknown>>;
  /** Computed values, and defaults that depend on the caller. */
  complete?: (caller: Caller, change: Pick<Change<D>, 'before' | 'values'>, now: Date) => Partial<Values<D>>;
  /** Computed values that come from other records. */
  derive?: (context: Context, change: Change<D>) => Promise<Partial<Values<D>>>;
  /** Rules between the record's own fields. */
  validate?: (values: Values<D>, stage: 'draft' | 'final') => FieldError[];
  /** Rules that need the database. */
  check?: Hook<Change<D>>;
  afterWrite?: Hook<Change<D> & { id: Id<D>; files: { added: string[]; removed: string[] } }>;
  /** Sees an import's rows while references are still names, and may tidy them. Returns what they name that could be made. */
  namedInImport?: (context: Context, rows: Record<string, unknown>[]) => Promise<Unknown[]>;
  importFills?: (context: Context) => Promise<Record<string, FillOffer>>;
  beforeDelete?: (context: Context, row: Row<D>, authority: Authority) => Promise<void> | void;
  afterDelete?: Hook<Row<D>>;

  /** Reads the virtual fields: one entry for each row. */
  expand?: (context: TenantContext, rows: Row<D>[]) => Promise<Partial<Values<D>>[]>;
  /** All that `expand` gives, as subqueries with no parameter. A page or a reply then needs no round trip for it. */
  expandInSql?: Record<string, SQL>;
  filters?: {
    [K in keyof D['customFilters']]: (value: ValueOf<D['customFilters'][K]>, context: Context) => SQL | undefined;
  };
  /** Narrows lists, totals and exports beyond their filters. */
  listed?: (caller: Caller, query: Record<string, unknown>) => SQL | undefined;
  /** Other organisations' rows that this one may read, though not change. */
  sharedWith?: (unitId: number) => SQL;
  /** For a type that applicants from outside file: they read and discuss their own, though they hold no permission. */
  guests?: {
    /** Who at the foundation hears from them. */
    officerOf: (context: Context, row: Row<D>) => Promise<number | null>;
    /** They have no inbox. */
    tellOfMessage: Hook<Row<D>>;
  };
  /** Narrows what the type's permission shows, where some rows need another besides. */
  shownTo?: (caller: Caller) => SQL | undefined;
  /** For a reader who gets the record as it was approved, and not what it said before. */
  hidesEditsFrom?: (caller: Caller) => boolean;
  /** Others' drafts that the caller has a part in, such as one that belongs to a record that they may read. */
  openDrafts?: (caller: Caller) => SQL | undefined;
  /** The authors of the other records whose content these put before the reviewers. */
  coAuthors?: (context: TenantContext, rows: Row<D>[]) => Promise<number[]>;
  /** References whose reach is not the caller's scope, so the type's own rules check them. A line's is `lines.name`. */
  ownReferences?: readonly string[];
  /** Narrows what a picker offers. */
  pickable?: SQL;
  /** What it offers instead to a field that says `among`. */
  pickableAmong?: (among: string) => SQL | undefined;
  /** What such a picker shows, where the title does not tell the records apart. */
  titleAmong?: SQL;

  /** What the applicant and the reviewers should check, though it does not stop the record. */
  warn?: (context: Context, row: Row<D>) => Promise<string[]>;
  /** What a reviewer should know besides the record, such as what is left after it. It reads as the foundation. */
  brief?: (context: Context, row: Row<D>) => Promise<BriefPoint[]>;
  /** Narrows the drafts that the desk counts as their creator's work. */
  ownDrafts?: Record<string, boolean>;
  /** For a type whose approval `carriesFrom` another: that record, and what this one has changed of what was approved there. */
  carriedFrom?: (context: Context, row: Row<D>) => Promise<Precedent | undefined>;
  /**
   * For each row, what makes it impossible when they are taken together. A draft may stand so, and an import says why;
   * submission and the last approval refuse it. Rows that are not stored yet have no id.
   */
  objections?: (context: Context, rows: (Values<D> & { id?: Id<D> })[]) => Promise<(string | undefined)[]>;
  /** Takes the locks under which `objections` stay true until the commit. `isFinal` if the effect follows. */
  lock?: (context: Context, rows: Row<D>[], isFinal: boolean) => Promise<void>;
  /** On submission: check limits and hold what the records ask for. May return, for each, fresh values for the reviewers to sign. */
  admit?: (context: Context, rows: Row<D>[]) => Promise<Partial<Values<D>>[] | void>;
  /**
   * For a type with the `OVERRUN` fields: for each row, a line about each limit that it would pass when they are taken
   * together. Staff must then state a reason. If `isSubmitted`, it takes the lock under which its answer stays true.
   */
  overruns?: (context: Context, rows: Row<D>[], isSubmitted: boolean) => Promise<(string | undefined)[]>;
  /**
   * Before the effect of a last approval: for each row, the references that it gains. They are stored with its phase,
   * which spares a large batch a second write of every row.
   */
  link?: (context: Context, rows: Row<D>[]) => Promise<Partial<Values<D>>[]>;
  applyEffect?: Hook<Row<D>[]>;
  /** On Void. Throws if something has been built on the records. */
  undoEffect?: Hook<Row<D>[]>;
  /** When a run ends without approval, or is voided: free what `admit` held. */
  release?: Hook<Row<D>[]>;
  /** After any event of a run has been stored and its effects carried out. */
  afterEvent?: Hook<{ rows: Row<D>[]; kind: string; opinion?: string }>;
  /** Tells the next people that a run has come to an end. Its applicant has heard. A cut-over's records have no run, and no news. */
  handOn?: Hook<Ending<D>>;
}

export type RecordTable = PgTable & Record<keyof BaseColumns | 'id', PgColumn>;

/** A declaration with its table and rules. The pipeline works on this erased form, never on a type by name. */
export interface RecordType<D extends Declaration = Declaration> {
  record: D;
  table: RecordTable;
  rules: Rules;
}

export function recordType<D extends Declaration>(
  record: D,
  table: RecordTable,
  rules: NoInfer<Rules<D>> = {},
): RecordType<D> {
  // The pipeline hands each rule only rows of its own type, which the erased form cannot say.
  return { record, table, rules: rules as unknown as Rules };
}
