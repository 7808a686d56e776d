import { sql, type SQL } from 'drizzle-orm';
import { getPointBalance, pointLog } from '@/domain/activities/points';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { conflict, forbidden } from '@/server/platform/refusal';
import { identify, isCaller, needsAPerson, personOf, type Person } from './person';
import { pointLogs } from './tables';

/** A user and a volunteer who were once one person share their points for good, or a new number would double them. */
export function pointsOf({ userId, volunteerId }: Person): SQL {
  const linked = (column: SQL): SQL => sql`array(
    with recursive linked (user_id, volunteer_id) as (
      select ${userId}::integer, ${volunteerId}::uuid
      union select log.user_id, log.volunteer_id from ${pointLogs} log
        join linked on log.user_id = linked.user_id or log.volunteer_id = linked.volunteer_id)
    select ${column} from linked)`;
  return sql`(${isAnyOf(pointLogs.userId, linked(sql`user_id`))} or ${isAnyOf(pointLogs.volunteerId, linked(sql`volunteer_id`))})`;
}

export async function balanceOf({ tx }: Context, person: Person): Promise<number> {
  const balance = sql`coalesce(sum(${pointLogs.points}), 0)`.mapWith(Number);
  return only(await tx.select({ balance }).from(pointLogs).where(pointsOf(person))).balance;
}

async function refuseIfOverdrawn(context: Context, person: Person, change: number): Promise<void> {
  if (change >= 0) return;
  await advisoryLock(context.tx, context.tenantId, 'points');
  const balance = await balanceOf(context, person);
  if (balance + change < 0) throw conflict(`积分不够：现有 ${balance} 分，不能再减 ${-change} 分`);
}

async function refuseOwnGain(context: Context, person: Person, change: number): Promise<void> {
  if (change > 0 && (await isCaller(context, person))) throw forbidden('不能给自己加积分，请交给另一位同事');
}

function refuseIfEarned(row?: Row<typeof pointLog>): void {
  if (row?.signUpId) throw conflict('这笔积分来自活动，请在那项活动的名单里修改');
}

export const pointLogType = recordType(pointLog, pointLogs, {
  derive: (context, { before, values }) => personOf(context, values, before),
  ownReferences: ['volunteerId'],
  validate: (values) => [
    ...needsAPerson(values),
    ...(values.points === 0 ? [{ field: 'points', message: '分值不能是 0' }] : []),
  ],
  async check(context, { before, values }) {
    refuseIfEarned(before);
    if (!values.signUpId) await refuseOwnGain(context, values, values.points - (before?.points ?? 0));
    return refuseIfOverdrawn(context, values, values.points - (before?.points ?? 0));
  },
  async beforeDelete(context, row) {
    refuseIfEarned(row);
    await refuseOwnGain(context, row, -row.points);
    return refuseIfOverdrawn(context, row, -row.points);
  },
});

export const balanceRoute: Route = route(
  getPointBalance,
  needs(pointLog.permission),
  async (context, { userId = null, volunteerId = null }) =>
    balanceOf(context, await identify(context, { userId, volunteerId }, { onlyReads: true })),
);
