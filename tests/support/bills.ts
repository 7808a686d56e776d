import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';
import { gb18030 } from './gb18030';

// Reconstructions of merchants' bills from second-hand descriptions of their layouts. All their data is made up.

export const PLATFORM_SETTLEMENT = 'PlatformSettlement';

/** In yuan. Below zero it is a refund of the gift with this serial. */
export interface Trade {
  date: string;
  serialNo: string;
  money: number;
  fee: number;
}

const WECHAT_HEADS =
  '交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类,应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注';
const ALIPAY_HEADS =
  '支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,门店编号,门店名称,操作员,终端号,对方账户,订单金额（元）,商家实收（元）,支付宝红包（元）,集分宝（元）,支付宝优惠（元）,商家优惠（元）,券核销金额（元）,券名称,商家红包消费金额（元）,卡消费金额（元）,退款批次号/请求号,服务费（元）,分润（元）,备注';

const ticked = (line: string) => `\`${line.replaceAll(/(?<!\\),/g, ',`')}`;

export function wechatBill(trades: Trade[]) {
  const rows = trades.map(({ date, serialNo, money, fee }) => {
    const [paid, back] = [Math.max(money, 0).toFixed(2), Math.max(-money, 0).toFixed(2)];
    const refund = money < 0 ? `50${serialNo},T${serialNo},${back},0.00,ORIGINAL,SUCCESS` : '0,0,0.00,0.00,,';
    return ticked(
      `${date} 09:30:00,wx0000000000000000,1900000001,0,,${serialNo},M${serialNo},oUser${serialNo},JSAPI,${money < 0 ? 'REFUND' : 'SUCCESS'},OTHERS,CNY,${paid},0.00,${refund},助学\\,午餐,,${fee.toFixed(5)},0.60%,${paid},${back},`,
    );
  });
  const sum = (of: (trade: Trade) => number) => trades.reduce((all, trade) => all + of(trade), 0).toFixed(2);
  const [paid, back] = [sum(({ money }) => Math.max(money, 0)), sum(({ money }) => Math.max(-money, 0))];
  return [
    WECHAT_HEADS,
    ...rows,
    '总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额',
    ticked(`${trades.length},${paid},${back},0.00,${sum(({ fee }) => fee)},${paid},${back}`),
  ].join('\r\n');
}

export const alipayBill = (trades: Trade[]) =>
  [
    '#支付宝业务明细查询',
    '#账号：[20880000000000000156]',
    '#起始日期：[2026年03月01日 00:00:00]   终止日期：[2026年04月01日 00:00:00]',
    '#-----------------------------------------业务明细列表----------------------------------------',
    ALIPAY_HEADS,
    ...trades.map(
      ({ date, serialNo, money, fee }) =>
        `${serialNo}\t,M${serialNo}\t,${money < 0 ? '退款' : '交易'}\t,助学,${date} 09:29:00,${date} 09:30:00,\t,\t,\t,\t,**明(138****0000)\t,${money.toFixed(2)},${money.toFixed(2)},0.00,0.00,0.00,0.00,0.00,\t,0.00,0.00,${money < 0 ? `T${serialNo}` : ''}\t,${(-fee).toFixed(2)},0.00,`,
    ),
    '#-----------------------------------------业务明细列表结束------------------------------------',
    `#交易合计：${trades.filter(({ money }) => money > 0).length}笔`,
    '#导出时间：[2026年04月01日 09:00:00]',
  ].join('\r\n');

/** With its names in GBK, as Alipay and Windows write them. */
export async function zipped(files: Record<string, Buffer | string>) {
  const zip = new ZipFile();
  const names = Object.keys(files).map(gb18030);
  const standIns = names.map(({ length }, index) => `name${index}`.padEnd(length, '_'));
  for (const [index, content] of Object.values(files).entries()) zip.addBuffer(Buffer.from(content), standIns[index]!);
  zip.end();
  const bytes = await buffer(zip.outputStream);
  // yazl writes only UTF-8, so the names and their flags are changed in the local and the central headers.
  for (const [index, standIn] of standIns.entries())
    for (const flagsBefore of [23, 37]) {
      const at = bytes.indexOf(standIn);
      names[index]!.copy(bytes, at);
      bytes[at - flagsBefore]! &= ~0x08;
    }
  return bytes;
}
