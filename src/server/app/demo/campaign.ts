import { toYuan } from '@/domain/values/money';
import { accountType } from '@/server/finance/books/accounts';
import { importBill } from '@/server/finance/platforms/import';
import { platformSettlementType } from '@/server/finance/platforms/settlements';
import { lockBatch, receiptBatchType } from '@/server/finance/receipts/batches';
import { importNumbers } from '@/server/finance/receipts/numbers';
import { prepareBatch } from '@/server/finance/receipts/prepare';
import { receiptBatchLife } from '@/machines/receipt/batch';
import type { Transact } from '@/server/platform/http/route';
import { records } from '@/server/platform/writing/records';
import { sheetOf, type Stage } from './stage';

const FEE_PER_THOUSAND = 6;

/** Twenty made-up gifts of 21,000 in all. Every fourth has only a nickname, and the larger ones ask for a receipt. */
const giftsIn = (year: number) =>
  Array.from({ length: 20 }, (_, index) => {
    const [no, isNamed] = [String(index + 1).padStart(2, '0'), index % 4 > 0];
    return {
      date: `${year}-09-0${7 + (index % 3)}`,
      serialNo: `SL${year}0900${no}`,
      name: isNamed ? `网捐人${no}` : '爱心网友',
      phone: isNamed ? `199000300${no}` : '',
      email: isNamed ? `giver${no}@example.org` : '',
      money: (index + 1) * 100,
      asks: isNamed && index >= 10,
    };
  });

/** A platform's list is settled, and the first two days' askers get their receipts. Returns the fee, in yuan. */
export async function playCampaign(stage: Stage): Promise<number> {
  const { workedYear: year, runtime } = stage;
  const transact: Transact = (work) => stage.as('finance', work);
  const openingDate = stage.on(`${year}-09-01`);
  const account = { name: '示例募捐平台', kind: 'Platform', accountNo: '1900000001', openingDate } as const;
  const accountId = String((await stage.create('finance', accountType, account)).id);
  const gifts = giftsIn(year);
  const bill = sheetOf('捐赠明细', [
    ['捐赠时间', '订单号', '捐赠人', '手机', '邮箱', '捐赠金额', '手续费', '索要票据'],
    ...gifts.map(({ date, serialNo, name, phone, email, money, asks }) => {
      const fee = toYuan((money * FEE_PER_THOUSAND) / 10);
      return [date, serialNo, name, phone, email, money, fee, asks ? '是' : '否'];
    }),
  ]);
  stage.on(`${year}-09-11`);
  const { id, feeMoney } = await importBill(
    { runtime, transact },
    { fileName: '捐赠明细（虚构）.xlsx', sheets: [bill] },
    { accountId, campaign: '秋季公益日', payoutMode: 'Once' },
  );
  await stage.approve('finance', { type: platformSettlementType, id: String(id) });

  const [issuedOn, endDate] = [stage.on(`${year}-09-15`), `${year}-09-08`];
  const batchId = await transact(async (context) => {
    const made = await prepareBatch(context, { scope: 'Asked', endDate });
    await records(context, receiptBatchType).send(receiptBatchLife, await lockBatch(context, made), 'List');
    return made;
  });
  const issued = sheetOf('开票结果', [
    ['票据代码', '票据号码', '开票日期', '交款人', '金额'],
    ...gifts
      .filter(({ asks, date }) => asks && date <= endDate)
      .map(({ name, money }, index) => ['00000000', `000000010${index}`, issuedOn, name, money]),
  ]);
  await importNumbers({ transact }, [issued], { id: batchId });
  return feeMoney;
}
