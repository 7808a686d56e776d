import { z } from 'zod';
import { STAFF, user } from '@/domain/identity/user';
import { byFilters } from '@/domain/records/calls';
import { defineRecord } from '@/domain/records/declaration';
import { f, words } from '@/domain/records/fields';
import { defineLines, linesField } from '@/domain/records/lines';
import { appCall } from '@/domain/wire/call';
import { donor } from './donor';
import { capitalProperties, currencies, donatorTypes, paymentMethods, receiptStatuses } from './enums';
import { fund } from './fund';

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

const ARRIVAL = '到账 入账 记账 收款 收到 收入 捐赠 汇款 转账 支付 付款 缴款 交易 发生 接收 完成 成功';
export const AMOUNT_HEADS = '金额 额 款额 总额 合计 总计';
export const ACCOUNT_HEADS = '账户 账号 卡号';
export const NAME_HEADS = '人 方 者 姓名 名称 户名 单位 企业 机构 个人 人士 昵称 全称';
/** What every import of income shares. */
export const INCOME_IMPORT = {
  serial: 'bankSerialNo',
  apart: ['bankAccount', 'incomeType', 'fundId'],
  exact: ['fundId'],
  flow: 'In',
} as const;

export const donation = defineRecord({
  name: 'donation',
  label: '捐赠收入',
  service: 'CapitalIncomeRecordFromDonation',
  permission: 'Pages.DonationIncome',
  fields: {
    incomeDate: f.date('到账日期', {
      required: true,
      aliases: ['到账日', '日期', words(ARRIVAL, '日期 日'), words(ARRIVAL, '时间'), '时间', 'date'],
    }),
    donatorName: f.text('捐赠人', {
      required: true,
      aliases: [
        words('捐赠 爱心 汇款 付款 缴款 交款 来款 转账 支付 对方 交易', NAME_HEADS),
        '姓名',
        '姓名/单位',
        '单位/姓名',
        '单位/个人',
        'donor',
      ],
    }),
    totalIncomeMoney: f.money('金额', {
      required: true,
      hint: '退还请填负数',
      aliases: [
        words(`${ARRIVAL} 实收 实付 订单 善款 现金 物资 总 合计`, AMOUNT_HEADS),
        '金额合计',
        '金额总计',
        'amount',
      ],
    }),
    incomeType: f.choice('收入方式', paymentMethods, {
      required: true,
      default: 'Transfer',
      aliases: ['方式', words('捐赠 收款 支付 到账', '方式')],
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
      aliases: [words('收款 入账 到账 转入 收入 本方 我方', ACCOUNT_HEADS), '银行账户', '银行账号', '账户', '账号'],
    }),
    bankSerialNo: f.text('流水号', {
      followUp: true,
      identifier: true,
      maxLength: 64,
      aliases: [words('流水 交易 支付 转账 账务 微信 支付宝', '流水号 流水 单号 订单号 交易号')],
    }),
    capitalProperty: f.choice('限定性', capitalProperties, {
      default: 'NonFinite',
      aliases: ['资金性质', '资金属性', '是否限定', '是否限定性'],
      synonyms: { 限定: 'Finite', 是: 'Finite', 非限定: 'NonFinite', 否: 'NonFinite' },
    }),
    currencyType: f.choice('币种', currencies, { default: 'RMB', synonyms: { CNY: 'RMB' } }),
    fundId: f.ref('限定用途', fund, {
      hint: '限定性收入不选，则记入一般限定性资金',
      aliases: [words('限定 指定 定向', '用途'), '用途', '资金', '专项基金'],
    }),
    goods: linesField('物资', donatedGoods),
    earlierGiftDate: f.date('原捐赠日期', { hint: '退还的捐赠早于本系统的账目时才填写' }),
    usableFromDate: f.date('可用起始日'),
    agreementNo: f.text('协议号', { followUp: true, identifier: true, maxLength: 64, aliases: ['协议编号'] }),
    /** Not signed, since merging two donors moves it. */
    donatorId: f.ref('捐赠人档案', donor, { followUp: true, unsigned: true, hint: '不选则在通过后按名称归档' }),
    donatorType: f.choice('捐赠人类型', donatorTypes, { synonyms: { 企业: 'Organization', 机构: 'Organization' } }),
    donatorBankAccount: f.text('付款账号', {
      sensitive: true,
      identifier: true,
      maxLength: 64,
      aliases: [words('对方 捐赠 付款 汇款', ACCOUNT_HEADS)],
    }),
    isOverseas: f.boolean('境外捐赠', { aliases: ['境外', '是否境外'] }),
    isAnonymous: f.boolean('不公开姓名', { aliases: ['匿名', '是否匿名'] }),
    wantsReceipt: f.boolean('索要票据', { followUp: true, aliases: ['是否开票', '需要票据', '是否需要票据'] }),
    receiptStatus: f.choice('票据状态', receiptStatuses, { lifecycle: true, followUp: true, default: 'NotIssued' }),
    receiptCode: f.text('票据代码', { followUp: true, identifier: true, maxLength: 32 }),
    receiptNo: f.text('票据号码', { followUp: true, identifier: true, maxLength: 32, aliases: ['票据号'] }),
    receiptDate: f.date('开票日期', { followUp: true, aliases: ['开票日'] }),
    receiptMoney: f.money('票据金额', { followUp: true, positive: true, hint: '部分退还之后才填写，不填则为全额' }),
    /** Tells apart the gifts that share one receipt, whose number is otherwise on one gift only. */
    receiptPart: f.integer('合开的序号', { computed: true, internal: true, unsigned: true, default: 0 }),
    voidedReceipts: f.text('作废的票据', { computed: true, virtual: true, unsigned: true }),
    settlementId: f.ref('平台结算', 'platformSettlement', { computed: true }),
    handlerUserId: f.ref('经办人', user, { among: STAFF, hint: '不选则为登记人' }),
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
    settlementId: 'equals',
    wantsReceipt: 'equals',
  },
  customFilters: { awaitsReceipt: f.boolean('可以开票'), agreementNo: f.text('协议号', { identifier: true }) },
  search: ['receiptNo', 'bankSerialNo'],
  sorting: 'incomeDate desc',
  unique: [['receiptPart', 'receiptCode', 'receiptNo']],
  approval: {
    matterType: 'CapitalIncomeRecordFromDonation',
    codePrefix: 'JZ',
    drafts: 'shared',
    defaultFlow: ['财务'],
    coveredBy: 'settlementId',
    summary: ['incomeDate', 'incomeType', 'capitalProperty'],
  },
  import: { needs: ['incomeDate', 'donatorName', 'totalIncomeMoney'], ...INCOME_IMPORT },
});

export const getDonationTotalMoney = appCall(donation.service)(
  'GET',
  'GetDonationTotalMoney',
  byFilters(donation),
  z.number(),
);
