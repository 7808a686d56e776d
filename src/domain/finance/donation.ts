import { z } from 'zod';
import '@/domain/identity/user';
import { byFilters } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { defineLines, linesField } from '@/domain/records/lines';
import { appCall } from '@/domain/wire/call';
import { donor } from './donor';
import { capitalProperties, currencies, donatorTypes, paymentMethods, receiptStatuses } from './enums';
import { fund } from './fund';

declare module '@/domain/records/fields' {
  interface RecordNames {
    donation: true;
  }
}

export const donatedGoods = defineLines({
  name: 'donatedGoodsLine',
  label: '捐赠物资',
  of: 'donation',
  fields: {
    goods: f.text('品名', { required: true, maxLength: 50 }),
    quantity: f.integer('数量', { required: true, min: 1 }),
    unit: f.text('单位', { maxLength: 10 }),
    unitPrice: f.money('单价', { required: true, positive: true }),
    valuationBasis: f.text('计价依据'),
  },
  title: 'goods',
  amount: ({ quantity, unitPrice }) => Number(quantity ?? 0) * Number(unitPrice ?? 0),
});

export const donation = defineRecord({
  name: 'donation',
  label: '捐赠收入',
  service: 'CapitalIncomeRecordFromDonation',
  permission: 'Pages.DonationIncome',
  fields: {
    incomeDate: f.date('到账日期', {
      required: true,
      aliases: [
        '到账日',
        '日期',
        '捐赠日期',
        '捐款日期',
        '收款日期',
        '入账日期',
        '交易日期',
        '到账时间',
        '捐赠时间',
        '捐款时间',
        '交易时间',
      ],
    }),
    donatorName: f.text('捐赠人', {
      required: true,
      aliases: [
        '捐赠方',
        '捐款人',
        '捐赠者',
        '捐款方',
        '捐赠人姓名',
        '捐赠人名称',
        '捐赠方名称',
        '捐赠单位',
        '捐款单位',
        '捐赠单位/个人',
        '姓名',
      ],
    }),
    totalIncomeMoney: f.money('金额', {
      required: true,
      hint: '冲正请填负数',
      aliases: ['捐赠金额', '捐款金额', '到账金额', '收入金额', '捐款额', '捐赠额', '总金额'],
    }),
    incomeType: f.choice('收入方式', paymentMethods, {
      required: true,
      default: 'Transfer',
      aliases: ['方式', '捐赠方式', '捐款方式', '收款方式', '支付方式'],
      synonyms: {
        银行转账: 'Transfer',
        转帐: 'Transfer',
        汇款: 'Transfer',
        微信: 'Transfer',
        支付宝: 'Transfer',
        实物: 'Material',
      },
    }),
    bankAccount: f.text('收款账户', {
      identifier: true,
      maxLength: 64,
      aliases: ['收款账号', '银行账户', '银行账号', '账户', '账号'],
    }),
    bankSerialNo: f.text('流水号', {
      identifier: true,
      maxLength: 64,
      aliases: ['银行流水号', '交易流水号', '交易单号'],
    }),
    capitalProperty: f.choice('限定性', capitalProperties, {
      default: 'NonFinite',
      aliases: ['资金性质', '资金属性', '是否限定', '是否限定性'],
      synonyms: { 限定: 'Finite', 是: 'Finite', 非限定: 'NonFinite', 否: 'NonFinite' },
    }),
    currencyType: f.choice('币种', currencies, { default: 'RMB', synonyms: { CNY: 'RMB' } }),
    fundId: f.ref('限定用途', fund.name, {
      hint: '限定性收入不选，则记入一般限定性资金',
      aliases: ['用途', '资金', '专项基金'],
    }),
    goods: linesField('物资', donatedGoods),
    usableFromDate: f.date('可用起始日'),
    agreementNo: f.text('协议号', { identifier: true, maxLength: 64, aliases: ['协议编号'] }),
    /** Not signed, since merging two donors moves it. */
    donatorId: f.ref('捐赠人档案', donor.name, { followUp: true, unsigned: true, hint: '不选则在通过后按名称归档' }),
    donatorType: f.choice('捐赠人类型', donatorTypes, { synonyms: { 企业: 'Organization', 机构: 'Organization' } }),
    donatorBankAccount: f.text('付款账号', {
      sensitive: true,
      identifier: true,
      maxLength: 64,
      aliases: ['对方账号', '捐赠人账号'],
    }),
    isOverseas: f.boolean('境外捐赠', { aliases: ['境外', '是否境外'] }),
    isAnonymous: f.boolean('不公开姓名', { aliases: ['匿名', '是否匿名'] }),
    receiptStatus: f.choice('票据状态', receiptStatuses, { followUp: true, default: 'NotIssued' }),
    receiptCode: f.text('票据代码', { followUp: true, identifier: true, maxLength: 32 }),
    receiptNo: f.text('票据号码', { followUp: true, identifier: true, maxLength: 32, aliases: ['票据号'] }),
    receiptDate: f.date('开票日期', { followUp: true, aliases: ['开票日'] }),
    voidedReceipts: f.text('作废的票据', { computed: true, virtual: true, unsigned: true }),
    handlerUserId: f.ref('经办人', 'user', { hint: '不选则为登记人' }),
    remark: f.longText('备注', { incidental: true, aliases: ['说明', '附言', '留言'] }),
  },
  title: 'donatorName',
  amount: 'totalIncomeMoney',
  filters: {
    donatorName: 'contains',
    incomeDate: 'range',
    totalIncomeMoney: 'range',
    incomeType: 'equals',
    capitalProperty: 'equals',
    receiptStatus: 'equals',
    bankAccount: 'contains',
    donatorBankAccount: 'equals',
    currencyType: 'equals',
    fundId: 'equals',
    donatorId: 'equals',
  },
  search: ['receiptNo', 'bankSerialNo'],
  sorting: 'incomeDate desc',
  unique: [['bankSerialNo'], ['receiptCode', 'receiptNo']],
  approval: {
    matterType: 'CapitalIncomeRecordFromDonation',
    codePrefix: 'JZ',
    defaultFlow: ['财务'],
    summary: ['incomeDate', 'incomeType', 'capitalProperty'],
  },
  import: { needs: ['incomeDate', 'donatorName', 'totalIncomeMoney'], serial: 'bankSerialNo' },
});

export const getDonationTotalMoney = appCall(donation.service)(
  'GET',
  'GetDonationTotalMoney',
  byFilters(donation),
  z.number(),
);
