import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { verifyBooks } from '@/server/finance/verify';
import { verifySeals } from '@/server/platform/approval/verify';
import type { Runtime } from '@/server/platform/context';
import { hashPassword, oneTimePassword } from '@/server/platform/identity/passwords';
import { accountLimit, setPassword } from '@/server/platform/identity/sign-in';
import { users } from '@/server/platform/identity/tables';
import { allTenants, inTenant } from '@/server/platform/identity/tenants';
import { forgive } from '@/server/platform/identity/throttle';

/** What the command line can do to an installation, whether or not its server is running. */
export const task = z.discriminatedUnion('name', [
  z.object({ name: z.literal('verify') }),
  z.object({ name: z.literal('reset-password'), userName: z.string(), tenancyName: z.string().optional() }),
]);
export type Task = z.output<typeof task>;

export interface TaskResult {
  ok: boolean;
  lines: string[];
}

async function verify(runtime: Runtime): Promise<TaskResult> {
  const problems: string[] = [];
  let checked = 0;
  for (const tenant of await allTenants(runtime)) {
    for (const type of runtime.recordTypes.filter(({ record }) => record.approval)) {
      const verdict = await verifySeals(type, (work) => inTenant(runtime, tenant.id, work));
      checked += verdict.checked;
      for (const problem of verdict.problems) problems.push(`${tenant.name} ${problem}`);
    }
    for (const problem of await inTenant(runtime, tenant.id, verifyBooks)) problems.push(`${tenant.name} ${problem}`);
  }
  const outcome = problems.length === 0 ? '全部与审批时一致，账目平衡' : `发现 ${problems.length} 处问题`;
  return { ok: problems.length === 0, lines: [...problems, `核验了 ${checked} 条记录，${outcome}。`] };
}

async function resetPassword(runtime: Runtime, userName: string, tenancyName?: string): Promise<TaskResult> {
  const tenant = (await allTenants(runtime)).find(
    (known) => !tenancyName || known.tenancyName.toLowerCase() === tenancyName.toLowerCase(),
  );
  if (!tenant) return { ok: false, lines: [`没有“${tenancyName ?? ''}”这个租户`] };
  const password = oneTimePassword();
  const hash = await hashPassword(password);
  const user = await inTenant(runtime, tenant.id, async (context) => {
    const [found] = await context.tx
      .select()
      .from(users)
      .where(sql`lower(${users.userName}) = lower(${userName})`);
    if (found) await setPassword(context, found.id, hash, true);
    return found;
  });
  if (!user) return { ok: false, lines: [`${tenant.name}没有“${userName}”这个账号`] };
  await forgive(runtime, accountLimit(tenant.id, user.id).key, 'all');
  return { ok: true, lines: [`${user.userName} 的一次性密码：${password}`, '登录后需要设置新密码。'] };
}

export function runTask(runtime: Runtime, asked: Task): Promise<TaskResult> {
  return asked.name === 'verify' ? verify(runtime) : resetPassword(runtime, asked.userName, asked.tenancyName);
}
