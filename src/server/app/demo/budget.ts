import type { annualBudget } from '@/domain/finance/annual-budget';
import type { Input } from '@/domain/records/declaration';
import { annualBudgetType } from '@/server/finance/budget/versions';
import type { Stage } from './stage';

type Series = Record<'education' | 'reading' | 'elderly', string>;

/** The worked year's budget and one revision of it. Pay ends the year over its line, with a reason. */
export async function playBudget(stage: Stage, { education, reading, elderly }: Series): Promise<void> {
  const year = stage.workedYear;
  const [secretariat, outreach] = [await stage.departmentNamed('秘书处'), await stage.departmentNamed('传播部')];
  async function adopt(day: string, forEducation: number, more: Input<typeof annualBudget>): Promise<void> {
    stage.on(`${year}-${day}`);
    const version = await stage.create('finance', annualBudgetType, {
      year,
      incomes: [
        { source: 'Gifts', money: 2_800_000, note: '含物资捐赠' },
        { source: 'Other', money: 25_000, note: '存款利息' },
      ],
      programmes: [
        { projectSeriesId: education, money: forEducation },
        { projectSeriesId: reading, money: 200_000 },
        { projectSeriesId: elderly, money: 300_000 },
      ],
      overheads: [
        { expenseType: 'ManagementCost', departmentId: secretariat, money: 80_000, note: '房租和办公' },
        { expenseType: 'ManagementCost', money: 130_000, note: '行政人员薪酬' },
        { expenseType: 'FundraisingCost', departmentId: outreach, money: 15_000 },
        { expenseType: 'FundraisingCost', money: 1000, note: '平台手续费' },
      ],
      ...more,
    });
    await stage.approve('finance', version, ['secretary', 'chair']);
  }
  await adopt('01-05', 1_400_000, { name: `${year} 年度预算`, reason: '经理事会年初会议审议（虚构）。' });
  await adopt('08-12', 1_500_000, {
    name: `${year} 年度预算（调整）`,
    reason: '课后陪伴增加一所学校，助学金加发寒假补助。',
  });
}
