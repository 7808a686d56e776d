import { engagement } from '@/domain/identity/engagement';
import type { PageDefinition } from '@/domain/identity/permissions';
import { ADMIN_ONLY, BOOKKEEPERS, BOTH, LEADERS, TEAM, writtenBy } from '@/domain/pages/access';
import { recordPage, tabsOf, type Pages } from '@/domain/pages/page';
import { AUDITOR_ROLE } from '@/domain/terms/default-roles';
import { bankAccount, transfer } from './account';
import { agreement } from './agreement';
import { annualBudget, BUDGET_USE } from './annual-budget';
import { ANNUAL_REPORT, annualProfile, DISCLOSURE, relatedParty } from './annual-records';
import { AUDIT_PACK } from './audit-pack';
import { ACCOUNTING } from './chart';
import { financeImport } from './cutover';
import { donation } from './donation';
import { donor } from './donor';
import * as enums from './enums';
import { expense } from './expense';
import { expenseChange } from './expense-change';
import { fixedAsset } from './fixed-asset';
import { fund } from './fund';
import { capitalApply, settlement } from './grants';
import { BOOKS } from './ledger';
import { manualVoucher, release } from './manual-voucher';
import { otherIncome } from './other-income';
import { payeeCorrection, paymentRun } from './payment-run';
import { platformSettlement } from './platform';
import { pastYear, ratioRule } from './ratios';
import { receiptBatch } from './receipt-batch';
import { RECONCILIATION, RECONCILIATION_PATH } from './reconciliation-page';
import { refund } from './refund';

const READERS = [...BOOKKEEPERS, ...LEADERS] as const;
const AUDITED = [...READERS, AUDITOR_ROLE] as const;
const KEPT = { roles: READERS, actions: { ...writtenBy(BOOKKEEPERS), Export: READERS } };
const BOOKED = { roles: READERS, actions: { ...KEPT.actions, Audit: LEADERS } };
const REPORTERS = [...BOOKKEEPERS, '秘书长'] as const;
const SPENDERS = [...BOOKKEEPERS, '项目官员'] as const;
const GRANTEES = [...TEAM, '伙伴'] as const;
const BY_GRANTEES = {
  scopes: BOTH,
  roles: [...READERS, ...GRANTEES],
  actions: { ...BOOKED.actions, ...writtenBy(GRANTEES) },
};

const [DONATIONS, CUTOVER] = ['/project/donationIncome', '/finance/dataImport'];
const CORRECTIONS = '/finance/payeeCorrection/list';

export const financePages = {
  overview: {
    name: BOOKS.permission,
    label: '财务总览',
    url: '/finance/financeManage',
    roles: READERS,
    actions: { Export: READERS, Brief: LEADERS, CloseBooks: BOOKKEEPERS, ReopenBooks: LEADERS },
    names: ['Overview', 'Resumen', '財務概況'],
  },
  budgetUse: {
    name: BUDGET_USE.permission,
    label: '预算执行',
    url: '/finance/budgetUse',
    roles: AUDITED,
    actions: { Export: AUDITED },
    names: ['Budget against actual', 'Ejecución del presupuesto', '予算と実績'],
  },
  budget: recordPage(annualBudget, '/finance/annualBudget/list', {
    ...BOOKED,
    names: ['Annual budgets', 'Presupuestos anuales', '年度予算'],
  }),
  donation: recordPage(donation, DONATIONS, {
    paths: { create: `${DONATIONS}-create`, edit: `${DONATIONS}-edit/:id`, detail: `${DONATIONS}-detail` },
    roles: [...READERS, '项目官员'],
    actions: { ...BOOKED.actions, Import: BOOKKEEPERS, Reveal: BOOKKEEPERS },
    names: ['Donations', 'Donaciones', '寄付収入'],
  }),
  platform: recordPage(platformSettlement, '/finance/platformSettlement/list', {
    paths: { edit: '/finance/platformSettlement/create' },
    roles: READERS,
    actions: { Create: BOOKKEEPERS, Delete: BOOKKEEPERS, Export: READERS, Audit: LEADERS },
    names: ['Platform settlements', 'Liquidaciones de plataformas', 'プラットフォーム精算'],
  }),
  donor: recordPage(donor, '/finance/donor/list', {
    roles: READERS,
    actions: { ...KEPT.actions, Merge: BOOKKEEPERS, Send: BOOKKEEPERS, Reveal: BOOKKEEPERS, Erase: ['秘书长'] },
    names: ['Donors', 'Donantes', '寄付者'],
  }),
  agreement: recordPage(agreement, '/finance/agreement/list', {
    ...KEPT,
    names: ['Donation agreements', 'Convenios de donación', '寄付契約'],
  }),
  receipts: recordPage(receiptBatch, '/finance/receiptBatch/list', {
    paths: { edit: '/finance/receiptBatch/create' },
    roles: READERS,
    actions: { Create: BOOKKEEPERS, Process: BOOKKEEPERS, Send: BOOKKEEPERS },
    names: ['Receipt batches', 'Lotes de recibos', '領収書の一括発行'],
  }),
  otherIncome: recordPage(otherIncome, '/project/otherIncome/list', {
    paths: { detail: '/project/otherIncome/detail' },
    roles: READERS,
    actions: { ...BOOKED.actions, Import: BOOKKEEPERS },
    names: ['Other income', 'Otros ingresos', 'その他の収入'],
  }),
  application: recordPage(capitalApply, '/project/partnerCapitalApply/list', {
    ...BY_GRANTEES,
    actions: { ...BY_GRANTEES.actions, Reveal: BOOKKEEPERS, Override: LEADERS },
    names: ['Payment requests', 'Solicitudes de pago', '資金申請'],
  }),
  settlement: recordPage(settlement, '/project/partnerCapitalApplySettlement/list/external', {
    ...BY_GRANTEES,
    names: ['Settlements', 'Liquidaciones', '精算'],
  }),
  expense: recordPage(expense, '/finance/expenseRecord/list', {
    scopes: BOTH,
    staffActions: true,
    roles: [...READERS, ...SPENDERS, '伙伴'],
    actions: { ...BOOKED.actions, ...writtenBy(SPENDERS), Import: BOOKKEEPERS, Reveal: BOOKKEEPERS, Pay: BOOKKEEPERS },
    names: ['Expenses', 'Gastos', '支出'],
  }),
  change: recordPage(expenseChange, '/finance/expenseChange/list', {
    paths: { create: '/finance/expenseRecord/change/:recordId' },
    roles: READERS,
    actions: { ...BOOKED.actions, Reveal: BOOKKEEPERS },
    names: ['Expense changes', 'Cambios de gastos', '支出の変更'],
  }),
  refund: recordPage(refund, '/finance/refund/list', { ...BOOKED, names: ['Refunds', 'Devoluciones', '返金'] }),
  run: recordPage(paymentRun, '/finance/paymentRun/list', {
    paths: { edit: '/finance/paymentRun/create' },
    roles: READERS,
    actions: { Create: BOOKKEEPERS, DownloadBankFile: BOOKKEEPERS, Pay: BOOKKEEPERS },
    names: ['Payment runs', 'Remesas de pagos', '一括支払'],
  }),
  correction: recordPage(payeeCorrection, CORRECTIONS, {
    paths: { create: CORRECTIONS, edit: CORRECTIONS },
    roles: READERS,
    actions: { Create: BOOKKEEPERS, Delete: BOOKKEEPERS, Reveal: READERS, Export: READERS, Audit: LEADERS },
    names: ['Corrected accounts', 'Cuentas corregidas', '振込先の訂正'],
  }),
  reconciliation: {
    name: RECONCILIATION.permission,
    label: '银行对账',
    url: RECONCILIATION_PATH,
    roles: READERS,
    actions: { Import: BOOKKEEPERS, Edit: BOOKKEEPERS },
    names: ['Reconciliation', 'Conciliación bancaria', '銀行照合'],
  },
  books: {
    name: ACCOUNTING.permission,
    label: '账簿与报表',
    url: '/finance/books',
    roles: AUDITED,
    actions: { Export: AUDITED, Edit: BOOKKEEPERS },
    names: ['Books and statements', 'Libros y estados', '帳簿と財務諸表'],
  },
  manualVoucher: recordPage(manualVoucher, '/finance/manualVoucher/list', {
    ...BOOKED,
    names: ['Manual vouchers', 'Asientos manuales', '振替伝票'],
  }),
  fixedAsset: recordPage(fixedAsset, '/finance/fixedAsset/list', {
    ...KEPT,
    names: ['Fixed assets', 'Activos fijos', '固定資産'],
  }),
  auditPack: {
    name: AUDIT_PACK.permission,
    label: '审计抽样',
    url: '/finance/auditPack',
    roles: AUDITED,
    actions: { Export: AUDITED },
    names: ['Audit samples', 'Muestras de auditoría', '監査サンプル'],
  },
  engagement: recordPage(engagement, '/finance/engagement/list', {
    roles: READERS,
    actions: writtenBy([...BOOKKEEPERS, '秘书长']),
    names: ['Audit engagements', 'Encargos de auditoría', '監査契約'],
  }),
  account: recordPage(bankAccount, '/finance/account/list', { ...KEPT, names: ['Accounts', 'Cuentas', '口座'] }),
  fund: recordPage(fund, '/finance/fund/list', { ...KEPT, names: ['Funds', 'Fondos', '資金'] }),
  transfer: recordPage(transfer, '/finance/transfer/list', {
    ...BOOKED,
    names: ['Transfers', 'Traspasos', '口座間振替'],
  }),
  release: recordPage(release, '/finance/release/list', {
    ...BOOKED,
    names: ['Released restrictions', 'Restricciones levantadas', '使途制限の解除'],
  }),
  annualReport: {
    name: ANNUAL_REPORT.permission,
    label: '年度报告',
    url: '/finance/annualReport',
    roles: AUDITED,
    actions: { Export: AUDITED, Publish: LEADERS },
    names: ['Annual report', 'Memoria anual', '年次報告'],
  },
  disclosure: {
    name: DISCLOSURE.permission,
    label: '公开日历',
    url: '/finance/disclosure',
    roles: READERS,
    actions: { Process: REPORTERS },
    names: ['Disclosure calendar', 'Calendario de publicación', '情報公開カレンダー'],
  },
  relatedParty: recordPage(relatedParty, '/finance/relatedParty/list', {
    roles: READERS,
    actions: { ...writtenBy(REPORTERS), Export: READERS },
    names: ['Board and related parties', 'Patronato y partes vinculadas', '役員と関連当事者'],
  }),
  annualProfile: recordPage(annualProfile, '/finance/annualProfile/list', {
    roles: READERS,
    actions: writtenBy(REPORTERS),
    names: ['Report settings', 'Ajustes de la memoria', '年次報告の設定'],
  }),
  ratioRule: recordPage(ratioRule, '/finance/ratioRule/list', {
    roles: READERS,
    actions: ADMIN_ONLY,
    names: ['Statutory ratios', 'Porcentajes legales', '法定比率'],
  }),
  pastYear: recordPage(pastYear, '/finance/pastYear/list', {
    roles: READERS,
    actions: writtenBy(BOOKKEEPERS),
    names: ['Earlier years', 'Años anteriores', '過年度の数値'],
  }),
  cutover: recordPage(financeImport, CUTOVER, {
    paths: { create: CUTOVER, edit: CUTOVER },
    roles: READERS,
    actions: { Import: BOOKKEEPERS, Create: BOOKKEEPERS, Delete: BOOKKEEPERS, Export: READERS, Audit: LEADERS },
    names: ['Opening data', 'Datos iniciales', '期首データ取込'],
  }),
} satisfies Pages;

export const LEDGER_PATH = '/finance/ledger';

export const financeMenu: PageDefinition = {
  name: 'Pages.Finance',
  label: '财务管理',
  icon: 'wallet',
  scopes: BOTH,
  names: ['Finance', 'Finanzas', '財務管理'],
  children: Object.values(financePages),
  tabs: [
    tabsOf(financePages, ['overview', 'budgetUse', 'budget']),
    tabsOf(financePages, ['donation', 'platform', 'receipts', 'donor', 'agreement', 'otherIncome'], {
      label: '收入',
      names: ['Income', 'Ingresos', '収入'],
    }),
    tabsOf(financePages, ['application', 'settlement'], {
      label: '用款与结算',
      names: ['Grant payments', 'Pagos a socios', '資金申請と精算'],
    }),
    tabsOf(financePages, ['expense', 'run', 'correction', 'change', 'refund']),
    tabsOf(financePages, ['books', 'manualVoucher', 'fixedAsset', 'auditPack', 'engagement']),
    tabsOf(financePages, ['account', 'fund', 'transfer', 'release'], {
      label: '账户与资金',
      names: ['Accounts and funds', 'Cuentas y fondos', '口座と資金'],
    }),
    tabsOf(
      financePages,
      ['annualReport', 'disclosure', 'relatedParty', 'annualProfile', 'ratioRule', 'pastYear', 'cutover'],
      {
        label: '年报与期初',
        names: ['Annual report and opening data', 'Memoria y apertura', '年次報告と期首'],
      },
    ),
  ],
};

export const financeEnums = {
  BalanceHandling: enums.balanceHandlings,
  BankAccountKind: enums.accountKinds,
  CapitalProperty: enums.capitalProperties,
  CurrencyType: enums.currencies,
  DonatorType: enums.donatorTypes,
  ExpenseChangeStatus: enums.changeStatuses,
  ExpenseType: enums.expenseTypes,
  IncomeCategory: enums.incomeCategories,
  IncomeType: enums.paymentMethods,
  PayeeKind: enums.payeeKinds,
  PayType: enums.paymentMethods,
  ReceiptStatus: enums.receiptStatuses,
};
