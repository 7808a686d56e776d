import { eq } from 'drizzle-orm';
import { securityLog, type SecurityEvent } from '@/domain/identity/security-log';
import { chinaIso } from '@/domain/values/dates';
import { recordType, type Caller, type TenantContext } from '../context';
import { derivedRows } from '../records/derived-rows';
import { securityLogs, users } from '../schema/identity';

export const securityLogType = recordType(securityLog, securityLogs);

type Acting = TenantContext & { caller?: Caller };

/** Written in the transaction that makes the change, so there is none without its row. */
export async function logSecurity(
  context: Acting,
  kind: SecurityEvent,
  entry: { subject: string; detail: string; address?: string },
): Promise<void> {
  await derivedRows(context, securityLogs).add({
    ...entry,
    kind,
    actorName: context.caller?.fullName,
    time: chinaIso(context.now),
  });
}

/** A name that matches nobody is left out: people type their password there by mistake. */
export async function logAboutUser(
  context: Acting,
  kind: SecurityEvent,
  userId: number | undefined,
  detail: string,
  address?: string,
): Promise<void> {
  const [person] = await context.tx
    .select({ fullName: users.fullName, userName: users.userName })
    .from(users)
    .where(eq(users.id, userId ?? 0));
  const subject = person ? `${person.fullName}（${person.userName}）` : '未知的账号';
  await logSecurity(context, kind, { subject, detail, address });
}

/** "增加角色：财务" and "取消角色：员工", or nothing where the lists agree. */
export function differences(what: string, had: string[], has: string[]): string[] {
  const [gained, lost] = [has.filter((name) => !had.includes(name)), had.filter((name) => !has.includes(name))];
  return [
    ...(gained.length > 0 ? [`增加${what}：${gained.join('、')}`] : []),
    ...(lost.length > 0 ? [`取消${what}：${lost.join('、')}`] : []),
  ];
}
