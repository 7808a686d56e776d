import { permissionTo } from '@/domain/identity/permissions';
import type { Process } from '@/domain/office/process';
import type { Declaration, Dto, Values } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { openCase } from '@/server/platform/approval/case';
import type { Context, Ending, RecordType, Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { handOff } from '@/server/platform/notices/hand-off';
import { conflict, forbidden, invalid } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';

export interface Processor {
  /** The change is logged and sealed like any other follow-up. */
  run: (context: Context, id: RecordId, given: Record<string, unknown>) => Promise<Dto>;
  route: Route;
}

/** `complete` sees the record as it would be, checks it, and may add what follows from it. */
export function processor<D extends Declaration>(
  type: RecordType<D>,
  { record, verb, fields, call, notOwn }: Process<D>,
  complete?: (context: Context, row: Row<D>, before: Row<D>) => Promise<Partial<Values<D>>>,
): Processor {
  const run: Processor['run'] = async (context, id, given) => {
    const { row } = await openCase(context, type, id);
    if (!row.isApproved) throw conflict(`${row.code} 不是已通过的记录，不能${verb}`);
    if (notOwn && row.creatorUserId === context.caller.userId) throw forbidden(`${notOwn}，请交给另一位同事`);
    const values = { ...row, ...given };
    const missing = Object.entries(fields).filter(([name, field]) => field.required && values[name] === null);
    if (missing.length > 0)
      throw invalid(missing.map(([field, { label }]) => ({ field, message: `${label}不能为空` })));
    const input = { ...given, ...(await complete?.(context, values, row)) };
    return records<Declaration>(context, type, 'command').update(row.id, input);
  };
  return {
    run,
    route: route(call, needs(permissionTo('Process', record)), (context, { id, ...given }) => run(context, id, given)),
  };
}

/** A `handOn` rule: an approved request goes to those who fulfil it. */
export const toProcessors =
  (record: Declaration, step: string) =>
  async (
    context: Context,
    { rows, phase, applicantId }: Pick<Ending, 'phase' | 'applicantId'> & { rows: { id: RecordId }[] },
  ): Promise<void> => {
    if (phase !== 'Approved') return;
    await handOff(context, 'StepWaiting', {
      record,
      row: only(rows),
      to: { whoMay: 'Process', except: [applicantId] },
      values: { step },
      queue: { filter: { auditPhase: 'Approved' }, size: rows.length },
    });
  };
