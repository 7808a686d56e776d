import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { getClaimRoom, reimbursement } from '@/domain/payroll/reimbursement';
import { readMoney } from '@/domain/values/money';
import { useField } from '@/ui/form/inputs';
import { RoomLeft } from '@/ui/form/room-left';
import { plainScreens } from '@/ui/record/plain-screens';
import { DraftedExpenses, PROGRESS } from './drafted';

function AnnualRoom(): ReactNode {
  const input = {
    paymentCategoryId: useField(reimbursement, 'paymentCategoryId').value,
    projectId: useField(reimbursement, 'projectId').value || undefined,
    userId: useField(reimbursement, 'userId').value || undefined,
  };
  const typed = readMoney(useField(reimbursement, 'money').value).value ?? 0;
  const rooms = useQuery({ ...query(getClaimRoom, input, { quiet: true }), enabled: Boolean(input.paymentCategoryId) });
  return <RoomLeft title="年度预算" rooms={rooms.data} typed={typed} />;
}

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
  <AnnualRoom />,
);
