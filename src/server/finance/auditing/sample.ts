import { and, between, eq, sql } from 'drizzle-orm';
import type { PackChoice } from '@/domain/finance/audit-pack';
import { formatFen, formatYuan, toYuan } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { closedThrough, total } from '@/server/finance/books/ledger';
import { voucherLines, vouchers } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { invalidField } from '@/server/platform/refusal';
import { sha256 } from '@/server/platform/vault';
import type { Chosen } from './numbers';

export const POPULATION_FILE = '抽样总体.csv';

/** A voucher's rank depends on the seed and its id alone, so anyone can work it out, and a larger sample holds a smaller one. */
export async function drawSample(
  context: Context,
  { year, size, minMoney = 0, ...choice }: PackChoice,
): Promise<Chosen> {
  const { tx } = context;
  const seed = foldWidth(choice.seed ?? '');
  if (!seed) throw invalidField('seed', '请粘贴编号，或填写抽样的种子：任意一串数字或文字');
  if (!size) throw invalidField('size', '请填写样本量');
  const [from, to] = [`${year}-01-01`, `${year}-12-31`];
  const sums = await tx
    .select({ id: voucherLines.voucherId, money: total(voucherLines.money, sql`${voucherLines.isDebit}`) })
    .from(voucherLines)
    .where(between(voucherLines.date, from, to))
    .groupBy(voucherLines.voucherId);
  const moneyOf = new Map(sums.map(({ id, money }) => [id, money]));
  const all = await tx
    .select({ id: vouchers.id, date: vouchers.date, no: vouchers.no, code: vouchers.code })
    .from(vouchers)
    .where(and(between(vouchers.date, from, to), eq(vouchers.kind, 'Ordinary')));
  const ranked = all
    .map((one) => Object.assign(one, { money: moneyOf.get(one.id) ?? 0, rank: sha256(`${seed}:${one.id}`) }))
    .filter(({ money }) => toYuan(Math.abs(money)) >= minMoney)
    .toSorted((a, b) => (a.rank < b.rank ? -1 : 1));
  if (ranked.length === 0) throw invalidField('year', `${year} 年没有${minMoney ? '达到金额下限的' : ''}凭证可以抽取`);

  const drawn = ranked.slice(0, size);
  const worth = (some: typeof ranked): string => formatFen(some.reduce((sum, { money }) => sum + Math.abs(money), 0));
  const isClosed = ((await closedThrough(context)) ?? '') >= `${year}-12`;
  return {
    asked: new Map(drawn.map(({ id }) => [id, []])),
    problems: [],
    method: [
      `总体：${year} 年${minMoney ? `借方合计不低于 ${formatYuan(minMoney)} ` : ''}的记账凭证，不含期初和年末结转，共 ${ranked.length} 张，${worth(ranked)}。冲销凭证按绝对值计。`,
      `方法：简单随机抽样，不放回。种子是“${seed}”。对每张凭证，计算“${seed}:凭证标识”（UTF-8）的 SHA-256，按十六进制从小到大排列，取前 ${size} 张。`,
      `结果：抽中 ${drawn.length} 张，${worth(drawn)}。审计包里的“${POPULATION_FILE}”列出了每张凭证的标识和哈希值，可以自行重算。`,
      ...(isClosed ? [] : [`${year} 年还没有全部结账。以后再有凭证入账，同一个种子抽出的样本可能不同。`]),
    ],
    population: [
      ['名次', '凭证标识', '日期', '凭证号', '单据编号', '借方合计', 'SHA-256'],
      ...ranked.map(({ id, date, no, code, money, rank }, index) => [
        index + 1,
        id,
        date,
        no ?? '',
        code ?? '',
        toYuan(money).toFixed(2),
        rank,
      ]),
    ],
  };
}
