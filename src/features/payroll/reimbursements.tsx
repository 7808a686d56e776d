import { reimbursement } from '@/domain/payroll/reimbursement';
import { plainScreens } from '@/ui/record/plain-screens';
import { DraftedExpenses, PROGRESS } from './drafted';

export const { List, Form, Detail } = plainScreens(
  {
    of: reimbursement,
    title: '报销',
    names: ['summary', 'paymentCategoryId', 'money', 'date', 'userId', 'projectId', 'invoiceNo', 'remark'],
  },
  {
    columns: ['summary', PROGRESS, 'money', 'date', 'paymentCategoryId', 'userId'],
    moreColumns: ['projectId', 'invoiceNo'],
    filters: ['date', 'paymentCategoryId'],
    description: '保存后交给财务，由财务提交审批并付款。在此之前还可以修改或删除。',
  },
  <DraftedExpenses of={reimbursement} />,
);
