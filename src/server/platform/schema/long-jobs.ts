import { boolean, integer, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import type { LongJobState, Progress } from '@/domain/long-jobs/long-job';
import { idColumn, instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { users } from './identity';

export interface KeptFile {
  fileName: string;
  contentType: string;
  size: number;
}

export const longJobs = pgTable(
  'long_jobs',
  {
    tenantId: tenantColumn(),
    id: idColumn(),
    userId: integer().notNull(),
    /** A hash of the request's `Idempotency-Key` and input, so that a request which is sent twice is one job. */
    requestKey: text(),
    title: text().notNull(),
    state: text().$type<LongJobState>().notNull(),
    progress: jsonb().$type<Progress>(),
    startedAt: instant().notNull(),
    /** When its server last said that it is at work. */
    seenAt: instant().notNull(),
    /** Encrypted, since a refusal may quote a row. */
    message: text(),
    link: text(),
    isExport: boolean().notNull(),
    file: jsonb().$type<KeptFile>(),
    /** What its owner could see when it began. The file is theirs only while they still can. */
    rights: text().array().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'long_jobs_pkey', columns: [t.tenantId, t.id] }),
    tenantKey('long_jobs_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    uniqueIndex('long_jobs_request_key').on(t.tenantId, t.userId, t.requestKey),
  ],
);

/** An export's file, encrypted. It is here so that every server has it, and so that it goes with its job. */
export const longJobParts = pgTable(
  'long_job_parts',
  { tenantId: tenantColumn(), jobId: uuid().notNull(), no: integer().notNull(), bytes: text().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ name: 'long_job_parts_pkey', columns: [t.tenantId, t.jobId, t.no] }),
    tenantKey('long_job_parts_job', [t.tenantId, t.jobId], longJobs).onDelete('cascade'),
  ],
);

export type StoredJob = typeof longJobs.$inferSelect;
