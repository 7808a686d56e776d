import { z } from 'zod';
import { tableOptions, tableReport, type TableOptions } from '../files/tables';
import { typed } from '../records/calls';
import type { Declaration } from '../records/declaration';
import { f, words, type ValueOf } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, fileCall } from '../wire/call';
import { pageOf, paging, uuid } from '../wire/params';
import { donation, NAME_HEADS } from './donation';
import { payouts, platformSettlement } from './platform';

const { service, permission, fields } = platformSettlement;
const { incomeDate, totalIncomeMoney, bankSerialNo } = donation.fields;
const NUMBER = { identifier: true, maxLength: 64 } as const;

/** A merchant's trade bill, or a platform's list of gifts. The contacts are text, since a wrong one must not stop a gift. */
export const tradeBill = {
  name: 'tradeBill',
  label: '交易账单',
  service,
  permission,
  fields: {
    date: f.date('日期', { aliases: ['完成时间', '支付时间', '捐赠时间', '交易时间', ...incomeDate.aliases] }),
    // What the merchant received comes before what was ordered, which includes its own coupons.
    money: f.money('捐赠金额', { aliases: ['应结订单金额', '商家实收', '金额', ...totalIncomeMoney.aliases] }),
    serialNo: f.text('订单号', {
      ...NUMBER,
      aliases: [
        '微信订单号',
        '支付宝交易号',
        '流水号',
        '交易号',
        ...bankSerialNo.aliases,
        '捐赠单号',
        '捐赠编号',
        '订单编号',
        '商户订单号',
      ],
    }),
    fee: f.money('手续费', { aliases: ['服务费', '平台服务费', '支付手续费'] }),
    status: f.text('状态', { aliases: [words('交易 支付 捐赠 订单 当前', '状态')] }),
    kind: f.text('业务类型', { aliases: ['收/支', '收支类型', '收支'] }),
    refundMoney: f.money('退款金额'),
    refundNo: f.text('退款单号', { ...NUMBER, aliases: ['微信退款单号', '退款批次号/请求号'] }),
    name: f.text('捐赠人', {
      aliases: ['真实姓名', '姓名', words('捐赠 爱心 付款 用户 微信', NAME_HEADS), '昵称', '交易对方', 'donor'],
    }),
    phone: f.text('手机', { sensitive: true, aliases: [words('捐赠 联系 手机', '手机 手机号 电话 号'), '电话'] }),
    email: f.text('邮箱', { sensitive: true, aliases: [words('电子 联系 捐赠 接收', '邮箱 邮件'), 'e-mail'] }),
    wantsReceipt: f.text('索要票据', { aliases: [words('是否 需要 申请 索要 索取 开具 捐赠', '票据 发票 收据 开票')] }),
    receiptTitle: f.text('票据抬头', { aliases: ['发票抬头', '收据抬头', '开票抬头', '抬头'] }),
    creditCode: f.text('统一社会信用代码', { aliases: ['税号', '纳税人识别号'] }),
    isAnonymous: f.text('匿名', { aliases: ['是否匿名'] }),
    message: f.longText('留言', { aliases: ['附言', '捐赠留言', '祝福语'] }),
  },
  title: 'name',
  amount: 'money',
  import: { needs: ['date', 'money'] },
} as const satisfies Declaration;

/** The bill of the account itself. Only its payouts are read, since its gifts are the trade bill's. */
export const fundBill = {
  name: 'fundBill',
  label: '资金账单',
  service,
  permission,
  fields: {
    date: f.date('日期', { aliases: ['记账时间', '发生时间'] }),
    money: f.money('金额', { aliases: ['收支金额', '支出金额'] }),
    kind: f.text('业务类型'),
    direction: f.text('收支类型'),
  },
  title: 'kind',
  amount: 'money',
  import: { needs: ['date', 'money', 'kind'] },
} as const satisfies Declaration;

export const payoutModes = { Once: '一次提现', Daily: '每天自动提现，次日到账', None: '还没有提现' } as const;

/** What is chosen once for a bill. */
export const billFields = {
  accountId: fields.accountId,
  campaign: fields.campaign,
  fundId: fields.fundId,
  payoutMode: f.choice('提现方式', payoutModes, { required: true, default: 'Once' }),
  toAccountId: { ...fields.toAccountId, hint: '只有一个银行账户时可以不选' },
  payoutDate: f.date('到账日期', { hint: '一次提现时填写。不填则为账单最后一天的次日' }),
  payoutMoney: f.money('提现金额', { positive: true, hint: '不填则为捐赠减去退款和手续费' }),
};
export type BillOptions = TableOptions & {
  [Name in keyof typeof billFields]?: ValueOf<(typeof billFields)[Name]> | null;
};

const gift = z.object({
  id: z.string(),
  date: z.string(),
  name: z.string(),
  serialNo: z.string().nullable(),
  money: z.number(),
});
export type BillGift = z.output<typeof gift>;

const billReport = tableReport.extend({
  /** The draft that was made. */
  id: z.string().nullable(),
  isFundBill: z.boolean(),
  giftCount: z.int(),
  giftMoney: z.number(),
  refundMoney: z.number(),
  feeMoney: z.number(),
  /** Rows that an earlier settlement or a donation has booked. */
  existCount: z.int(),
  receiptCount: z.int(),
  payouts,
  /** Why it cannot be booked, though each row could be read. */
  objection: z.string().nullable(),
  sample: z.array(gift),
});
export type BillReport = z.output<typeof billReport>;

const { skipCount, maxResultCount } = paging(1000);

export const platformCalls = {
  import: fileCall(service)(
    'POST',
    'Import',
    typed<BillOptions>(tableOptions.extend(fieldsShape(billFields))),
    billReport,
  ),
  /** A refund is negative. */
  getGifts: appCall(service)('GET', 'GetGifts', z.object({ id: uuid, skipCount, maxResultCount }), pageOf(gift)),
};
