import { and, ne, or } from 'drizzle-orm';
import { donation } from '@/domain/finance/donation';
import { addDays } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { donationType } from '@/server/finance/income/donations';
import { lookalikeIn, plainName } from '@/server/finance/statements/pairing';
import { Queues } from '@/server/finance/statements/queues';
import type { Line } from '@/server/finance/statements/tables';
import { donations } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { advisoryLock } from '@/server/platform/database/database';
import { conflict } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { addMatches, unmatchedRecords, type NewMatch } from './matches';
import type { Sides } from './sides';

const NAMELESS = '爱心人士';
const NO_GIFT = /利息|结息|退款|退回|退汇|冲正|提现|充值|手续费|理财|赎回/;

type Twin = Pick<
  typeof donations.$inferSelect,
  'id' | 'code' | 'incomeDate' | 'donatorName' | 'totalIncomeMoney' | 'bankSerialNo' | 'bankAccount' | 'auditPhase'
>;

const donorOf = ({ counterparty }: Line): string => plainName(counterparty) || NAMELESS;
const describe = (line: Line): string => `${line.date} ${donorOf(line)} ${formatFen(line.money)}`;

/** Nearest first. A gift is often entered a day or two before the bank shows it. */
const daysAround = (date: string): string[] => [0, -1, 1, -2, 2, -3, 3].map((days) => addDays(date, days));

function donationsLike({ tx }: Context, lines: Line[]): Promise<Twin[]> {
  const { id, code, incomeDate, donatorName, totalIncomeMoney, bankSerialNo, bankAccount, auditPhase } = donations;
  const isAlike = or(
    isAnyOf(incomeDate, [...new Set([...new Set(lines.map(({ date }) => date))].flatMap(daysAround))]),
    isAnyOf(
      bankSerialNo,
      lines.flatMap(({ serialNo }) => serialNo ?? []),
    ),
  );
  return tx
    .select({ id, code, incomeDate, donatorName, totalIncomeMoney, bankSerialNo, bankAccount, auditPhase })
    .from(donations)
    .where(and(isAlike, ne(auditPhase, 'Voided')))
    .orderBy(id);
}

/** Hands out each donation that is already entered and that no line has, once. */
function claiming(sides: Sides, stored: Twin[]): (line: Line) => Twin | undefined {
  const drafted = new Set([...sides.draftOf.values()].map(({ id }) => id));
  // Nameless gifts of one amount come into every account, so one elsewhere says nothing of this line.
  const isElsewhere = ({ donatorName, bankAccount }: Twin): boolean =>
    donatorName === NAMELESS && bankAccount !== null && bankAccount !== sides.account.accountNo;
  const free = stored
    .filter((twin) => !isElsewhere(twin))
    .filter(({ id, auditPhase }) => !sides.matchOf.has(id) && !drafted.has(id) && auditPhase !== 'Rejected');
  const twins = new Queues(free, ({ bankSerialNo, incomeDate, donatorName, totalIncomeMoney }) => [
    `${totalIncomeMoney} #${bankSerialNo}`,
    `${totalIncomeMoney} ${incomeDate} ${donatorName}`,
  ]);
  return (line) => {
    const [twin] = twins.first([
      ...(line.serialNo ? [`${line.money} #${line.serialNo}`] : []),
      ...daysAround(line.date).map((date) => `${line.money} ${date} ${donorOf(line)}`),
    ]);
    if (twin) twins.remove(twin);
    return twin;
  };
}

/** When a person chose no lines, those that may be something else are left for them to look at. */
function doubtAbout(sides: Sides): (line: Line) => string | undefined {
  const suggest = lookalikeIn(unmatchedRecords(sides));
  return (line) => {
    const record = suggest(line);
    if (record) return `可能就是 ${record.code}`;
    if (line.date.slice(0, 7) <= sides.closings.through)
      return '所在的月份已经结账。请单独选中它生成草稿，再改到未结账的日期';
    return NO_GIFT.test(line.summary) ? `摘要是“${line.summary}”，不像捐赠` : undefined;
  };
}

/** Each line is tied to its donation at once, and the match starts to count when the donation is approved. */
export async function draftDonations(
  context: Context,
  sides: Sides,
  lines: Line[],
  isChosen: boolean,
): Promise<{ ids: string[]; skipped: string[] }> {
  const { accountNo } = sides.account;
  const unfit = lines.find(({ id, money }) => money < 0 || sides.matchOf.has(id) || sides.draftOf.has(id));
  if (unfit) throw conflict(`${describe(unfit)} ${unfit.money < 0 ? '是支出，不能生成捐赠' : '已经匹配或生成过草稿'}`);
  context.onProgress?.('核对', 0, lines.length);
  await advisoryLock(context.tx, context.tenantId, `import ${donation.name}`);
  const stored = await donationsLike(context, lines);
  const [claim, doubt] = [claiming(sides, stored), doubtAbout(sides)];
  const serials = new Set(stored.map(({ bankSerialNo }) => bankSerialNo));
  const [fresh, ties, skipped]: [Line[], NewMatch[], string[]] = [[], [], []];

  for (const line of lines) {
    const twin = claim(line);
    const reason = twin
      ? `已登记为 ${twin.code}${twin.bankAccount === accountNo ? '' : '，但它的收款账户不是这个账户'}`
      : !isChosen && doubt(line);
    if (twin && twin.auditPhase !== 'Approved') ties.push({ kind: 'Drafted', lineIds: [line.id], partKeys: [twin.id] });
    if (reason) skipped.push(`${describe(line)}：${reason}`);
    else fresh.push(line);
  }
  const gifts = fresh.map((line) => {
    // A wallet repeats its order numbers, and a donation's must be unique.
    const bankSerialNo = serials.has(line.serialNo) ? null : line.serialNo;
    serials.add(line.serialNo);
    return {
      incomeDate: line.date,
      donatorName: donorOf(line),
      totalIncomeMoney: line.money,
      remark: line.summary || null,
      bankAccount: accountNo,
      bankSerialNo,
    };
  });
  const ids = await records(context, donationType).createMany(gifts, 'Import');
  const made = fresh.map(({ id }, index): NewMatch => ({
    kind: 'Drafted',
    lineIds: [id],
    partKeys: ids.slice(index, index + 1),
  }));
  await addMatches(context, sides, [...ties, ...made]);
  return { ids, skipped };
}
