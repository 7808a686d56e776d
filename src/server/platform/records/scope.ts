import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import { UUID } from '@/domain/records/read-field';
import { copies, runItems, tasks } from '../approval/tables';
import type { Caller, Context, RecordType, Row, Runtime } from '../context';
import { forbidden, invalidField, notFound } from '../refusal';
import { columnOf } from './record-table';

export const may = (caller: Caller, action: PermissionAction, record: Declaration): boolean =>
  caller.permissions.has(permissionTo(action, record));

/** The one organisation filter, behind Get, lists, totals, exports and attachments alike. */
export function inScope(
  caller: Caller,
  { record, table, rules }: Pick<RecordType, 'record' | 'table'> & Partial<RecordType>,
): SQL | undefined {
  const { tenantWide, addressedTo } = record;
  if (record.authorOnly && !may(caller, 'Audit', record)) return eq(table.creatorUserId, caller.userId);
  if (caller.acrossUnits || (tenantWide && (caller.isStaff || !addressedTo))) return undefined;
  const holders = [table.ownerUnitId, ...(addressedTo ? [columnOf(table, addressedTo)] : [])];
  return or(...holders.map((column) => eq(column, caller.unit.id)), rules?.sharedWith?.(caller.unit.id));
}

/** Whoever uploaded a file that holds personal data has seen it. Anyone else needs the permission. */
export function guardOf(
  caller: Caller,
  record: Declaration,
  { uploaderId }: { uploaderId: number },
): { guard?: 'Logged' | 'Closed' } {
  if (!record.holdsPersonalData) return {};
  return { guard: uploaderId === caller.userId || may(caller, 'OpenFile', record) ? 'Logged' : 'Closed' };
}

/** A partner may read what is addressed to it, and what is tenant-wide, but changes only what it made. */
export function refuseUnlessOwn({ caller }: Context, record: Declaration, row: Row): void {
  const isOwn = row.ownerUnitId === caller.unit.id || (record.addressedTo === 'id' && row.id === caller.unit.id);
  if (!caller.isStaff && !isOwn) throw forbidden(`这条${record.label}不是贵机构创建的，只能查看`);
}

/** For a named command that has checked its own right, and now works on a type whose page the caller lacks. The scope still holds. */
export function permitted(context: Context, ...permissions: string[]): Context {
  return {
    ...context,
    caller: { ...context.caller, permissions: new Set([...context.caller.permissions, ...permissions]) },
  };
}

/** Whether no row of the tenant is out of the caller's reach. */
export const readsAll = (caller: Caller, type: RecordType): boolean =>
  caller.permissions.has(type.record.permission) && inScope(caller, type) === undefined;

/** Whoever has had a task or a copy of a record may read it, with or without the type's permission. */
export function isReadable(caller: Caller, type: RecordType): SQL | undefined {
  const { record, table } = type;
  const byPermission = caller.permissions.has(record.permission) ? (inScope(caller, type) ?? sql`true`) : sql`false`;
  if (!record.approval) return byPermission;
  const asAuthor = record.approval.openToAuthor
    ? and(inScope(caller, type), eq(table.creatorUserId, caller.userId))
    : undefined;
  const itsRuns = and(eq(runItems.hostType, hostTypeOf(record)), sql`${runItems.hostId} = ${table.id}::text`);
  const through = (held: typeof tasks | typeof copies): SQL =>
    sql`exists (select from ${runItems} join ${held} on ${held.runId} = ${runItems.runId} where ${and(itsRuns, eq(held.userId, caller.userId))})`;
  return or(byPermission, asAuthor, through(tasks), through(copies));
}

/** The type that a request names by its matter type or its service. */
export function typeNamed({ recordTypes }: Runtime, hostType: string): RecordType {
  const name = hostType.toLowerCase();
  const type = recordTypes.find(({ record }) =>
    [hostTypeOf(record), record.service].some((known) => known.toLowerCase() === name),
  );
  if (!type) throw invalidField('hostType', `系统中没有“${hostType}”这类单据`);
  return type;
}

/** Attachments and approvals keep ids as text, whatever the record's own id is. */
export function idFromText(record: Declaration, text: string): RecordId {
  if (hasIntegerId(record.name) && /^\d{1,9}$/.test(text)) return Number(text);
  if (!hasIntegerId(record.name) && UUID.test(text)) return text.toLowerCase();
  throw notFound(record.label);
}
