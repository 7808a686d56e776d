import { and, asc, eq, gt, isNotNull, sql } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { auditPhases, type AuditPhase } from '@/domain/terms/approval';
import type { RecordType, Row, TenantContext } from '../context';
import { attachmentsOf, type Attachment } from '../records/attachments';
import { expandRows } from '../records/read';
import { logs, runs, type Revision } from '../schema/approval';
import { coveringOf } from './covering';
import { batchDigestOf, hashOf, linksOf, opinionHash, revisionsOf, type Link } from './log';
import { differencesFrom, digestOf, entryHash } from './revisions';

/** In these phases a record is what its latest revision says. */
const LOCKED: AuditPhase[] = ['Reviewing', 'Blocked', 'Approved', 'Voided'];
const BATCH = 500;

function isIntact({ entries, digest }: Revision): boolean {
  const valuesHold = Object.entries(entries).every(([name, { hash, salt, value }]) =>
    salt === undefined ? value === undefined : hash === entryHash(name, salt, value),
  );
  return valuesHold && digestOf(entries) === digest;
}

function chainProblem(links: Link[], signed: Revision[]): string | undefined {
  for (const [index, { log, opinion, files }] of links.entries()) {
    const row = `第 ${index + 1} 条审批记录`;
    if (log.no !== index + 1 || log.previousHash !== (links[index - 1]?.log.hash ?? null))
      return `${row}缺失或顺序不对`;
    if (log.hash !== hashOf(log)) return `${row}被改动过`;
    if (opinion && opinionHash(opinion.salt, opinion.text, files) !== log.opinionHash) return `${row}的意见被改动过`;
    const revision = signed.find(({ digest }) => digest === log.revisionDigest);
    if (!revision || !isIntact(revision)) return `${row}所签的内容缺失或被改动过`;
  }
  return undefined;
}

export interface Evidence {
  links: Link[];
  signed: Revision[];
  files: Attachment[];
}

export async function evidenceOf(context: TenantContext, record: Declaration, ids: RecordId[]): Promise<Evidence> {
  const hostIds = ids.map(String);
  return {
    links: await linksOf(context, record, hostIds),
    signed: await revisionsOf(context, record, hostIds),
    files: await attachmentsOf(context, record, ids),
  };
}

/** Why the record's seal does not hold, if it does not. */
export function sealProblem(record: Declaration, row: Row, evidence: Evidence): string | undefined {
  const links = evidence.links.filter(({ log }) => log.hostId === String(row.id));
  const signed = evidence.signed.filter(({ hostId }) => hostId === String(row.id));
  const broken = chainProblem(links, signed);
  if (broken) return broken;
  const last = links.at(-1)?.log;
  const [phase, logged] = [row.auditPhase ?? 'Draft', last?.phase ?? 'Draft'];
  // A covered record's phase is checked with the record that covers it.
  if (phase !== logged && !coveringOf(record, row))
    return `状态是“${auditPhases[phase]}”，审批记录却表明是“${auditPhases[logged]}”`;
  const revision = signed.find(({ digest }) => digest === last?.revisionDigest);
  if (!revision || !LOCKED.includes(phase)) return undefined;
  const labels = differencesFrom(revision, record, row, evidence.files).map(
    (name) => record.fields[name]?.label ?? (name === 'code' ? '编号' : '附件'),
  );
  return labels.length > 0 ? `${[...new Set(labels)].join('、')}与审批时的内容不一致` : undefined;
}

/** Chains that end in a phase in which the record cannot be deleted, and have no record. */
async function vanished({ tx }: TenantContext, { record, table }: RecordType): Promise<string[]> {
  const last = await tx
    .selectDistinctOn([logs.hostId], { hostId: logs.hostId, kind: logs.kind, phase: logs.phase })
    .from(logs)
    .where(
      and(
        eq(logs.hostType, hostTypeOf(record)),
        sql`not exists (select from ${table} where ${table.id}::text = ${logs.hostId})`,
      ),
    )
    .orderBy(asc(logs.hostId), sql`${logs.no} desc`);
  return last
    .filter(({ kind, phase }) => kind !== 'Delete' && phase !== 'Draft')
    .map(({ hostId }) => `${record.label} ${hostId}：有审批记录，记录本身却不见了`);
}

export const BROKEN_BATCH = '同一批审批的记录被改动过，或有增减';

export async function batchHolds({ tx }: TenantContext, digest: string): Promise<boolean> {
  const signed = await tx
    .selectDistinct({ hostId: logs.hostId, revisionDigest: logs.revisionDigest })
    .from(logs)
    .where(eq(logs.batchDigest, digest));
  return batchDigestOf(signed) === digest;
}

async function brokenBatches(context: TenantContext, { record }: RecordType): Promise<string[]> {
  const batches = await context.tx
    .selectDistinct({ digest: logs.batchDigest, code: runs.code })
    .from(logs)
    .innerJoin(runs, eq(runs.id, logs.runId))
    .where(and(eq(logs.hostType, hostTypeOf(record)), isNotNull(logs.batchDigest)));
  const problems: string[] = [];
  for (const { digest, code } of batches)
    if (!(await batchHolds(context, digest ?? ''))) problems.push(`${record.label} ${code}：${BROKEN_BATCH}`);
  return problems;
}

export interface Verdict {
  checked: number;
  problems: string[];
}

/** Checks every record of a type, a batch to a transaction so that a running server is not held up. */
export async function verifySeals(
  type: RecordType,
  transact: <Result>(work: (context: TenantContext) => Promise<Result>) => Promise<Result>,
): Promise<Verdict> {
  const { record, table } = type;
  const problems = await transact(async (context) => [
    ...(await vanished(context, type)),
    ...(await brokenBatches(context, type)),
  ]);
  const verdict: Verdict = { checked: 0, problems };
  let rows: Row[] = [];
  do {
    const after = rows.at(-1)?.id;
    rows = await transact(async (context) => {
      const next = context.tx
        .select()
        .from(table)
        .where(after === undefined ? undefined : gt(table.id, after));
      const batch = await expandRows(context, type, await next.orderBy(asc(table.id)).limit(BATCH).for('share'));
      const evidence = await evidenceOf(
        context,
        record,
        batch.map(({ id }) => id),
      );
      for (const row of batch) {
        const problem = sealProblem(record, row, evidence);
        if (problem) verdict.problems.push(`${record.label} ${row.code}：${problem}`);
      }
      return batch;
    });
    verdict.checked += rows.length;
  } while (rows.length === BATCH);
  return verdict;
}
