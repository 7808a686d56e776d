import { and, eq, isNull, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import { UUID } from '@/domain/records/read-field';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import type { Authority, Caller, Context, RecordType, Row, Runtime } from '../context';
import { forbidden, invalidField, notFound } from '../refusal';
import { copies, runItems, tasks } from '../schema/approval';
import { columnOf, referencesOf } from '../schema/record-table';
import { isAuditor } from '../tenancy/auditors';

export const may = (caller: Caller, action: PermissionAction, record: Pick<Declaration, 'permission'>): boolean =>
  caller.permissions.has(permissionTo(action, record));

export const holdsPage = (caller: Caller, record: Declaration, authority: Authority): boolean =>
  authority !== 'caller' || caller.permissions.has(record.permission);

type Scoped = Pick<RecordType, 'record' | 'table'> & Partial<RecordType>;

export const rightsToSubmit = (record: Declaration): [string, string] => [
  permissionTo('Create', record),
  permissionTo('Edit', record),
];

// These three name their tables as text, so that a rollup can still answer a count that has them in its condition.
export const hasLeft = (userId: PgColumn): SQL =>
  sql`${userId} in (select id from users where not is_active or ${isAuditor(sql`users.id`)})`;

export const isOfFoundation = ({ record, table }: Scoped): SQL =>
  record.tenantWide
    ? sql`true`
    : sql`${table.ownerUnitId} in (select id from organization_units where organization_type = 'Foundation')`;

/** Of the foundation's drafts: the author has left, gone to a partner or lost the right to submit them. */
export function isStranded(type: Scoped): SQL | undefined {
  const [{ creatorUserId }, [create, edit]] = [type.table, rightsToSubmit(type.record)];
  const submitters = sql`select m.user_id from user_units m join organization_units o on o.id = m.unit_id
    join user_roles held on held.user_id = m.user_id join roles own on own.id = held.role_id
    where o.organization_type = 'Foundation'
      and (own.name = ${ADMIN_ROLE} or own.granted_permissions ? ${create} or own.granted_permissions ? ${edit})`;
  return and(or(hasLeft(creatorUserId), sql`${creatorUserId} not in (${submitters})`), isOfFoundation(type));
}

/** The drafts that the caller may work on, as far as their permissions go. */
export function isOwnDraft(caller: Caller, type: Scoped): SQL | undefined {
  const { record, table, rules } = type;
  const isPart = rules?.openDrafts?.(caller);
  if (!caller.isStaff) return or(eq(table.ownerUnitId, caller.unit.id), isPart);
  if (record.approval?.drafts === 'shared') return or(isOfFoundation(type), isPart);
  return or(eq(table.creatorUserId, caller.userId), and(isNull(table.creatorUserId), isOfFoundation(type)), isPart);
}

/** Leaves out other people's drafts. An overseer sees those that are stranded, to hand them over. */
function withoutOthersDrafts(caller: Caller, type: Scoped): SQL | undefined {
  const { record, table } = type;
  if (!record.approval) return undefined;
  const mayHandOver = record.approval.drafts === 'author' && !record.authorOnly && may(caller, 'Audit', record);
  const isLeft = mayHandOver && caller.isStaff ? isStranded(type) : undefined;
  // Spelt out, so that a kept plan knows that most rows pass.
  return or(sql`${columnOf(table, 'auditPhase')} <> 'Draft'`, isOwnDraft(caller, type), isLeft);
}

/** The one row filter, behind Get, lists, totals, exports, pickers and attachments alike. */
export const inScope = (caller: Caller, type: Scoped): SQL | undefined =>
  and(inUnitScope(caller, type), withoutOthersDrafts(caller, type), type.rules?.shownTo?.(caller));

function inUnitScope(caller: Caller, { record, table, rules }: Scoped): SQL | undefined {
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

/** Whether no row of the tenant, drafts apart, is out of the caller's reach. */
export const readsAll = (caller: Caller, type: RecordType): boolean =>
  caller.permissions.has(type.record.permission) &&
  inUnitScope(caller, type) === undefined &&
  type.rules.shownTo?.(caller) === undefined;

/** Whoever has had a task or a copy of a record may read it, with or without the type's permission. */
export function isReadable(caller: Caller, type: RecordType, authority: Authority = 'caller'): SQL | undefined {
  const { record, table } = type;
  if (authority === 'effect') return undefined;
  const isOpen = holdsPage(caller, record, authority) || (caller.isApplicant && type.rules.guests !== undefined);
  const byPermission = isOpen ? (inScope(caller, type) ?? sql`true`) : sql`false`;
  if (!record.approval) return byPermission;
  const asAuthor = record.approval.openToAuthor
    ? and(inScope(caller, type), eq(table.creatorUserId, caller.userId))
    : undefined;
  const itsRuns = and(eq(runItems.hostType, hostTypeOf(record)), sql`${runItems.hostId} = ${table.id}::text`);
  const through = (held: typeof tasks | typeof copies): SQL =>
    sql`exists (select from ${runItems} join ${held} on ${held.runId} = ${runItems.runId} where ${and(itsRuns, eq(held.userId, caller.userId))})`;
  return or(byPermission, asAuthor, through(tasks), through(copies));
}

/** A picker shows no more than a list would: the type's own, or one whose records name it. Some are the staff's directory. */
export function mayPick({ caller, runtime }: Context, picked: Declaration): boolean {
  if (!caller.isStaff || !picked.pickable) return false;
  if (picked.pickable === 'directory' || caller.permissions.has(picked.permission)) return true;
  const namesIt = ({ record }: RecordType): boolean =>
    caller.permissions.has(record.permission) && referencesOf(record).some(([, to]) => to === picked.name);
  return picked.pickable === true && runtime.recordTypes.some(namesIt);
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
