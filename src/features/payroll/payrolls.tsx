import { copyLastMonth, partnerPayroll, payroll } from '@/domain/payroll/payroll';
import { plainScreens } from '@/ui/record/plain-screens';
import { ImportPayButton } from './import-pay';
import { MonthButton } from './month-button';

const PAY = ['grossMoney', 'deductionMoney', 'netMoney'] as const;

export const staffScreens = plainScreens(
  {
    of: payroll,
    title: '工资',
    names: [
      'month',
      'userId',
      'grossMoney',
      'taxMoney',
      'ownInsuranceMoney',
      'deductionMoney',
      'netMoney',
      'socialSecurityMoney',
      'payeeBankName',
      'payeeBankAccount',
      'remark',
    ],
  },
  {
    columns: ['caption', 'grossMoney', 'taxMoney', 'ownInsuranceMoney', 'netMoney', 'socialSecurityMoney'],
    moreColumns: ['deductionMoney'],
    filters: ['month', 'userId'],
    description: '每人每月一条，合计的是应发。支出由工资申请生成。',
    actions: (
      <>
        <ImportPayButton />
        <MonthButton
          record={payroll}
          call={copyLastMonth}
          title="复制上月"
          verb="复制"
          note="把上一个月的工资和分摊复制到下面的月份。已停用的和已登记的员工会跳过。"
        />
      </>
    ),
  },
);

export const partnerScreens = plainScreens(
  { of: partnerPayroll, title: '工资', names: ['month', 'organizationUnitId', ...PAY, 'remark'] },
  {
    columns: ['caption', ...PAY],
    filters: ['month', 'organizationUnitId'],
    description: '伙伴机构受资助岗位的工资，只作备查。给伙伴的款项通过用款申请拨付。',
  },
);
