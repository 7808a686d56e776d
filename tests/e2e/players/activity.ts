import { activityStatuses, type ActivityStatus } from '@/domain/activities/activity';
import { chinaIso } from '@/domain/values/dates';
import { activityMoves, type ActivityMove } from '@/machines/activity/machine';
import { Client } from '../../support/client';
import { approved } from '../../support/projects';
import { button, decide, DEMO_PASSWORD, expect, signIn } from '../fixtures';
import type { Player } from './player';

// Written out, so that the screen is held to more than the machine that draws it.
const BUTTONS: Record<string, string[]> = {
  Open: ['签到码', '改期', '截止报名', '结束活动', '取消活动'],
  Closed: ['签到码', '改期', '重新开放报名', '结束活动', '取消活动'],
};

/** The organiser works in the browser. What other people do goes through the API, and must show on the roster. */
export const activityPlayer: Player = async ({ url, newPage }) => {
  const admin = await new Client(url).signIn('admin', DEMO_PASSWORD);
  let hired = 0;
  async function hire(role: string) {
    const userName = `user${++hired}`;
    await admin.call('User/Create', {
      userName,
      surname: '测',
      name: userName,
      password: DEMO_PASSWORD,
      roleNames: [role],
    });
    return new Client(url).signIn(userName, DEMO_PASSWORD);
  }
  const [secretary, undecided] = [await hire('秘书长'), await hire('员工')];
  const page = await newPage();
  await page.goto('/');
  await signIn(page, 'admin');
  await expect(page.getByRole('banner')).toBeVisible();
  const fact = (label: string) => page.locator(`dt:text-is("${label}") + dd`);

  return async () => {
    const period = { startTime: chinaIso(new Date()), endTime: chinaIso(new Date(Date.now() + 3_600_000)) };
    const { id } = await approved({ author: admin, reviewers: [secretary] }, 'Activity', {
      title: '走遍每一步',
      ...period,
    });
    const code = await admin.call('Activity/GetCheckInCode', { id });
    await secretary.call('ActivityBoard/SignUp', { id });
    await page.goto(`/activities/activity/detail/${id}`);
    const roster = { signedUp: new Set([secretary.id]), checkedIn: 0 };

    const others: Record<string, () => Promise<unknown>> = {
      SignUp: () => undecided.call('ActivityBoard/SignUp', { id }).then(() => roster.signedUp.add(undecided.id)),
      Withdraw: () => undecided.call('ActivityBoard/Withdraw', { id }).then(() => roster.signedUp.delete(undecided.id)),
      CheckIn: () =>
        secretary.call('ActivityBoard/CheckIn', { code }, undefined, 'POST').then(() => (roster.checkedIn = 1)),
      async Enrol() {
        roster.signedUp.add((await hire('员工')).id);
        await button(page, '添加名单').click();
        await page.getByRole('combobox', { name: '用户' }).fill(`user${hired}`);
        await page.getByRole('option', { name: `测user${hired}`, exact: true }).click();
        await button(page, '保存').click();
      },
    };
    return async ({ event, result }) => {
      await (others[event]?.() ?? decide(page, activityMoves[event as ActivityMove]));
      const counts = `名单（报名 ${roster.signedUp.size} 人，签到 ${roster.checkedIn} 人）`;
      await expect(page.getByRole('heading', { name: counts })).toBeVisible();
      await expect(fact('进展')).toHaveText(activityStatuses[result as ActivityStatus]);
      await expect(fact('组织').getByRole('button')).toHaveText(BUTTONS[result] ?? []);
    };
  };
};
