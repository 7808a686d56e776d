import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { SERVICES_PATH } from '@/domain/services/settings';
import { smtp } from '@/domain/services/smtp';
import type { Verdict } from '@/domain/upkeep/checkup';
import { chinaDate } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { mailJob } from '../notices/mail';
import { problemsOf } from '../services/problems';
import { settingsOf } from '../services/settings';
import { allTenants, lookInTenant } from '../tenancy/tenants';

async function othersWithoutMail(runtime: Runtime): Promise<string[]> {
  const names: string[] = [];
  for (const { id, name, isActive } of await allTenants(runtime)) {
    if (id === DEFAULT_TENANT_ID || !isActive) continue;
    const problems = await lookInTenant(runtime, id, (context) => problemsOf(context, smtp));
    if (problems.some(({ isOfService }) => isOfService)) names.push(name);
  }
  return names;
}

/** It names no recipient, since its reader need not be allowed to see them. */
export async function checkMail(runtime: Runtime, tenantId: number): Promise<Verdict> {
  const { isSetUp, problems } = await lookInTenant(runtime, tenantId, async (context) => ({
    isSetUp: (await settingsOf(context, smtp)) !== null,
    problems: await problemsOf(context, smtp),
  }));
  const outage = problems.find(({ isOfService }) => isOfService);
  if (outage)
    return {
      level: 'Bad',
      text: `从 ${chinaDate(outage.since)} 起邮件发不出去：${outage.message}`,
      advice: '请在“外部服务”里改正邮件设置，并发一封测试邮件',
      link: SERVICES_PATH,
    };
  if (problems.length > 0)
    return {
      level: 'Warning',
      text: '有的收件地址被邮件服务器拒绝',
      advice: '请在“外部服务”里查看是哪些地址，再改正它们',
      link: SERVICES_PATH,
    };
  const others = tenantId === DEFAULT_TENANT_ID ? await othersWithoutMail(runtime) : [];
  if (others.length > 0)
    return { level: 'Warning', text: `${others.join('、')}的邮件发不出去`, advice: '请它们的管理员改正邮件设置' };
  return { level: 'Good', text: isSetUp ? '没有发送失败的邮件' : '没有设置邮件，通知只在站内显示' };
}

/** Of each job and tenant, the last two runs that ended. The queue keeps them for a week. */
const FAILING_JOBS = `
  select name, bool_or(failures = 2) as "isRepeated" from (
    select name, count(*) filter (where state = 'failed') as failures from (
      select *, row_number() over (partition by name, tenant_id order by completed_on desc) as age from (
        select name, state, completed_on, (data ->> 'tenantId')::int as tenant_id from pgboss.job
        union all select name, state, completed_on, (data ->> 'tenantId')::int from pgboss.archive
      ) runs where state in ('completed', 'failed') and name <> $1 and $2 in (tenant_id, ${DEFAULT_TENANT_ID})
    ) ranked where age <= 2 group by name, tenant_id having bool_or(age = 1 and state = 'failed')
  ) failing group by name order by name`;

/** One failure may be a computer that was switched off in the middle. Two in a row are a fault. */
export async function checkJobs({ database }: Runtime, tenantId: number): Promise<Verdict> {
  const failing = await database.readAsSystem<{ name: string; isRepeated: boolean }>({ text: FAILING_JOBS }, [
    mailJob.name,
    tenantId,
  ]);
  if (failing.length === 0) return { level: 'Good', text: '提醒、清理等任务没有失败的' };
  const isBad = failing.some(({ isRepeated }) => isRepeated);
  return {
    level: isBad ? 'Bad' : 'Warning',
    text: `任务 ${failing.map(({ name }) => name).join('、')} ${isBad ? '接连失败' : '最近一次失败了'}`,
    advice: '请维护服务器的同事在日志里搜索“job failed”，并检查短信、对象存储等外部服务是否可用',
  };
}
