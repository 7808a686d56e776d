import type { PageDefinition } from '@/domain/identity/permissions';
import { BOOKKEEPERS, LEADERS, writtenBy } from '@/domain/pages/access';
import { recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { STAFF } from '@/domain/terms/default-roles';
import { payAssignment, socialAssignment } from './assignment';
import { incomeStatistic } from './income-statistic';
import { partnerPayroll, payroll, requisition } from './payroll';
import { paymentCategory, reimbursement } from './reimbursement';

const READERS = [...BOOKKEEPERS, ...LEADERS] as const;
const KEPT = { roles: READERS, actions: { ...writtenBy(BOOKKEEPERS), Export: BOOKKEEPERS } };

export const payrollPages = {
  reimbursement: recordPage(reimbursement, '/payroll/reimbursement/list', {
    roles: STAFF,
    actions: { ...writtenBy(STAFF), Export: BOOKKEEPERS, Audit: READERS },
    names: ['Reimbursements', 'Reembolsos', '経費精算'],
  }),
  staffPay: recordPage(payroll, '/payroll/staff/list', {
    ...KEPT,
    actions: { ...KEPT.actions, Import: BOOKKEEPERS, Reveal: BOOKKEEPERS },
    names: ['Staff pay', 'Nóminas del personal', '職員給与'],
  }),
  payAssignment: recordPage(payAssignment, '/payroll/payAssignment/list', {
    ...KEPT,
    names: ['Pay by project', 'Reparto de nóminas', '給与の按分'],
  }),
  socialAssignment: recordPage(socialAssignment, '/payroll/socialAssignment/list', {
    ...KEPT,
    names: ['Social security by project', 'Reparto de cotizaciones', '社会保険料の按分'],
  }),
  requisition: recordPage(requisition, '/payroll/requisition/list', {
    ...KEPT,
    names: ['Pay requisitions', 'Solicitudes de nómina', '給与支払申請'],
  }),
  partnerPay: recordPage(partnerPayroll, '/payroll/partner/list', {
    ...KEPT,
    names: ['Partner pay', 'Nóminas de socios', 'パートナー給与'],
  }),
  income: recordPage(incomeStatistic, '/payroll/income/list', {
    ...KEPT,
    names: ['Income statistics', 'Estadísticas de ingresos', '収入統計'],
  }),
  category: recordPage(paymentCategory, '/payroll/category/list', {
    roles: BOOKKEEPERS,
    actions: writtenBy(BOOKKEEPERS),
    names: ['Payment categories', 'Categorías de pago', '支払区分'],
  }),
} satisfies Pages;

export const payrollMenu: PageDefinition = {
  name: 'Pages.Payroll',
  label: '薪酬与报销',
  icon: 'file',
  names: ['Pay and claims', 'Nóminas y reembolsos', '給与と経費精算'],
  children: Object.values(payrollPages),
  tabs: [
    tabsOf(payrollPages, ['reimbursement', 'category']),
    tabsOf(payrollPages, ['staffPay', 'payAssignment', 'socialAssignment', 'requisition', 'partnerPay', 'income'], {
      label: '薪酬',
      names: ['Pay', 'Nóminas', '給与'],
    }),
  ],
};
