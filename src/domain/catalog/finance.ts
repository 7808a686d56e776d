import type { PageDefinition } from '../identity/permissions';

const BOTH = ['Foundation', 'Partner'] as const;
const LEADERS = ['理事长', '秘书长'] as const;
const BOOKKEEPERS = ['财务'] as const;
const READERS = [...BOOKKEEPERS, ...LEADERS] as const;
const WRITTEN = { Create: BOOKKEEPERS, Edit: BOOKKEEPERS, Delete: BOOKKEEPERS };
const KEPT = { roles: READERS, actions: { ...WRITTEN, Export: READERS } };
const BOOKED = { roles: READERS, actions: { ...KEPT.actions, Audit: LEADERS } };
const SPENDERS = [...BOOKKEEPERS, '项目官员'] as const;
const GRANTEES = ['项目官员', '秘书长', '员工', '伙伴'] as const;
const BY_GRANTEES = {
  scopes: BOTH,
  roles: [...READERS, ...GRANTEES],
  actions: { Create: GRANTEES, Edit: GRANTEES, Delete: GRANTEES, Export: READERS, Audit: LEADERS },
};

export const financePages: PageDefinition = {
  name: 'Pages.Finance',
  label: '财务管理',
  icon: 'wallet',
  scopes: BOTH,
  children: [
    {
      name: 'Pages.FinanceManage',
      label: '财务总览',
      url: '/finance/financeManage',
      roles: READERS,
      actions: { Export: READERS, CloseBooks: BOOKKEEPERS, ReopenBooks: LEADERS },
    },
    {
      name: 'Pages.DonationIncome',
      label: '捐赠收入',
      url: '/project/donationIncome',
      roles: [...READERS, '项目官员'],
      actions: { ...BOOKED.actions, Import: BOOKKEEPERS, Reveal: BOOKKEEPERS },
    },
    {
      name: 'Pages.Donor',
      label: '捐赠人',
      url: '/finance/donor/list',
      roles: READERS,
      actions: { ...KEPT.actions, Merge: BOOKKEEPERS, Reveal: BOOKKEEPERS, Erase: ['秘书长'] },
    },
    {
      name: 'Pages.OtherIncome',
      label: '其他收入',
      url: '/project/otherIncome/list',
      roles: READERS,
      actions: { ...BOOKED.actions, Import: BOOKKEEPERS },
    },
    {
      name: 'Pages.PartnerCapitalApply',
      label: '用款申请',
      url: '/project/partnerCapitalApply/list',
      ...BY_GRANTEES,
      actions: { ...BY_GRANTEES.actions, Reveal: BOOKKEEPERS, Override: LEADERS },
    },
    {
      name: 'Pages.PartnerCapitalApplySettlement',
      label: '用款结算',
      url: '/project/partnerCapitalApplySettlement/list/external',
      ...BY_GRANTEES,
    },
    {
      name: 'Pages.ExpenseRecord',
      label: '支出',
      url: '/finance/expenseRecord/list',
      scopes: BOTH,
      staffActions: true,
      roles: [...READERS, ...SPENDERS, '伙伴'],
      actions: {
        ...BOOKED.actions,
        Create: SPENDERS,
        Edit: SPENDERS,
        Delete: SPENDERS,
        Import: BOOKKEEPERS,
        Reveal: BOOKKEEPERS,
        Pay: BOOKKEEPERS,
      },
    },
    {
      name: 'Pages.ExpenseChange',
      label: '支出变更',
      url: '/finance/expenseChange/list',
      roles: READERS,
      actions: { ...BOOKED.actions, Reveal: BOOKKEEPERS },
    },
    { name: 'Pages.ExpenseRefund', label: '退款', url: '/finance/refund/list', ...BOOKED },
    { name: 'Pages.BankTransfer', label: '内部转账', url: '/finance/transfer/list', ...BOOKED },
    {
      name: 'Pages.BankReconciliation',
      label: '银行对账',
      url: '/finance/bankReconciliation',
      roles: READERS,
      actions: { Import: BOOKKEEPERS, Edit: BOOKKEEPERS },
    },
    { name: 'Pages.BankAccount', label: '账户', url: '/finance/account/list', ...KEPT },
    { name: 'Pages.Fund', label: '资金', url: '/finance/fund/list', ...KEPT },
    {
      name: 'Pages.RatioRule',
      label: '法定比例标准',
      url: '/finance/ratioRule/list',
      roles: READERS,
      actions: { Create: [], Edit: [], Delete: [] },
    },
    { name: 'Pages.PastYear', label: '以前年度数据', url: '/finance/pastYear/list', roles: READERS, actions: WRITTEN },
    {
      name: 'Pages.FinanceReportDataImport',
      label: '财务数据导入',
      url: '/finance/dataImport',
      roles: READERS,
      actions: { Import: BOOKKEEPERS, Create: BOOKKEEPERS, Delete: BOOKKEEPERS, Export: READERS, Audit: LEADERS },
    },
  ],
};
