import { accessLog, type AccessKind } from '@/domain/records/access-log';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { chinaIso } from '@/domain/values/dates';
import { recordType, type Context } from '../context';
import { announce } from '../http/live-events';
import { accessLogs } from '../schema/privacy';
import { derivedRows } from './derived-rows';

export const accessLogType = recordType(accessLog, accessLogs);

/** Written in the transaction that gives the access, so there is none without its row. */
export async function logAccess(
  context: Context,
  kind: AccessKind,
  record: Declaration,
  host: { id: RecordId; code: string | null } | null,
  detail: string,
): Promise<void> {
  const { caller, now } = context;
  await derivedRows(context, accessLogs).add({
    kind,
    detail,
    userName: caller.fullName,
    unitName: caller.unit.displayName,

    // A restore acts as no user.
    creatorUserId: caller.userId || null,

    time: chinaIso(now),
    hostType: hostTypeOf(record),
    hostLabel: record.label,
    hostId: host && String(host.id),
    hostCode: host?.code,
  });
  await announce(context, { change: { event: 'dataCreated', service: accessLog.service }, unitId: null });
}
