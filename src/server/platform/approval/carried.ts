import { and, asc, eq, not } from 'drizzle-orm';
import { alias } from 'drizzle-orm/pg-core';
import type { LogEntry } from '@/domain/approval/calls';
import type { RouteNode } from '@/domain/approval/run';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Context } from '../context';
import { only } from '../database/rows';
import { typeNamed } from '../records/scope';
import { auditFlows, logs, runItems, runs, tasks, type Task } from '../schema/approval';
import type { Case, Submission } from './case';
import { linksOf, toLogEntry } from './log';
import { overrunAhead } from './overruns';

// A record that repeats an approved one need not be reviewed by the same people again.

interface Carrying {
  carried?: { runId: string; detail: string };
  /** For the applicant, who may have expected it to be carried. */
  whyNot?: string;
}

type Signature = Pick<Task, 'userId' | 'onBehalfOfId'>;

/** One person fills one seat of a countersign, whomever they signed for. */
function isSignedBy(passes: Signature[], { mode, reviewerIds, emptySeats }: RouteNode): boolean {
  const signers = reviewerIds.flatMap(
    (id) =>
      (passes.find(({ userId }) => userId === id) ?? passes.find(({ onBehalfOfId }) => onBehalfOfId === id))?.userId ??
      [],
  );
  if (signers.length === 0) return false;
  return mode === 'AuditOne' || (emptySeats.length === 0 && new Set(signers).size === reviewerIds.length);
}

/** A first submission alone, and only if nobody whom its own flow would ask is left out. */
export async function carriedApproval(
  context: Context,
  approval: Case,
  { flow, origin, route }: Submission,
): Promise<Carrying> {
  const [{ tx }, { type, row, rows, people }] = [context, approval];
  if (!type.rules.carriedFrom || rows.length > 1 || route.length === 0) return {};
  const isChosen = (await tx.$count(auditFlows, and(eq(auditFlows.id, flow.flowId), auditFlows.carriesApproval))) > 0;
  const isOwnLog = and(eq(logs.hostType, hostTypeOf(type.record)), eq(logs.hostId, String(row.id)));
  if (!isChosen || (await tx.$count(logs, isOwnLog)) > 0) return {};
  const precedent = await type.rules.carriedFrom(context, row);
  if (!precedent) return {};

  const name = `${precedent.record.label} ${precedent.row.code}`;
  const isItsRun = and(
    eq(runItems.hostType, hostTypeOf(precedent.record)),
    eq(runItems.hostId, String(precedent.row.id)),
    runItems.isLatest,
  );
  const passes = await tx
    .select({ runId: tasks.runId, userId: tasks.userId, onBehalfOfId: tasks.onBehalfOfId })
    .from(runItems)
    .innerJoin(tasks, and(eq(tasks.runId, runItems.runId), eq(tasks.state, 'Pass'), not(tasks.isVoid)))
    .where(isItsRun)
    .orderBy(asc(tasks.no));
  const impartial = passes.filter(({ userId }) => !origin.authorIds.includes(userId ?? 0));
  const unsigned = route.find((node) => !isSignedBy(impartial, node));
  const objection =
    precedent.objection ??
    (unsigned && `“${unsigned.desc}”的审批人没有审批过它`) ??
    ((await overrunAhead(context, approval)) && '超出了预算或限额，理由须经审批');
  if (objection) return { whyNot: `不能沿用${name} 的审批：${objection}` };
  const signers = [...new Set(passes.map(({ userId }) => people.nameOf(userId ?? 0)))].join('、');
  return { carried: { runId: only(passes).runId, detail: `沿用${name} 的审批（${signers}已同意）` } };
}

/** The signatures that a record's run carried, as entries for its own trail. */
export async function carriedEntries(context: Context, record: Declaration, id: RecordId): Promise<LogEntry[]> {
  if (!record.approval?.carriesFrom) return [];
  const earlier = alias(runs, 'earlier');
  const [found] = await context.tx
    .select({ id: earlier.id, hostType: earlier.hostType, hostId: earlier.hostId, code: earlier.code })
    .from(runItems)
    .innerJoin(runs, eq(runs.id, runItems.runId))
    .innerJoin(earlier, eq(earlier.id, runs.carriedRunId))
    .where(and(eq(runItems.hostType, hostTypeOf(record)), eq(runItems.hostId, String(id))));
  if (!found) return [];
  const source = typeNamed(context.runtime, found.hostType).record;
  // The opinions stay with the earlier record, which this one's readers may not all read.
  const where = { opinion: null, attachments: [], detail: `签在${source.label} ${found.code} 上` };
  return (await linksOf(context, source, [found.hostId]))
    .filter(({ log, isVoid }) => log.runId === found.id && log.kind === 'Pass' && !isVoid)
    .map((link) => Object.assign(toLogEntry(link), where));
}
