import { randomBytes } from 'node:crypto';
import { and, asc, desc, eq, max, sql } from 'drizzle-orm';
import { fieldsOf, hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { isKeyField } from '@/domain/records/fields';
import type { LogKind } from '@/domain/terms/approval';
import { groupBy } from '@/domain/values/group-by';
import type { Row, TenantContext } from '../context';
import { newId } from '../database/columns';
import { builtOnceForIds } from '../database/prepared';
import { insertMany, ROWS_AT_ONCE } from '../database/rows';
import { chunksOf } from '../paced';
import { attachmentsOf, type Attachment } from '../records/attachments';
import { ATTACHMENTS, canonicalJson, snapshotOf } from '../records/serialise';
import { revisions, type Revision, type RevisionEntry } from '../schema/approval';
import { sha256 } from '../vault';

// A revision is what a reviewer signs. docs/architecture.md gives the format; a change to it needs a new number.
const FORMAT = 1;
/** The fields that the type had when it was signed, so that one added later changes nothing. */
const FIELD_LIST = '$fields';
const FILE = 'file:';
const SALT_BYTES = 12;

type Content = Record<string, unknown>;

export const entryHash = (name: string, salt: string, value: unknown): string =>
  sha256(canonicalJson([salt, name, value]));

export function digestOf(entries: Record<string, RevisionEntry>): string {
  return `${FORMAT}:${sha256(canonicalJson(Object.fromEntries(Object.entries(entries).map(([name, { hash }]) => [name, hash]))))}`;
}

function contentOf(record: Declaration, row: Row, files: Attachment[]): Content {
  const own = files.filter(({ hostId }) => hostId === String(row.id));
  return {
    ...snapshotOf(record, row),
    code: row.code,
    ...Object.fromEntries(own.map((file) => [FILE + file.id, { name: file.fileName, sha256: file.sha256 }])),
  };
}

function sealed(content: Content): Record<string, RevisionEntry> {
  const entries = Object.entries(content);
  const salts = randomBytes(SALT_BYTES * entries.length);
  return Object.fromEntries(
    entries.map(([name, value], index) => {
      const salt = salts.toString('base64url', SALT_BYTES * index, SALT_BYTES * (index + 1));
      return [name, { hash: entryHash(name, salt, value), salt, value }];
    }),
  );
}

const selectLatest = builtOnceForIds((tx, isListed) =>
  tx
    .selectDistinctOn([revisions.hostId])
    .from(revisions)
    .where(and(eq(revisions.hostType, sql.placeholder('hostType')), isListed(revisions.hostId)))
    .orderBy(asc(revisions.hostId), desc(revisions.no)),
);

export async function latestRevisions(
  { tx }: TenantContext,
  record: Declaration,
  rows: Row[],
): Promise<Map<string, Revision>> {
  const hostIds = rows.map(({ id }) => String(id));
  const found = await selectLatest(tx, hostIds, { hostType: hostTypeOf(record) });
  return new Map(found.map((revision) => [revision.hostId, revision]));
}

const selectLastNumbers = builtOnceForIds((tx, isListed) =>
  tx
    .select({ hostId: revisions.hostId, no: max(revisions.no) })
    .from(revisions)
    .where(and(eq(revisions.hostType, sql.placeholder('hostType')), isListed(revisions.hostId)))
    .groupBy(revisions.hostId),
);

export async function takeRevisions(
  context: TenantContext,
  record: Declaration,
  rows: Row[],
  kind: LogKind,
): Promise<void> {
  const [hostType, hostIds] = [hostTypeOf(record), rows.map(({ id }) => String(id))];
  const [files, numbers] = await Promise.all([
    attachmentsOf(context, record, hostIds),
    selectLastNumbers(context.tx, hostIds, { hostType }),
  ]);
  const filesOf = groupBy(files, ({ hostId }) => hostId);
  const lastNo = new Map(numbers.map(({ hostId, no }) => [hostId, no]));
  const fieldList = { [FIELD_LIST]: Object.keys(record.fields) };
  function revisionOf(row: Row): typeof revisions.$inferInsert {
    const hostId = String(row.id);
    const entries = sealed({ ...contentOf(record, row, filesOf.get(hostId) ?? []), ...fieldList });
    const no = (lastNo.get(hostId) ?? 0) + 1;
    return { id: newId(), hostType, hostId, no, kind, entries, digest: digestOf(entries) };
  }
  for (const part of chunksOf(context, '封存', rows, ROWS_AT_ONCE))
    await insertMany(context.tx, revisions, part.map(revisionOf));
}

/** The fields and files in which a record differs from a revision. An erased value differs from nothing, but an amount is never erased. */
export function differencesFrom({ entries }: Revision, record: Declaration, row: Row, files: Attachment[]): string[] {
  const content = contentOf(record, row, files);
  const signedFields = (entries[FIELD_LIST]?.value ?? Object.keys(record.fields)) as string[];
  const fileNames = Object.keys({ ...entries, ...content }).filter((name) => name.startsWith(FILE));
  return ['code', ...signedFields.filter((name) => name in record.fields), ...fileNames].filter((name) => {
    const entry = entries[name];
    const isErased = entry && entry.salt === undefined && record.fields[name]?.kind !== 'money';
    return !isErased && canonicalJson(entry?.value) !== canonicalJson(content[name]);
  });
}

/** Adding a file is no key change; removing one that was signed is. */
export async function haveKeyFieldsChanged(context: TenantContext, record: Declaration, rows: Row[]): Promise<boolean> {
  const files = await attachmentsOf(
    context,
    record,
    rows.map(({ id }) => id),
  );
  const latest = await latestRevisions(context, record, rows);
  const keyFields = fieldsOf(record).flatMap(([name, field]) => (isKeyField(field) ? [name] : []));
  return rows.some((row) => {
    const revision = latest.get(String(row.id));
    return (
      !revision ||
      differencesFrom(revision, record, row, files).some((name) =>
        name.startsWith(FILE) ? name in revision.entries : keyFields.includes(name),
      )
    );
  });
}

/** A revision as a snapshot, to show what changed between two. */
export function valuesOf({ entries }: Revision): Content {
  const values = Object.entries(entries).map(([name, { value }]) => [name, value] as const);
  const files = values
    .filter(([name]) => name.startsWith(FILE))
    .map(([, file]) => (file as { name: string } | undefined)?.name);
  return { ...Object.fromEntries(values), [ATTACHMENTS]: files };
}

/** Without these fields' values and any file's name. The hashes stay, and so does the digest. */
export function withoutValues(entries: Record<string, RevisionEntry>, fields: string[]): Record<string, RevisionEntry> {
  const isErased = (name: string): boolean => fields.includes(name) || name.startsWith(FILE);
  return Object.fromEntries(
    Object.entries(entries).map(([name, entry]) => [name, isErased(name) ? { hash: entry.hash } : entry]),
  );
}
