import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import { UUID } from '@/domain/records/read-field';
import { runItems, tasks } from '../approval/tables';
import type { Caller, RecordType, Runtime } from '../context';
import { invalidField, notFound } from '../refusal';

export const may = (caller: Caller, action: PermissionAction, record: Declaration): boolean =>
  caller.permissions.has(permissionTo(action, record));

/** The one organisation filter, behind Get, lists, totals, exports and attachments alike. */
export function inScope(caller: Caller, { record, table }: Pick<RecordType, 'record' | 'table'>): SQL | undefined {
  return record.tenantWide || caller.acrossUnits ? undefined : eq(table.ownerUnitId, caller.unit.id);
}

/** Whoever holds or has held a task on a record may read it, with or without the type's permission. */
export function isReadable(caller: Caller, type: RecordType): SQL | undefined {
  const { record, table } = type;
  const byPermission = caller.permissions.has(record.permission) ? (inScope(caller, type) ?? sql`true`) : sql`false`;
  if (!record.approval) return byPermission;
  const task = and(
    eq(runItems.hostType, hostTypeOf(record)),
    sql`${runItems.hostId} = ${table.id}::text`,
    eq(tasks.userId, caller.userId),
  );
  return or(
    byPermission,
    sql`exists (select from ${runItems} join ${tasks} on ${tasks.runId} = ${runItems.runId} where ${task})`,
  );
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
