import { STAFF } from '@/domain/terms/default-roles';
import type { PageDefinition } from '../identity/permissions';

const BOOKKEEPERS = ['财务'] as const;
const READERS = [...BOOKKEEPERS, '理事长', '秘书长'] as const;
const UPKEEP = { Create: BOOKKEEPERS, Edit: BOOKKEEPERS, Delete: BOOKKEEPERS };
const KEPT = { roles: READERS, actions: { ...UPKEEP, Export: BOOKKEEPERS } };

export const payrollPages: PageDefinition = {
  name: 'Pages.Payroll',
  label: '薪酬与报销',
  icon: 'file',
  children: [
    {
      name: 'Pages.Reimbursement',
      label: '报销',
      url: '/payroll/reimbursement/list',
      roles: STAFF,
      actions: { Create: STAFF, Edit: STAFF, Delete: STAFF, Export: BOOKKEEPERS, Audit: READERS },
    },
    { name: 'Pages.PayrollOfSelf', label: '员工工资', url: '/payroll/staff/list', ...KEPT },
    { name: 'Pages.PayrollAssign', label: '工资分摊', url: '/payroll/payAssignment/list', ...KEPT },
    { name: 'Pages.SocialSecurityAssign', label: '社保分摊', url: '/payroll/socialAssignment/list', ...KEPT },
    { name: 'Pages.PayrollRequisition', label: '工资申请', url: '/payroll/requisition/list', ...KEPT },
    { name: 'Pages.PayrollOfPartner', label: '伙伴工资', url: '/payroll/partner/list', ...KEPT },
    { name: 'Pages.InComeStatistics', label: '收入统计', url: '/payroll/income/list', ...KEPT },
    {
      name: 'Pages.PaymentCategory',
      label: '支付类别',
      url: '/payroll/category/list',
      roles: BOOKKEEPERS,
      actions: UPKEEP,
    },
  ],
};
