import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { formatYuan } from '../values/money';
import { bankAccount } from './account';
import { fund } from './fund';

/** In yuan. */
export const payouts = z.array(z.object({ date: z.string(), money: z.number() }));
export type Payouts = z.output<typeof payouts>;

const describePayouts = (value: unknown): string =>
  (value as Payouts).map(({ date, money }) => `${date} ${formatYuan(money)}`).join('；');

/** One bill of a platform, approved as a whole. Its approval makes its gifts, books its fee, and moves its payouts. */
export const platformSettlement = defineRecord({
  name: 'platformSettlement',
  label: '平台结算',
  service: 'PlatformSettlement',
  permission: 'Pages.PlatformSettlement',
  readOnly: true,
  pickable: true,
  fields: {
    caption: f.text('名称', { required: true, maxLength: 300 }),
    accountId: f.ref('收款平台', bankAccount, { required: true }),
    campaign: f.text('募捐活动', { maxLength: 100 }),
    fundId: f.ref('限定用途', fund, { hint: '不选则为非限定性捐赠' }),
    startDate: f.date('开始日期', { required: true }),
    endDate: f.date('结束日期', { required: true }),
    giftCount: f.integer('捐赠笔数'),
    giftMoney: f.money('捐赠金额'),
    refundMoney: f.money('退款'),
    feeMoney: f.money('手续费'),
    totalMoney: f.money('捐赠净额'),
    toAccountId: f.ref('提现到', bankAccount),
    payoutMoney: f.money('提现金额'),
    payouts: f.structured('每笔到账', payouts, { describe: describePayouts }),
    fileName: f.text('文件'),
    /** The SHA-256 of each gift's date, serial and amount. Signing it signs them. */
    digest: f.text('内容摘要', { internal: true }),
  },
  title: 'caption',
  amount: 'totalMoney',
  search: ['campaign'],
  filters: { accountId: 'equals', fundId: 'equals', endDate: 'range' },
  approval: {
    matterType: 'PlatformSettlement',
    codePrefix: 'PT',
    drafts: 'shared',
    defaultFlow: ['财务'],
    summary: ['campaign', 'fundId'],
  },
});
