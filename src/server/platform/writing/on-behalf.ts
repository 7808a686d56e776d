import { eq } from 'drizzle-orm';
import type { Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { openCase } from '../approval/case';
import { voidRecord, withdraw } from '../approval/commands';
import type { Context, RecordType, Row } from '../context';
import { permitted } from '../records/scope';
import { homeUnitId } from '../tenancy/tenants';
import { createRecord, type WriteInput } from './write';

// What one record's approval does to other approvable records. The history names whoever set it off.

/** The caller, with the foundation's rights over one type. Only for work that has already been authorised. */
export async function overseeing(context: Context, { record }: RecordType): Promise<Context> {
  const rights = ['', '.Create', '.Edit', '.Delete', '.Audit'].map((action) => record.permission + action);
  const { caller } = permitted(context, ...rights);
  const unit = { ...caller.unit, id: await homeUnitId(context) };
  return { ...context, caller: { ...caller, unit, isStaff: true, acrossUnits: true } };
}

/** A draft with no author, so that whoever approved its source may review it too. */
export async function draftRecord(context: Context, type: RecordType, input: WriteInput): Promise<Dto> {
  const dto = await createRecord(await overseeing(context, type), type, input);
  await context.tx.update(type.table).set({ creatorUserId: null }).where(eq(type.table.id, dto.id));
  return dto;
}

/** Voids an approved record, or withdraws one under review however far it has come. */
export async function callOff(context: Context, type: RecordType, id: RecordId, opinion: string): Promise<void> {
  const acting = await overseeing(context, type);
  const approval = await openCase(acting, type, id);
  const { position, actor, row } = approval;
  if (row.isApproved) return voidRecord(acting, approval, { opinion });
  if (row.auditStatus !== 'Pending') return undefined;
  const run = { ...position.run, passes: [], applicantId: actor.userId };
  return withdraw(acting, { ...approval, position: { ...position, run } }, { opinion });
}

/** For `admit`: brings computed values up to date, so that the reviewers sign them as they are now. */
export async function fixOnSubmit<Item extends Pick<Row, 'id'>>(
  { tx }: Context,
  table: RecordType['table'],
  row: Item,
  values: Partial<NoInfer<Item>>,
): Promise<void> {
  await tx.update(table).set(values).where(eq(table.id, row.id));
  Object.assign(row, values);
}
