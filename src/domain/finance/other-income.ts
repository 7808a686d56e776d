import { z } from 'zod';
import { byFilters } from '../records/calls';
import { defineRecord } from '../records/declaration';
import { f, words } from '../records/fields';
import { appCall } from '../wire/call';
import { donation, INCOME_IMPORT, NAME_HEADS } from './donation';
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
    summary: f.text('摘要', {
      required: true,
      aliases: ['内容', '事由', words('收入 交易 业务 收款', '摘要 内容 事由 说明')],
    }),
    totalIncomeMoney: f.money('金额', {
      required: true,
      hint: '投资损失请填负数',
      aliases: donation.fields.totalIncomeMoney.aliases,
    }),
    incomeCategory: f.choice('类别', incomeCategories, {
      required: true,
      aliases: ['收入类别', '收入类型'],
      synonyms: { 利息收入: 'Interest', 存款利息: 'Interest', 投资: 'Investment', 其他收入: 'Other' },
    }),
    payerName: f.text('付款方', { aliases: [words('付款 汇款 缴款 来款 对方 交易', NAME_HEADS)] }),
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
  approval: {
    matterType: 'CapitalIncomeRecordFromOther',
    codePrefix: 'QS',
    drafts: 'shared',
    defaultFlow: ['财务'],
    summary: ['incomeDate', 'incomeCategory'],
  },
  import: { needs: ['incomeDate', 'summary', 'totalIncomeMoney'], ...INCOME_IMPORT },
});

export const getOtherTotalMoney = appCall(otherIncome.service)(
  'GET',
  'GetOtherTotalMoney',
  byFilters(otherIncome),
  z.number(),
);
