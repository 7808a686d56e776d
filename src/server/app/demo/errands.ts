import { subsidyRate } from '@/domain/office/cars';
import { borrowingType } from '@/server/office/borrowings';
import { carAssigner, carSubsidyType, subsidyReckoner, vehicleUsageType } from '@/server/office/cars';
import { travelType } from '@/server/office/travels';
import { saveSettings } from '@/server/platform/services/settings';
import type { DemoUser } from './people';
import type { Stage } from './stage';

const idsOf = (stage: Stage, ...people: DemoUser[]): number[] =>
  people.flatMap((who) => stage.cast.get(who)?.userId ?? []);

export async function playErrands(stage: Stage): Promise<void> {
  const [travelTime, returnTime] = [stage.daysAgo(40), stage.daysAgo(37)];
  stage.daysAgo(45);
  const trip = {
    destination: '示例县',
    travelers: idsOf(stage, 'officer', 'editor'),
    travelTime,
    returnTime,
    estimatedMoney: 3200,
    reason: '走访三所项目学校。',
  };
  await stage.approve('officer', await stage.create('officer', travelType, { ...trip, transport: 'Train' }));

  const expectedReturnDate = stage.daysAgo(6);
  const loan = {
    description: '单反相机',
    borrowDate: stage.daysAgo(30),
    expectedReturnDate,
    reason: '拍摄年度报告用的照片。',
  };
  await stage.approve('editor', await stage.create('editor', borrowingType, loan));

  const day = stage.daysAgo(15);
  const car = await stage.create('staff', vehicleUsageType, {
    destination: '示例小学',
    startTime: `${day} 13:30`,
    endTime: `${day} 18:00`,
    reason: '运送书包。',
  });
  await stage.approve('staff', car);
  await stage.as('secretary', (context) => carAssigner.run(context, car.id, { plateNo: '苏E00000', driver: '赵一帆' }));

  const drive = await stage.create('officer', carSubsidyType, {
    route: '办公室至示例社区往返',
    date: stage.daysAgo(11),
    plateNo: '苏E00001',
    reason: '入户探访。',
  });
  await stage.approve('officer', drive, ['finance', 'secretary']);
  await stage.as('finance', async (context) => {
    await saveSettings(context, subsidyRate, { rate: 120 });
    await subsidyReckoner.run(context, drive.id, { mileage: 46.5, tollMoney: 1500 });
  });
}
