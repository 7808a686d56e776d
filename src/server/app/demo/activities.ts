import { asc, eq } from 'drizzle-orm';
import { activityType, changeStatus } from '@/server/activities/activities';
import { signUpSelf } from '@/server/activities/board';
import { pointLogType } from '@/server/activities/points';
import { signUpType } from '@/server/activities/sign-ups';
import { storeType } from '@/server/activities/stores';
import { volunteers } from '@/server/people/tables';
import type { Stage } from './stage';

export async function playActivities(stage: Stage): Promise<void> {
  const [past, coming, later] = [stage.daysAgo(12), stage.daysAgo(-9), stage.daysAgo(-30)];
  const place = '示例社区服务站';
  const on = (day: string, from: string, to: string) => ({
    startTime: `${day} ${from}`,
    endTime: `${day} ${to}`,
    place,
  });

  stage.daysAgo(25);
  await stage.create('officer', storeType, { name: place, address: '苏州市示例路 1 号', location: '120.62,31.32' });
  await stage.create('officer', storeType, { name: '示例爱心驿站', address: '苏州市示例巷 8 号' });
  const sorting = await stage.create('officer', activityType, {
    title: '捐赠图书分拣',
    ...on(past, '09:00', '12:30'),
    points: 20,
    isOpenToPartners: true,
    content: '把募集到的图书按年级分类、打包，寄往项目学校。',
  });
  await stage.approve('officer', sorting);
  const activityId = String(sorting.id);
  const registered = await stage.as('officer', ({ tx }) =>
    tx.select().from(volunteers).where(eq(volunteers.status, 'Approved')).orderBy(asc(volunteers.id)).limit(3),
  );
  const userId = stage.cast.get('staff')?.userId;
  stage.daysAgo(12);
  for (const person of [...registered.map(({ id }) => ({ volunteerId: id })), { userId }])
    await stage.create('officer', signUpType, { activityId, ...person, status: 'CheckedIn' });
  stage.daysAgo(11);
  await stage.as('officer', (context) => changeStatus(context, activityId, 'Finished'));
  await stage.create('officer', pointLogType, { userId, points: -10, reason: '兑换帆布袋' });

  stage.daysAgo(4);
  const fair = await stage.create('officer', activityType, {
    title: '社区公益市集',
    ...on(coming, '13:00', '17:00'),
    capacity: 12,
    points: 15,
    isOpenToPartners: true,
    content: '布置摊位、介绍项目、引导义卖。请穿方便活动的衣服。',
  });
  await stage.approve('officer', fair);
  for (const who of ['editor', 'finance'] as const)
    await stage.as(who, (context) => signUpSelf(context, { id: String(fair.id) }));
  await stage.create('officer', activityType, { title: '探访独居老人', ...on(later, '09:00', '11:00'), capacity: 6 });
}
