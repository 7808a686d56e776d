import { z } from 'zod';
import { byFilters } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { appCall } from '../wire/call';
import { donation } from './donation';
import { incomeCategories } from './enums';

const { incomeDate, incomeType, bankAccount, bankSerialNo, currencyType, capitalProperty, fundId, remark } =
  donation.fields;

export const otherIncome = defineRecord({
  name: 'otherIncome',
  label: '其他收入',
  service: 'CapitalIncomeRecordFromOther',
  permission: 'Pages.OtherIncome',
  fields: {
    incomeDate,
    summary: f.text('摘要', { required: true, aliases: ['内容', '事由', '收入内容', '交易摘要'] }),
    totalIncomeMoney: f.money('金额', {
      required: true,
      hint: '投资损失请填负数',
      aliases: ['收入金额', '到账金额', '总金额'],
    }),
    incomeCategory: f.choice('类别', incomeCategories, {
      required: true,
      aliases: ['收入类别', '收入类型'],
      synonyms: { 利息收入: 'Interest', 存款利息: 'Interest', 投资: 'Investment', 其他收入: 'Other' },
    }),
    payerName: f.text('付款方', { aliases: ['对方户名', '对方单位', '付款人'] }),
    incomeType,
    bankAccount,
    bankSerialNo,
    capitalProperty,
    fundId,
    currencyType,
    remark,
  },
  title: 'summary',
  amount: 'totalIncomeMoney',
  search: ['payerName'],
  filters: {
    incomeDate: 'range',
    totalIncomeMoney: 'range',
    incomeCategory: 'equals',
    incomeType: 'equals',
    capitalProperty: 'equals',
    bankAccount: 'contains',
    currencyType: 'equals',
  },
  sorting: 'incomeDate desc',
  unique: [['bankSerialNo']],
  approval: {
    matterType: 'CapitalIncomeRecordFromOther',
    codePrefix: 'QS',
    defaultFlow: ['财务'],
    summary: ['incomeDate', 'incomeCategory'],
  },
  import: { needs: ['incomeDate', 'summary', 'totalIncomeMoney'], serial: 'bankSerialNo' },
});

export const getOtherTotalMoney = appCall(otherIncome.service)(
  'GET',
  'GetOtherTotalMoney',
  byFilters(otherIncome),
  z.number(),
);
