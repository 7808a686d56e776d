import type { UseQueryOptions } from '@tanstack/react-query';
import { query } from '@/api/queries';
import { auditCallsOf, type AuditStatusReply } from '@/domain/approval/calls';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { possibleCommands, type Command } from '@/machines/approval/decide';

/** With a record's id, GetStatus gives its status and not a count. */
export function statusQuery(record: Declaration, id: RecordId): UseQueryOptions<AuditStatusReply> {
  return query(auditCallsOf(record).getStatus, { audit: id }, { quiet: true }) as UseQueryOptions<AuditStatusReply>;
}

/** The browser asks the same machine that the server will. */
export const commandsIn = ({ auditPhase, run, actor }: AuditStatusReply): Command[] =>
  possibleCommands({ phase: auditPhase, run }, actor);
