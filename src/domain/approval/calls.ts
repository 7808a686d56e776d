import { z } from 'zod';
import { attachmentInfo } from '@/domain/files/attachments';
import { byId, byIds, callsOf, fieldChange, typed, type ById } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { idSchema } from '@/domain/records/schemas';
import {
  auditActions,
  auditLogActions,
  auditModes,
  auditPhases,
  auditStatuses,
  logKinds,
  taskStates,
} from '@/domain/terms/approval';
import { appCall, type Call } from '@/domain/wire/call';
import { bulkOutcome, enumOf, integerId, listOf, uuid } from '@/domain/wire/params';
import { STATED, type Stated } from './overrun';
import { actor, runState } from './run';

export const opinionText = z.string().trim().max(2000, '意见最多 2000 个字').optional();
const opinion = opinionText;

export const routeStep = z.object({
  index: z.int(),
  desc: z.string(),
  auditMode: enumOf(auditModes),
  condition: z.string().nullable(),
  state: z.enum(['Skipped', 'Upcoming', 'Current', 'Passed', 'Stopped']),
  /** The authors whom a countersign names, and who therefore do not sign. */
  excusedNames: z.array(z.string()),
  /** Who decided or is waiting; for a node not yet reached, who would be asked today. */
  people: z.array(
    z.object({
      /** Null for a countersign's empty seat. */
      userId: z.int().nullable(),
      name: z.string(),
      taskId: z.string().nullable(),
      state: enumOf(taskStates).nullable(),
      eligible: z.boolean(),
      isExtra: z.boolean(),
      /** The person who is out of the office. */
      onBehalfOf: z.string().nullable(),
      dueTime: z.string().nullable(),
    }),
  ),
});
export type RouteStep = z.output<typeof routeStep>;

export const routePreview = z.object({
  flowId: z.string(),
  flowDesc: z.string(),
  nodes: z.array(routeStep),
  /** Where the submission would carry another record's approval and ask nobody: that, in words. */
  carries: z.string().nullable(),
  /** The limits that it would pass, if any. It is then refused without an `overrunReason`. */
  overrun: z.string().nullable(),
  /** Things to check that do not stop the submission, such as a likely duplicate. */
  warnings: z.array(z.string()),
});
export type RoutePreview = z.output<typeof routePreview>;

const briefPoint = z.object({ label: z.string(), text: z.string(), isConcern: z.boolean().optional() });
export type BriefPoint = z.output<typeof briefPoint>;

const auditStatus = z.object({
  auditPhase: enumOf(auditPhases),
  auditStatus: enumOf(auditStatuses).nullable(),
  flowId: z.string().nullable(),
  flowDesc: z.string().nullable(),
  flowVersion: z.int().nullable(),
  applicantName: z.string().nullable(),
  /** Who has had a copy. */
  copyNames: z.array(z.string()),
  nodes: z.array(routeStep),
  /** The caller's open task. */
  taskId: z.string().nullable(),
  /** What the latest resubmission changed. */
  changes: z.array(fieldChange),
  warnings: z.array(z.string()),
  /** What the decision needs, for the foundation's reviewers and overseers while it is under review. */
  briefing: z.array(briefPoint),
  seal: z.object({ hash: z.string(), problem: z.string().nullable() }).nullable(),
  /** How many records are approved together with this one, itself included. */
  batchSize: z.int(),
  /** With `actor`, what the browser's copy of the machine needs to draw the buttons. */
  run: runState,
  actor,
});
export type AuditStatusReply = z.output<typeof auditStatus>;

const logEntry = z.object({
  action: enumOf(auditLogActions),
  kind: enumOf(logKinds),
  nodeDesc: z.string().nullable(),
  userName: z.string(),
  opinion: z.string().nullable(),
  attachments: z.array(attachmentInfo),
  /** Where a Back went, who a task went to, or which fields were amended. */
  detail: z.string().nullable(),
  /** A Pass that a later Back, resubmission or withdrawal undid. */
  isVoid: z.boolean(),
  time: z.string(),
  hash: z.string(),
});
export type LogEntry = z.output<typeof logEntry>;

const decision = z.object({
  action: enumOf(auditActions),
  taskId: uuid.optional(),
  opinion,
  /** Temporary uploads that go with the opinion. */
  attachmentIds: z.array(uuid).max(20, '一条意见最多带 20 个附件').optional(),
  backToNode: z.int32().optional(),
  allowResume: z.boolean().optional(),
  /** With `Continue`. */
  ...STATED,
});
export type Decision = z.output<typeof decision>;
const reassignment = z.object({ userId: integerId, taskId: uuid.optional(), opinion });
export type Reassignment = z.output<typeof reassignment>;

function declareAuditCalls<D extends Declaration>(record: D) {
  const call = appCall(record.service);
  const id = idSchema(record.name);
  const dto = callsOf(record).get.output;
  const statusQuery = z.object({ audit: id.optional(), auditStatus: enumOf(auditStatuses).optional() });
  const withOpinion = typed<ById<D> & { opinion?: string }>(z.object({ id, opinion }));
  const voiding = typed<ById<D> & { opinion?: string; wholeBatch?: boolean }>(
    z.object({ id, opinion, wholeBatch: z.boolean().optional() }),
  );
  const passingOn = typed<ById<D> & Reassignment & { taskId: string }>(reassignment.extend({ id, taskId: uuid }));
  const handing = typed<ById<D> & Omit<Reassignment, 'taskId'>>(z.object({ id, userId: integerId, opinion }));
  const urging = typed<ById<D> & { opinion?: string; visit?: number }>(
    z.object({ id, opinion, visit: z.int32().optional() }),
  );
  const userIds = z.array(integerId).min(1, '请选择抄送给谁').max(50, '一次最多抄送 50 人');
  const copying = typed<ById<D> & { opinion?: string; userIds: number[] }>(z.object({ id, opinion, userIds }));
  return {
    createAuditQuery: call('POST', 'CreateAuditQuery', byId(record), routePreview),
    startAudit: call('POST', 'StartAudit', typed<ById<D> & Stated>(z.object({ id, ...STATED })), dto),
    bulkStartAudit: call('POST', 'BulkStartAudit', byIds(record), bulkOutcome),
    audit: call('POST', 'Audit', typed<ById<D> & Decision>(decision.extend({ id })), dto),
    withdraw: call('POST', 'Withdraw', withOpinion, dto),
    void: call('POST', 'Void', voiding, dto),
    reassign: call('POST', 'Reassign', typed<ById<D> & Reassignment>(reassignment.extend({ id })), dto),
    transfer: call('POST', 'Transfer', passingOn, dto),
    addSigner: call('POST', 'AddSigner', passingOn, dto),
    /** Gives a leaver's draft, or their returned or rejected request, to a colleague. */
    handOver: call('POST', 'HandOver', handing, dto),
    urge: call('POST', 'Urge', urging, dto),
    copyTo: call('POST', 'CopyTo', copying, dto),
    getLogs: call('GET', 'GetLogs', byId(record), listOf(logEntry)),
    getStatus: call('GET', 'GetStatus', statusQuery, z.union([auditStatus, z.int()])),
  } satisfies Record<string, Call>;
}

export type AuditCalls<D extends Declaration = Declaration> = ReturnType<typeof declareAuditCalls<D>>;
const declared = new WeakMap<Declaration, unknown>();

/** The audit set of an approvable record type. */
export function auditCallsOf<D extends Declaration>(record: D): AuditCalls<D> {
  if (!declared.has(record)) declared.set(record, declareAuditCalls(record));
  return declared.get(record) as AuditCalls<D>;
}
