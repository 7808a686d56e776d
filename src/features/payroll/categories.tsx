import { paymentCategory } from '@/domain/payroll/reimbursement';
import { plainScreens } from '@/ui/record/plain-screens';
import { paths } from './paths';

export const { List, Form, Detail } = plainScreens(
  { of: paymentCategory, title: '类别', names: ['name', 'expenseType'] },
  {
    paths: paths.category,
    columns: ['name', 'expenseType'],
    description: '同事报销时选的类别，以及它在账上记入哪类费用。',
  },
);
