import { z } from 'zod';
import { byFilters, callsOf, typed } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { idSchema } from '@/domain/records/schemas';
import { appCall, type Call } from '@/domain/wire/call';
import { paging, selectedVersions } from '@/domain/wire/params';
import { routePreview } from './calls';
import { STATED, type Stated } from './overrun';

export const MAX_BATCH = 10_000;

/** The records of a batch, named in one of three ways. */
export interface BatchChoice extends Stated {
  ids?: RecordId[];
  /** With `ids`: the batch is refused if any has changed since. */
  versions?: number[];
  /** What an import added and is still a draft. */
  reportName?: string;
  /** The drafts that a list's filters match. */
  filter?: Record<string, unknown>;
}

const totals = { totalCount: z.int(), totalMoney: z.number().nullable() };

function declareBatchCalls(record: Declaration) {
  const call = appCall(record.service);
  const id = idSchema(record.name);
  const choice = typed<BatchChoice>(
    z.object({
      ids: z.array(id).max(MAX_BATCH, `一批最多 ${MAX_BATCH} 条`).optional(),
      versions: selectedVersions,
      reportName: z.string().optional(),
      filter: byFilters(record).optional(),
      ...STATED,
    }),
  );
  return {
    createQuery: call('POST', 'CreateBatchAuditQuery', choice, routePreview.extend(totals)),
    /** `id` is the record through which the audit calls reach the batch; any other of its records does too. */
    start: call('POST', 'StartBatchAudit', choice, z.object({ id, ...totals })),
    get: call(
      'GET',
      'GetBatch',
      z.object({ id, keyword: z.string().optional(), ...paging(100) }),
      z.object({
        ...totals,
        matchCount: z.int(),
        items: z.array(callsOf(record).get.output),
        /** About the rows of this page, by id. */
        warnings: z.record(z.string(), z.array(z.string())),
      }),
    ),
  } satisfies Record<string, Call>;
}

export type BatchCalls = ReturnType<typeof declareBatchCalls>;

const declared = new WeakMap<Declaration, BatchCalls>();

export function batchCallsOf(record: Declaration): BatchCalls {
  const calls = declared.get(record) ?? declareBatchCalls(record);
  declared.set(record, calls);
  return calls;
}
