import { compileIncome, incomeStatistic } from '@/domain/payroll/income-statistic';
import { plainScreens } from '@/ui/record/plain-screens';
import { MonthButton } from './month-button';

export const { List, Form, Detail } = plainScreens(
  { of: incomeStatistic, title: '收入', names: ['month', 'category', 'money', 'isFromBooks'] },
  {
    columns: ['category', 'month', 'money', 'isFromBooks'],
    filters: ['month'],
    description: '按月、按类别的收入汇总表。这里的数字不影响账目。',
    actions: (
      <MonthButton
        record={incomeStatistic}
        call={compileIncome}
        title="从账目汇总"
        verb="汇总"
        note="按类别加总这个月已通过的捐赠收入和其他收入，替换上次汇总的结果。手工填的行不受影响。"
      />
    ),
  },
);
