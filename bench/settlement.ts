import { equal } from 'node:assert/strict';
import { randomInt } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { chinaDate } from '@/domain/values/dates';
import { PLATFORM_SETTLEMENT as SETTLEMENT, wechatBill, type Trade } from '../tests/support/bills';
import { call, printHead, time, timed, verdict } from './measure';
import { alongside, inProportion, printCost } from './sheets';
import type { Served, Site } from './site';

/** Every gift is from a new donor with a phone, and one in ten asks for a receipt. */
const listOf = (trades: Trade[]) =>
  [
    '捐赠时间,订单号,捐赠人,金额,手续费,手机,是否开票',
    ...trades.map(
      ({ date, serialNo, money, fee }, n) =>
        `${date},${serialNo},捐赠人${n},${money},${fee},13${serialNo.slice(-9)},${n % 10 ? '否' : '是'}`,
    ),
  ].join('\n');

/** A campaign's day, from its file to its approval. */
function settling({ finance, secretary }: Served, howMany: number, write: (trades: Trade[]) => string) {
  const [date, batch] = [chinaDate(new Date()), String(randomInt(1e11, 1e12))];
  const trades = Array.from({ length: howMany }, (_, n) => ({
    date,
    serialNo: `4200000000${batch}${String(n).padStart(6, '0')}`,
    money: 10 + (n % 90),
    fee: 0.06,
  }));
  const bill = gzipSync(write(trades));
  return async () => {
    const open = async (kind: string) =>
      (await call(finance, 'BankAccount/Create', { name: kind + batch, accountNo: kind + batch, kind })).id;
    const options = { accountId: await open('Platform'), toAccountId: await open('Bank'), payoutMode: 'Once' };
    const read = await timed(() => finance.upload(`${SETTLEMENT}/Import`, { 'bill.csv.gz': bill }, options));
    const { id, giftCount } = read.result;
    equal(giftCount, howMany);
    const submitted = await timed(() => call(finance, `${SETTLEMENT}/StartAudit`, { id }));
    const { taskId } = await call(secretary, `${SETTLEMENT}/GetStatus`, { audit: id });
    const passed = await timed(() => call(secretary, `${SETTLEMENT}/Audit`, { id, taskId, action: 'Pass' }));
    equal((await call(finance, `${SETTLEMENT}/Get`, { id })).auditPhase, 'Approved');
    console.error(`Import ${time(read.ms)}, submit ${time(submitted.ms)}, approve ${time(passed.ms)}`);
  };
}

export async function measureSettlements(site: Site) {
  printHead('From file to approved', 'Time', 'Peak memory', 'Longest wait of another call', 'Target');
  for (const [name, write] of Object.entries({ 'WeChat bill': wechatBill, 'List with phones': listOf })) {
    const few = await alongside(site, (server) => settling(server, 20_000, write));
    printCost(`${name}, 20,000 gifts`, few);
    const many = await alongside(site, (server) => settling(server, 200_000, write));
    printCost(`${name}, 200,000 gifts`, many, inProportion(few, many), verdict('under 1 GB', many.memory < 1000));
  }
}
