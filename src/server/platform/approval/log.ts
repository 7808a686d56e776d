import { and, asc, desc, eq, sql } from 'drizzle-orm';
import type { LogEntry } from '@/domain/approval/calls';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { Context, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { builtOnceForIds } from '../database/prepared';
import { insertMany, only, ROWS_AT_ONCE } from '../database/rows';
import { chunksOf } from '../paced';
import {
  applyAttachments,
  NO_ATTACHMENTS,
  planAttachments,
  toAttachmentInfo,
  type Attachment,
} from '../records/attachments';
import { canonicalJson } from '../records/serialise';
import { logs, opinions, revisions, tasks, type Log, type Revision } from '../schema/approval';
import { attachments } from '../schema/files';
import { randomToken, sha256 } from '../vault';

export const opinionHash = (salt: string, text: string, files: Attachment[]): string =>
  sha256(canonicalJson([salt, text, ...files.map((file) => [file.id, file.fileName, file.sha256])]));

/** The columns are listed, in a fixed order, so that one added later leaves the old hashes as they are. */
export function hashOf(log: Omit<Log, 'hash'>): string {
  const where = [log.tenantId, log.hostType, log.hostId, log.no, log.runId, log.taskId];
  const what = [log.action, log.kind, log.nodeDesc, log.userId, log.userName, log.detail, log.phase, log.nodeIndex];
  const signed = [log.opinionHash, log.revisionDigest, log.previousHash, ...(log.batchDigest ? [log.batchDigest] : [])];
  return sha256(canonicalJson([...where, ...what, log.time.toISOString(), ...signed]));
}

/** Binds each log row of a batch to all the others' records: none can be changed, added or taken out unseen. */
export const batchDigestOf = (signed: { hostId: string; revisionDigest: string }[]): string =>
  sha256(
    signed
      .map(({ hostId, revisionDigest }) => `${hostId} ${revisionDigest}`)
      .toSorted()
      .join('\n'),
  );

/** An opinion's files belong to the record for access, and to the opinion for the seal. */
async function storeOpinion(
  context: Context,
  record: Declaration,
  row: Row,
  text = '',
  fileIds: string[] = [],
): Promise<string | null> {
  if (!text && fileIds.length === 0) return null;
  const { tx } = context;
  const plan = fileIds.length > 0 ? await planAttachments(context, record, null, fileIds) : NO_ATTACHMENTS;
  await applyAttachments(context, record, row.id, plan);
  const own = isAnyOf(attachments.id, plan.added);
  const files =
    plan.added.length > 0 ? await tx.select().from(attachments).where(own).orderBy(asc(attachments.id)) : [];
  const salt = randomToken(12);
  const hash = opinionHash(salt, text, files);
  await insertMany(tx, opinions, [{ hash, salt, text }]);
  if (files.length > 0) await tx.update(attachments).set({ opinionHash: hash }).where(own);
  return hash;
}

type NewLog = Pick<Log, 'runId' | 'taskId' | 'kind' | 'nodeDesc' | 'detail' | 'phase' | 'nodeIndex'> & {
  opinion?: string;
  attachmentIds?: string[];
};

const selectDigests = builtOnceForIds((tx, isListed) =>
  tx
    .selectDistinctOn([revisions.hostId], { hostId: revisions.hostId, revisionDigest: revisions.digest })
    .from(revisions)
    .where(and(eq(revisions.hostType, sql.placeholder('hostType')), isListed(revisions.hostId)))
    .orderBy(asc(revisions.hostId), desc(revisions.no)),
);

const selectLastRows = builtOnceForIds((tx, isListed) =>
  tx
    .selectDistinctOn([logs.hostId], { hostId: logs.hostId, no: logs.no, hash: logs.hash })
    .from(logs)
    .where(and(eq(logs.hostType, sql.placeholder('hostType')), isListed(logs.hostId)))
    .orderBy(asc(logs.hostId), desc(logs.no)),
);

/** Adds one row to each record's chain, signing its latest revision. */
export async function appendLog(
  context: Context,
  record: Declaration,
  rows: Row[],
  { opinion, attachmentIds, ...event }: NewLog,
): Promise<void> {
  const { tx, tenantId, caller, now } = context;
  const hostType = hostTypeOf(record);
  const hostIds = rows.map(({ id }) => String(id));
  const [digests, lastRows] = await Promise.all([
    selectDigests(tx, hostIds, { hostType }),
    selectLastRows(tx, hostIds, { hostType }),
  ]);
  const signed = new Map(digests.map(({ hostId, revisionDigest }) => [hostId, revisionDigest]));
  const last = new Map(lastRows.map((log) => [log.hostId, log]));
  const action: Log['action'] = event.kind === 'Pass' || event.kind === 'Reject' ? event.kind : 'Audit';
  const common = {
    ...event,
    tenantId,
    hostType,
    action,
    userId: caller.userId,
    userName: caller.fullName,
    time: now,
    batchDigest: rows.length > 1 ? batchDigestOf(digests) : null,
    opinionHash: await storeOpinion(context, record, only(rows), opinion, attachmentIds),
  };
  const linkOf = (hostId: string): Log => {
    const previous = last.get(hostId);
    const log = {
      ...common,
      hostId,
      no: (previous?.no ?? 0) + 1,
      revisionDigest: signed.get(hostId) ?? '',
      previousHash: previous?.hash ?? null,
    };
    return { ...log, hash: hashOf(log) };
  };
  for (const part of chunksOf(context, '记录审批', hostIds, ROWS_AT_ONCE)) await insertMany(tx, logs, part.map(linkOf));
}

export interface Link {
  log: Log;
  opinion: { salt: string; text: string } | null;
  files: Attachment[];
  isVoid: boolean | null;
}

/** The chains of these records, oldest row first. */
export async function linksOf({ tx }: TenantContext, record: Declaration, hostIds: string[]): Promise<Link[]> {
  const links = await tx
    .select({ log: logs, opinion: { salt: opinions.salt, text: opinions.text }, isVoid: tasks.isVoid })
    .from(logs)
    .leftJoin(opinions, eq(opinions.hash, logs.opinionHash))
    .leftJoin(tasks, eq(tasks.id, logs.taskId))
    .where(and(eq(logs.hostType, hostTypeOf(record)), isAnyOf(logs.hostId, hostIds)))
    .orderBy(asc(logs.no));
  const hashes = links.flatMap(({ log }) => log.opinionHash ?? []);
  const files = await tx
    .select()
    .from(attachments)
    .where(isAnyOf(attachments.opinionHash, hashes))
    .orderBy(asc(attachments.id));
  return links.map((link) => ({ ...link, files: files.filter((file) => file.opinionHash === link.log.opinionHash) }));
}

export function revisionsOf({ tx }: TenantContext, record: Declaration, hostIds: string[]): Promise<Revision[]> {
  return tx
    .select()
    .from(revisions)
    .where(and(eq(revisions.hostType, hostTypeOf(record)), isAnyOf(revisions.hostId, hostIds)))
    .orderBy(asc(revisions.no));
}

export function toLogEntry({ log, opinion, files, isVoid }: Link): LogEntry {
  const { action, kind, nodeDesc, userName, detail, hash } = log;
  return {
    action,
    kind,
    nodeDesc,
    userName,
    opinion: opinion?.text || null,
    attachments: files.map(toAttachmentInfo),
    detail,
    isVoid: kind === 'Pass' && isVoid === true,
    time: log.time.toISOString(),
    hash,
  };
}
