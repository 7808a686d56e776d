import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { month, MONTHLY, monthlyCommand } from './payroll';

export const incomeStatistic = defineRecord({
  ...MONTHLY,
  name: 'incomeStatistic',
  label: '收入统计',
  service: 'InComeStatistics',
  permission: 'Pages.InComeStatistics',
  fields: {
    month,
    category: f.text('类别', { required: true, maxLength: 50 }),
    money: f.money('金额', { required: true }),
    isFromBooks: f.boolean('来自账目', { computed: true }),
  },
  title: 'category',
  amount: 'money',
  filters: { month: 'contains', category: 'contains' },
});

export const compileIncome = monthlyCommand(incomeStatistic.service, 'Compile');
