import { requisition } from '@/domain/payroll/payroll';
import { plainScreens } from '@/ui/record/plain-screens';
import { DraftedExpenses, PROGRESS } from './drafted';

export const { List, Form, Detail } = plainScreens(
  { of: requisition, title: '申请', names: ['month', 'totalMoney', 'remark'] },
  {
    columns: ['caption', PROGRESS, 'totalMoney', 'creatorUserId', 'creationTime'],
    filters: ['month'],
    description: '保存后按项目生成支出草稿，当月的工资和分摊随即锁定。',
  },
  <DraftedExpenses of={requisition} />,
);
