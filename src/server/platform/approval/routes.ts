import { and, eq } from 'drizzle-orm';
import { auditCallsOf } from '@/domain/approval/calls';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import { hostTypeOf, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { auditPhases } from '@/domain/terms/approval';
import type { Context, RecordType } from '../context';
import { needs, route, stagedRoute, steppedRoute, type Route } from '../http/route';
import { asJob } from '../long-jobs/as-job';
import type { Outcome } from '../long-jobs/under-way';
import { closedOpinions } from '../records/closed-opinions';
import { matching } from '../records/filters';
import { present } from '../records/get';
import { findRow } from '../records/read';
import { forbidden, invalidField } from '../refusal';
import { logs } from '../schema/approval';
import { batchRoutes } from './batches';
import { carriedEntries } from './carried';
import { openCase, readCase, type Case } from './case';
import { addSigner, audit, copyTo, reassign, startAudit, transfer, urge, voidRecord, withdraw } from './commands';
import { handOver } from './hand-over';
import { linksOf, toLogEntry } from './log';
import { eachAsSelected } from './selected';
import { previewRoute, statusOf } from './status';

/** The audit set. Any signed-in person may ask: the row filter and the machine's guards decide. */
export function auditRoutes(type: RecordType): Route[] {
  const { record, table } = type;
  const calls = auditCallsOf(record);

  const command =
    <Input>(act: (context: Context, approval: Case, input: Input) => Promise<void>) =>
    async (context: Context, input: Input & { id: RecordId }): Promise<Dto> => {
      await act(context, await openCase(context, type, input.id), input);
      return present(context, type, input.id);
    };

  /** For a large batch, or a record that books many, as a platform's settlement does. */
  const job = (verb: string) => ({
    title: verb + record.label,
    outcome: ({ id, auditPhase }: Dto): Outcome => ({
      message: auditPhase && `现在的状态是“${auditPhases[auditPhase]}”`,
      link: linkTo(RECORD_PATH, hostTypeOf(record), id),
    }),
  });

  return [
    route(calls.createAuditQuery, 'signedIn', async (context, { id }) =>
      previewRoute(context, await readCase(context, type, id)),
    ),
    asJob(route(calls.startAudit, 'signedIn', command(startAudit), { onlyTransacts: true }), job('提交')),
    steppedRoute(calls.bulkStartAudit, needs(record.permission), ({ input, step }) =>
      eachAsSelected(step, type, input, async (context, id) => startAudit(context, await openCase(context, type, id))),
    ),
    ...batchRoutes(type),
    asJob(route(calls.audit, 'signedIn', command(audit), { onlyTransacts: true }), job('审批')),
    asJob(route(calls.withdraw, 'signedIn', command(withdraw)), job('撤回')),
    asJob(route(calls.void, 'signedIn', command(voidRecord)), job('作废')),
    route(calls.reassign, 'signedIn', command(reassign)),
    route(calls.transfer, 'signedIn', command(transfer)),
    route(calls.addSigner, 'signedIn', command(addSigner)),
    route(calls.handOver, 'signedIn', command(handOver)),
    route(calls.urge, 'signedIn', command(urge)),
    route(calls.copyTo, 'signedIn', command(copyTo)),
    route(calls.getLogs, 'signedIn', async (context, { id }) => {
      const hidden = await closedOpinions(
        context,
        await findRow(context, type, id),
        and(eq(logs.hostType, hostTypeOf(record)), eq(logs.hostId, String(id))),
      );
      const items = (await linksOf(context, record, [String(id)])).map(toLogEntry);
      for (const item of items.filter(({ hash }) => hidden.has(hash)))
        Object.assign(item, { opinion: null, attachments: [] }, hidden.get(item.hash)?.isOfBatch && { detail: null });
      return { items: [...(await carriedEntries(context, record, id)), ...items] };
    }),
    // Locked, so that the record and its log are read from the same side of a decision.
    stagedRoute(calls.getStatus, 'signedIn', async ({ transact, caller, input: { audit: id, auditStatus } }) => {
      if (id !== undefined) return statusOf(transact, (context) => openCase(context, type, id));
      if (!caller.permissions.has(record.permission)) throw forbidden(`您没有查看${record.label}的权限`);
      if (!auditStatus) throw invalidField('audit', '请用 audit 指定一条记录，或用 auditStatus 指定一种状态');
      return transact((context) =>
        context.tx.$count(table, matching(context, type, { auditStatus, createdByMe: true })),
      );
    }),
  ];
}
