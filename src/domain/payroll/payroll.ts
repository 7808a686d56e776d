import { z } from 'zod';
import { PAYEE_ACCOUNT } from '@/domain/finance/budget-lines';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { STAFF, user } from '@/domain/identity/user';
import { typed } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { readMonth } from '../values/dates';
import { appCall, type Call } from '../wire/call';
import { DRAFTED } from './drafted';

export const month = f.text('月份', { required: true, format: readMonth, hint: '如 2026-04' });

/** A command about one month, which answers with the number of rows that it made. */
export const monthlyCommand = (
  service: string,
  action: string,
): Call<z.ZodType<{ month?: string }, { month?: string }>, z.ZodInt> =>
  appCall(service)('POST', action, typed<{ month?: string }>(z.object(fieldsShape({ month }))), z.int());

export const MONTHLY = { tenantWide: true, exportable: true, title: 'caption', sorting: 'month desc' } as const;
export const NOTES = { caption: f.text('名称', { computed: true, maxLength: 300 }), remark: f.longText('备注') };

const PAY = {
  grossMoney: f.money('应发', { required: true, positive: true }),
  deductionMoney: f.money('扣款', { hint: '个税和个人缴纳的社保、公积金' }),
  netMoney: f.money('实发', { computed: true }),
};

export const payroll = defineRecord({
  ...MONTHLY,
  name: 'payroll',
  label: '员工工资',
  service: 'PayrollOfSelf',
  permission: 'Pages.PayrollOfSelf',
  fields: {
    month,
    userId: f.ref('员工', user, { required: true, among: STAFF }),
    ...PAY,
    deductionMoney: f.money('扣款', { hint: '含个税和个人社保。不填则为这两项之和' }),
    taxMoney: f.money('个税', { positive: true }),
    ownInsuranceMoney: f.money('个人社保', { positive: true, hint: '个人缴纳的社保和公积金' }),
    socialSecurityMoney: f.money('单位社保', { positive: true, hint: '单位缴纳的社保和公积金' }),
    payeeBankName: f.text('开户行'),
    payeeBankAccount: f.text('工资卡号', PAYEE_ACCOUNT),
    ...NOTES,
  },
  amount: 'grossMoney',
  filters: { month: 'contains', userId: 'equals' },
});

export const copyLastMonth = monthlyCommand(payroll.service, 'CopyLastMonth');

export const partnerPayroll = defineRecord({
  ...MONTHLY,
  name: 'partnerPayroll',
  label: '伙伴工资',
  service: 'PayrollOfPartner',
  permission: 'Pages.PayrollOfPartner',
  fields: { month, organizationUnitId: f.ref('伙伴机构', organizationUnit, { required: true }), ...PAY, ...NOTES },
  amount: 'grossMoney',
  filters: { month: 'contains', organizationUnitId: 'equals' },
});

export const requisition = defineRecord({
  ...MONTHLY,
  name: 'payrollRequisition',
  label: '工资申请',
  service: 'PayrollRequisition',
  permission: 'Pages.PayrollRequisition',
  fields: {
    month,
    totalMoney: f.money('金额', { positive: true, hint: '不填则为当月应发与单位社保之和' }),
    ...NOTES,
    ...DRAFTED,
  },
  amount: 'totalMoney',
  filters: { month: 'contains' },
  unique: [['month']],
});
