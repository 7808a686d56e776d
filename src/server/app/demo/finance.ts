import type { donation } from '@/domain/finance/donation';
import type { Input } from '@/domain/records/declaration';
import { donationType } from '@/server/finance/donations';
import type { Stage } from './stage';

type Gift = [daysAgo: number, donor: string, yuan: number, more?: Input<typeof donation>];

const COMPANY = { donatorType: 'Organization', capitalProperty: 'Finite' } as const;
const APPROVED: Gift[] = [
  [
    210,
    '示例科技有限公司',
    500_000,
    { ...COMPANY, remark: '限用于乡村助学', donatorBankAccount: '6222000000000001234' },
  ],
  [188, '张三', 2000],
  [160, '示例商贸有限公司', 80_000, { ...COMPANY, remark: '限用于图书角' }],
  [141, '爱心人士', 1200.5, { isAnonymous: true }],
  [120, '李四', 300, { incomeType: 'Cash' }],
  [97, '示例校友会', 36_800, { donatorType: 'Organization' }],
  [75, '王五', 5000],
  [54, '示例文具厂', 12_600, { ...COMPANY, incomeType: 'Material', remark: '书包 300 个' }],
  [33, '张三', 2000],
  [12, '赵六', 888.88],
];
const WAITING: Gift[] = [
  [3, '示例食品有限公司', 120_000, { ...COMPANY, remark: '限用于营养午餐' }],
  [2, '钱七', 600],
];

export async function playFinance(stage: Stage): Promise<void> {
  const enter = ([days, donatorName, totalIncomeMoney, more]: Gift): ReturnType<Stage['create']> =>
    stage.create('finance', donationType, {
      incomeDate: stage.daysAgo(days),
      donatorName,
      totalIncomeMoney,
      donatorType: 'Person',
      ...more,
    });

  for (const gift of [...APPROVED, ...WAITING]) {
    const filed = await enter(gift);
    await stage.submit('finance', filed);
    if (APPROVED.includes(gift)) await stage.decide('secretary', filed, 'Pass', '已与银行回单核对');
  }
  const returned = await enter([2, '孙八', 10_000]);
  await stage.submit('finance', returned);
  await stage.decide('secretary', returned, 'Back', '回单上是 1,000 元，请核对金额');
  await enter([1, '爱心人士', 200, { isAnonymous: true }]);
}
