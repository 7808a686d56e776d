import { sql } from 'drizzle-orm';
import {
  bigint,
  boolean,
  date,
  index,
  integer,
  jsonb,
  pgTable,
  primaryKey,
  text,
  uniqueIndex,
  uuid,
} from 'drizzle-orm/pg-core';
import { department } from '@/domain/approval/department';
import { nodePreset, type FlowNode, type Subject } from '@/domain/approval/flow';
import { auditFlow } from '@/domain/catalog/flows';
import type { AuditPhase, LogKind, TaskState } from '@/domain/terms/approval';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { rollupOf } from '../database/rollup';
import { searchIndexOf } from '../database/search-index';
import { users } from './identity';
import { recordTable } from './record-table';

export const auditFlows = recordTable(auditFlow, (t) => [
  uniqueIndex('audit_flows_active_key')
    .on(t.tenantId, t.hostType)
    .where(sql`is_active`),
]);

export const nodePresets = recordTable(nodePreset);

export const departments = recordTable(department);

/** Between these dates, a person's new tasks go to their agent. */
export const agencies = pgTable(
  'audit_agencies',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    userId: integer().notNull(),
    agentUserId: integer().notNull(),
    startDate: date().notNull(),
    endDate: date().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    index('audit_agencies_user_idx').on(t.userId),
    tenantKey('audit_agencies_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    tenantKey('audit_agencies_agent', [t.tenantId, t.agentUserId], users).onDelete('cascade'),
  ],
);

/** A reviewer's saved opinions. */
export const phrases = pgTable(
  'audit_phrases',
  { tenantId: tenantColumn(), userId: integer().primaryKey(), items: text().array().notNull() },
  (t) => [tenantPolicy(t.tenantId), tenantKey('audit_phrases_user', [t.tenantId, t.userId], users).onDelete('cascade')],
);

/** A flow as it stood after each edit. Runs pin one of these. */
export const flowVersions = pgTable(
  'audit_flow_versions',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    flowId: uuid().notNull(),
    desc: text().notNull(),
    nodes: jsonb().$type<FlowNode[]>().notNull(),
    copyTo: jsonb().$type<Subject[]>().notNull().default([]),
    editorName: text(),
    savedAt: instant().notNull().defaultNow(),
    no: integer().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    uniqueIndex('audit_flow_versions_no_key').on(t.tenantId, t.flowId, t.no),
    tenantKey('audit_flow_versions_flow', [t.tenantId, t.flowId], auditFlows).onDelete('cascade'),
  ],
);

export const runs = pgTable(
  'audit_runs',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    flowVersionId: uuid().notNull(),
    hostType: text().notNull(),
    applicantId: integer().notNull(),
    applicantUnitId: integer().notNull(),
    applicantDepartmentIds: uuid().array().notNull().default([]),
    authorIds: integer().array().notNull(),
    phase: text().$type<AuditPhase>().notNull(),
    /** The indexes of the flow's nodes that the current revision passes through. */
    route: integer().array().notNull(),
    nodeIndex: integer(),
    nodeDesc: text(),
    visit: integer().notNull(),
    allowResume: boolean().notNull(),
    addedSigners: jsonb().$type<{ nodeIndex: number; userId: number }[]>().notNull().default([]),
    urgedAt: instant(),
    /** The run of an earlier record, whose signatures stand for this one's. */
    carriedRunId: uuid(),
    /** Each of its records has been deleted or has a later run. */
    isRetired: boolean().notNull().default(false),
    // What the inbox lists, as of the last submission, so that it need not visit every type's table.
    hostId: text().notNull(),
    code: text(),
    title: text().notNull(),
    summary: text().notNull(),
    money: bigint({ mode: 'number' }),
    startedAt: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    tenantKey('audit_runs_flow_version', [t.tenantId, t.flowVersionId], flowVersions),
    tenantKey('audit_runs_applicant', [t.tenantId, t.applicantId], users),
    index('audit_runs_applicant_idx').on(t.tenantId, t.applicantId, t.id),
    index('audit_runs_phase_idx').on(t.tenantId, t.phase),
  ],
);

export const runsRollup = rollupOf(runs, { by: ['applicantId', 'phase', 'isRetired'] });
searchIndexOf(runs, { id: ['title', 'code', 'summary'] });

/** A run covers one or more records of one type. */
export const runItems = pgTable(
  'audit_run_items',
  {
    tenantId: tenantColumn(),
    runId: uuid().notNull(),
    hostType: text().notNull(),
    hostId: text().notNull(),
    isLatest: boolean().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.runId, t.hostId] }),
    tenantKey('audit_run_items_run', [t.tenantId, t.runId], runs),
    index('audit_run_items_host_idx').on(t.tenantId, t.hostType, t.hostId),
    uniqueIndex('audit_run_items_latest_key')
      .on(t.tenantId, t.hostType, t.hostId)
      .where(sql`is_latest`),
  ],
);

export const tasks = pgTable(
  'audit_tasks',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    runId: uuid().notNull(),
    no: integer().notNull(),
    visit: integer().notNull(),
    nodeIndex: integer().notNull(),
    nodeDesc: text().notNull(),
    /** Null for a countersign's empty seat, which `seatName` then describes. */
    userId: integer(),
    seatName: text(),
    state: text().$type<TaskState>().notNull(),
    /** Given by hand or to an agent, so its holder need not be among the node's subjects. */
    isAssigned: boolean().notNull(),
    isExtra: boolean().notNull().default(false),
    onBehalfOfId: integer(),
    dueAt: instant(),
    remindAt: instant(),
    /** Kept up to date for the inbox. A decision works it out afresh. */
    eligible: boolean().notNull().default(true),
    isVoid: boolean().notNull().default(false),
    openedAt: instant().notNull(),
    closedAt: instant(),
    /** For the rollup. By holder and state, a node with fifty reviewers would rewrite fifty of its rows, twice. */
    deciderId: integer().generatedAlwaysAs(sql`case when state in ('Pass', 'Reject', 'Back') then user_id end`),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.id] }),
    uniqueIndex('audit_tasks_no_key').on(t.tenantId, t.runId, t.no),
    index('audit_tasks_inbox_idx').on(t.tenantId, t.userId, t.state, t.id),
    index('audit_tasks_decided_idx')
      .on(t.tenantId, t.userId, t.closedAt, t.id)
      .where(sql`state in ('Pass', 'Reject', 'Back')`),
    tenantKey('audit_tasks_run', [t.tenantId, t.runId], runs),
    tenantKey('audit_tasks_user', [t.tenantId, t.userId], users),
    index('audit_tasks_remind_idx')
      .on(t.tenantId, t.remindAt)
      .where(sql`state = 'Open'`),
  ],
);

export const tasksRollup = rollupOf(tasks, { by: ['deciderId'] });

/** 抄送: these people may read the run's records. */
export const copies = pgTable(
  'audit_copies',
  { tenantId: tenantColumn(), runId: uuid().notNull(), userId: integer().notNull(), time: instant().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.userId, t.runId] }),
    index('audit_copies_run_idx').on(t.runId),
    tenantKey('audit_copies_run', [t.tenantId, t.runId], runs),
    tenantKey('audit_copies_user', [t.tenantId, t.userId], users).onDelete('cascade'),
  ],
);

/** Erasing a value with its salt leaves the hash, and so the chain, intact. */
export interface RevisionEntry {
  hash: string;
  salt?: string;
  value?: unknown;
}

export const revisions = pgTable(
  'audit_revisions',
  {
    tenantId: tenantColumn(),
    id: idColumn().primaryKey(),
    hostType: text().notNull(),
    hostId: text().notNull(),
    no: integer().notNull(),
    kind: text().$type<LogKind>().notNull(),
    entries: jsonb().$type<Record<string, RevisionEntry>>().notNull(),
    digest: text().notNull(),
  },
  (t) => [tenantPolicy(t.tenantId), uniqueIndex('audit_revisions_no_key').on(t.tenantId, t.hostType, t.hostId, t.no)],
);

export const opinions = pgTable(
  'audit_opinions',
  { tenantId: tenantColumn(), hash: text().notNull(), salt: text().notNull(), text: text().notNull() },
  (t) => [tenantPolicy(t.tenantId), primaryKey({ columns: [t.tenantId, t.hash] })],
);

/** One hash chain for each record. A trigger refuses UPDATE, DELETE and TRUNCATE. */
export const logs = pgTable(
  'audit_logs',
  {
    tenantId: tenantColumn(),
    hostType: text().notNull(),
    hostId: text().notNull(),
    no: integer().notNull(),
    runId: uuid().notNull(),
    taskId: uuid(),
    action: text().$type<'Pass' | 'Reject' | 'Audit'>().notNull(),
    kind: text().$type<LogKind>().notNull(),
    nodeDesc: text(),
    userId: integer().notNull(),
    userName: text().notNull(),
    detail: text(),
    /** Where the event left the run. */
    phase: text().$type<AuditPhase>().notNull(),
    nodeIndex: integer(),
    time: instant().notNull(),
    opinionHash: text(),
    revisionDigest: text().notNull(),
    /** Set where the event covered several records. */
    batchDigest: text(),
    previousHash: text(),
    hash: text().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.tenantId, t.hostType, t.hostId, t.no] }),
    index('audit_logs_batch_idx')
      .on(t.tenantId, t.batchDigest)
      .where(sql`batch_digest is not null`),
    tenantKey('audit_logs_run', [t.tenantId, t.runId], runs),
    tenantKey('audit_logs_user', [t.tenantId, t.userId], users),
  ],
);

export type Run = typeof runs.$inferSelect;
export type Task = Omit<typeof tasks.$inferSelect, 'deciderId'>;
export type FlowVersion = typeof flowVersions.$inferSelect;
export type Revision = typeof revisions.$inferSelect;
export type Log = typeof logs.$inferSelect;
