import { paymentCategory } from '@/domain/payroll/reimbursement';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: paymentCategory, title: '类别', names: ['name', 'expenseType'] },
  {
    columns: ['name', 'expenseType'],
    description: '同事报销时选的类别，以及它在账上记入哪类费用。',
  },
);
