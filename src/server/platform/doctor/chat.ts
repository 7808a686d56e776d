import { chatApps, groupRobot } from '@/domain/chat/apps';
import { CHAT_PATH } from '@/domain/services/settings';
import type { Verdict } from '@/domain/upkeep/checkup';
import { chinaDate } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { chatSetUp, usesOf } from '../services/chat';
import { problemsOf } from '../services/problems';
import { lookInTenant } from '../tenancy/tenants';

const NEARLY_SPENT = 0.8;

/** Undefined for a foundation that uses no chat app. */
export const checkChat = (runtime: Runtime, tenantId: number): Promise<Verdict | undefined> =>
  lookInTenant(runtime, tenantId, async (context) => {
    const { vendor, hasRobot } = await chatSetUp(context);
    if (!vendor && !hasRobot) return undefined;
    const problems = [
      ...(vendor ? await problemsOf(context, chatApps[vendor]) : []),
      ...(await problemsOf(context, groupRobot)),
    ];
    const outage = problems.find(({ isOfService }) => isOfService);
    const uses = await usesOf(context);
    const used = uses.map(({ label, count, quota }) => `${label} ${count}${quota ? ` / ${quota}` : ''} 次`).join('，');
    const where = { advice: '请在“办公软件”里查看', link: CHAT_PATH };
    if (outage) return { level: 'Bad', text: `从 ${chinaDate(outage.since)} 起发送失败：${outage.message}`, ...where };
    if (uses.some(({ count, quota }) => quota && count >= quota * NEARLY_SPENT))
      return { level: 'Warning', text: `本月的免费额度快用完了：${used}`, ...where };
    if (problems.length > 0) return { level: 'Warning', text: '有的同事收不到消息，或通讯录没有同步', ...where };
    return { level: 'Good', text: used ? `本月已用${used}` : '本月还没有发过消息' };
  });
