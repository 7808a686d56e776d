import { addDays } from '@/domain/values/dates';
import { trainRecordType, trainType } from '@/server/people/trains';
import { addServiceHours } from '@/server/people/volunteer-hours';
import { reviewVolunteer, volunteerType } from '@/server/people/volunteers';
import { Stage } from './stage';

/** Made-up volunteers and trainings. So are their numbers. */
export async function playVolunteers(stage: Stage): Promise<void> {
  const names = [
    ['顾清和', '英语、绘本阅读'],
    ['沈书瑶', '心理咨询'],
    ['陆一舟', '驾驶、摄影'],
    ['叶知秋', '手工'],
  ] as const;
  const phoneOf = (no: number): string => `1990000${String(no).padStart(4, '0')}`;
  for (const [index, [name, skills]] of names.entries()) {
    const who = index === 1 ? 'partner' : 'officer';
    stage.daysAgo(index === 3 ? 2 : 120);
    const { id } = await stage.create(who, volunteerType, {
      name,
      skills,
      phoneNumber: phoneOf(index + 1),
      remark: '虚构的示例人物',
    });
    if (index === 3) continue;
    await stage.as(who, (context) => reviewVolunteer(context, { id: String(id), action: 'Pass' }));
    for (const days of [90, 55, 20].slice(index)) {
      const shift = { volunteerId: String(id), date: stage.daysAgo(days), hours: 3.5, content: '周末课业辅导' };
      await stage.as(who, (context) => addServiceHours(context, shift));
    }
  }

  const today = stage.daysAgo(0);
  stage.daysAgo(6);
  for (const [days, title, capacity] of [
    [12, '儿童保护与个人信息保护', 20],
    [25, '项目财务与结算实务', 3],
  ] as const) {
    const date = addDays(today, days);
    const { id } = await stage.create('officer', trainType, {
      title,
      capacity,
      startTime: `${date} 09:30`,
      endTime: `${date} 16:30`,
      signUpDeadline: `${addDays(date, -2)} 18:00`,
      place: '基金会会议室',
      lecturer: '林静',
      content: '<p>面向伙伴机构的一线同事，请带上正在执行的项目资料。（虚构的示例）</p>',
    });
    await stage.create('partner', trainRecordType, { trainId: String(id), name: '何青', phone: phoneOf(11) });
    await stage.create('staff', trainRecordType, { trainId: String(id), name: '赵一帆', phone: phoneOf(12) });
  }
}
