import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall, noInput } from '../wire/call';
import { listOf } from '../wire/params';
import { accountKinds } from './enums';

/** The numbers of the two accounts that every foundation has. */
export const CASH_ACCOUNT = '现金';
export const UNNAMED_ACCOUNT = '未指定';

/** Records name an account by its number, as banks and spreadsheets do. */
export const ACCOUNT_NO = { identifier: true, maxLength: 64 } as const;

export const bankAccount = defineRecord({
  name: 'bankAccount',
  label: '账户',
  service: 'BankAccount',
  permission: 'Pages.BankAccount',
  tenantWide: true,
  pickable: true,
  exportable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100 }),
    kind: f.choice('类型', accountKinds, { default: 'Bank' }),
    bankName: f.text('开户行'),
    accountNo: f.text('账号', { required: true, ...ACCOUNT_NO }),
    openingBalance: f.money('期初余额', { hint: '期初日期当天开始时的余额' }),
    openingDate: f.date('期初日期', { default: 'today' }),
    isActive: f.boolean('在用', { default: true }),
    balance: f.money('余额', { computed: true, unsigned: true }),
  },
  title: 'name',
  amount: 'balance',
  search: ['accountNo'],
  filters: { name: 'contains', kind: 'equals' },
  customFilters: { isOverdrawn: f.boolean('余额为负') },
  sorting: 'name asc',
  unique: [['accountNo']],
});

/** The accounts in use, without their balances, for whoever fills in a form. */
export const getAccountOptions = appCall(bankAccount.service)(
  'GET',
  'LookupNumbers',
  noInput,
  listOf(z.object({ name: z.string(), accountNo: z.string() })),
);

export const transfer = defineRecord({
  name: 'transfer',
  label: '内部转账',
  service: 'BankTransfer',
  permission: 'Pages.BankTransfer',
  fields: {
    summary: f.text('摘要', { required: true }),
    date: f.date('日期', { required: true, default: 'today' }),
    fromAccountId: f.ref('转出账户', bankAccount, { required: true }),
    toAccountId: f.ref('转入账户', bankAccount, { required: true }),
    money: f.money('金额', { required: true, positive: true }),
    settlementId: f.ref('平台结算', 'platformSettlement', { computed: true }),
    remark: f.longText('备注', { incidental: true }),
  },
  title: 'summary',
  amount: 'money',
  filters: { date: { from: 'startDate', to: 'endDate' }, fromAccountId: 'equals', toAccountId: 'equals' },
  approval: {
    matterType: 'BankTransfer',
    codePrefix: 'ZZ',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['date', 'fromAccountId', 'toAccountId'],
  },
});
