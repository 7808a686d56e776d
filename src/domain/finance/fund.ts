import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { fundKinds } from './enums';

/** Whose money it is: a share of the net assets, whichever account holds it. */
export const fund = defineRecord({
  name: 'fund',
  label: '资金',
  service: 'Fund',
  permission: 'Pages.Fund',
  tenantWide: true,
  pickable: true,
  exportable: true,
  fields: {
    name: f.text('名称', { required: true, maxLength: 100 }),
    kind: f.choice('性质', fundKinds, { computed: true, default: 'Restricted' }),
    purpose: f.longText('用途'),
    startDate: f.date('可用期自'),
    endDate: f.date('可用期至'),
    paysOverhead: f.boolean('可用于项目以外的支出', { hint: '否则只能用于以它为资金来源的项目' }),
    openingBalance: f.money('期初余额', { hint: '各账户的期初余额中，属于这笔资金的部分' }),
    openingDate: f.date('期初日期', { default: 'today' }),
    balance: f.money('余额', { computed: true, unsigned: true }),
  },
  title: 'name',
  amount: 'balance',
  filters: { name: 'contains', kind: 'equals' },
  sorting: 'name asc',
  unique: [['name']],
});
