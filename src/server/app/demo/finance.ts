import type { donation } from '@/domain/finance/donation';
import type { Input } from '@/domain/records/declaration';
import { donationType } from '@/server/finance/income/donations';
import type { Stage } from './stage';

type Gift = [daysAgo: number, donor: string, yuan: number, more?: Input<typeof donation>];

const COMPANY = { donatorType: 'Organization', capitalProperty: 'Finite' } as const;
const WAITING: Gift[] = [
  [3, '示例食品有限公司', 120_000, { ...COMPANY, remark: '限用于营养午餐' }],
  [2, '钱七', 600],
];

/** Gifts that are still on their way. The approved ones are the worked year's. */
export async function playFinance(stage: Stage): Promise<void> {
  const enter = ([days, donatorName, totalIncomeMoney, more]: Gift): ReturnType<Stage['create']> =>
    stage.create('finance', donationType, {
      incomeDate: stage.daysAgo(days),
      donatorName,
      totalIncomeMoney,
      donatorType: 'Person',
      ...more,
    });

  for (const gift of WAITING) await stage.submit('finance', await enter(gift));
  const returned = await enter([2, '孙八', 10_000]);
  await stage.submit('finance', returned);
  await stage.decide('secretary', returned, 'Back', '回单上是 1,000 元，请核对金额');
  await enter([1, '爱心人士', 200, { isAnonymous: true }]);
}
