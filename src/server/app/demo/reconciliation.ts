import { desc, eq } from 'drizzle-orm';
import { addDays } from '@/domain/values/dates';
import { sumOf, toYuan } from '@/domain/values/money';
import { donationType } from '@/server/finance/income/donations';
import { loadSides } from '@/server/finance/reconciliation/sides';
import { importStatement } from '@/server/finance/reconciliation/statement-import';
import { bankAccounts, donations } from '@/server/finance/tables';
import { only } from '@/server/platform/database/rows';
import { records } from '@/server/platform/writing/records';
import { sheetOf, type Stage } from './stage';

/** A made-up statement of the main account: what the books have, and a few lines for the finance officer to deal with. */
export async function playReconciliation(stage: Stage): Promise<void> {
  stage.daysAgo(1);
  const {
    account,
    parts: booked,
    openings,
  } = await stage.as('finance', async (context) => {
    const { id } = only(await context.tx.select().from(bankAccounts).orderBy(desc(bankAccounts.balance)));
    return loadSides(context, id);
  });
  const lastDay = booked.at(-1)?.date ?? account.openingDate;
  const lines = [
    ...booked.map(({ date, money, counterparty, summary }) => ({
      date,
      money,
      // Paid from a relative's card, so only a person can tell that it is the same gift.
      counterparty: counterparty === '王五' ? '王小明' : counterparty,
      summary,
    })),
    { date: addDays(lastDay, -2), money: 50_000, counterparty: '周九', summary: '捐款' },
    { date: addDays(lastDay, -1), money: 300_000, counterparty: '示例书店', summary: '捐给图书角' },
    { date: lastDay, money: -2500, counterparty: '示例银行', summary: '账户管理费' },
  ].toSorted((a, b) => a.date.localeCompare(b.date));
  const rows = lines.map(({ date, money, counterparty, summary }, index) => {
    const balance = sumOf([...openings, ...lines.slice(0, index + 1)]);
    return [date, toYuan(money), toYuan(balance), counterparty, summary];
  });
  const header = ['交易日期', '交易金额', '余额', '对方户名', '摘要'];
  const sheet = sheetOf('明细', [header, ...rows]);
  await importStatement(
    (work) => stage.as('finance', work),
    { fileName: '全年明细（虚构）.xlsx', sheets: [sheet] },
    { accountId: account.id },
  );

  await stage.as('finance', async (context) => {
    const approved = context.tx.select().from(donations).where(eq(donations.isApproved, true));
    const { id, incomeDate } = only(await approved.orderBy(desc(donations.totalIncomeMoney)).limit(1));
    await records(context, donationType).update(id, {
      receiptCode: '00000000',
      receiptNo: '0000000001',
      receiptDate: incomeDate,
    });
  });
}
