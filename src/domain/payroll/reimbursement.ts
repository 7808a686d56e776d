import { z } from 'zod';
import { rooms } from '@/domain/approval/overrun';
import { STAFF, user } from '@/domain/identity/user';
import { project } from '@/domain/projects/project';
import { expenseTypes } from '../finance/enums';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { integerId, uuid } from '../wire/params';
import { DRAFTED } from './drafted';

export const paymentCategory = defineRecord({
  name: 'paymentCategory',
  label: '支付类别',
  service: 'PaymentCategory',
  permission: 'Pages.PaymentCategory',
  tenantWide: true,
  pickable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 30 }),
    expenseType: f.choice('费用类别', expenseTypes, {
      default: 'ManagementCost',
      hint: '选了项目的报销总是记为业务活动成本',
    }),
  },
  title: 'name',
  filters: { name: 'contains', expenseType: 'equals' },
  unique: [['name']],
});

export const reimbursement = defineRecord({
  name: 'reimbursement',
  label: '报销',
  service: 'Reimbursement',
  permission: 'Pages.Reimbursement',
  authorOnly: true,
  attachments: true,
  exportable: true,
  fields: {
    summary: f.text('摘要', { required: true }),
    paymentCategoryId: f.ref('类别', paymentCategory, { required: true, hint: '没有合适的类别时，请财务添加' }),
    money: f.money('金额', { required: true, positive: true }),
    date: f.date('发生日期', { required: true, default: 'today' }),
    userId: f.ref('报销人', user, { among: STAFF, hint: '不选则为本人' }),
    projectId: f.ref('项目', project),
    invoiceNo: f.text('发票号', { identifier: true }),
    remark: f.longText('备注'),
    ...DRAFTED,
  },
  title: 'summary',
  amount: 'money',
  search: ['invoiceNo'],
  filters: { date: { from: 'startDate', to: 'endDate' }, paymentCategoryId: 'equals', userId: 'equals' },
});

/** What is left of the annual budget's line that a claim would count against. */
export const getClaimRoom = appCall(reimbursement.service)(
  'GET',
  'GetRoom',
  z.object({ paymentCategoryId: uuid, projectId: uuid.optional(), userId: integerId.optional() }),
  rooms,
);
