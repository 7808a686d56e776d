import { and, isNotNull, ne, sql } from 'drizzle-orm';
import type { EvidenceLine } from '@/domain/finance/audit-pack';
import type { Voucher } from '@/domain/finance/books';
import { groupBy } from '@/domain/values/group-by';
import { memoised } from '@/domain/values/memoised';
import { sumOf, toYuan } from '@/domain/values/money';
import { payAmong, speaksOfPay } from '@/server/finance/books/individual-pay';
import { loadSides, partKeysOf, type Sides } from '@/server/finance/reconciliation/sides';
import type { Line } from '@/server/finance/statements/tables';
import { entries } from '@/server/finance/tables';
import type { Caller, Context } from '@/server/platform/context';
import { entriesOf } from './trail';

export interface BankEvidence {
  lines: EvidenceLine[];
  notes: string[];
  /** Some lines were added up, since each is one person's pay. */
  hidesPay: boolean;
}

/** A caller lasts one request, so a pack reads each account once. */
const sidesRead = memoised((_caller: Caller) => new Map<string, Sides>());

async function sidesOf(context: Context, accountId: string): Promise<Sides> {
  const read = sidesRead(context.caller);
  const sides = read.get(accountId) ?? (await loadSides(context, accountId, { forLines: true }));
  read.set(accountId, sides);
  return sides;
}

const shown = (account: string, { id, date, money, serialNo, counterparty, summary }: Line): EvidenceLine => ({
  id,
  account,
  date,
  money: toYuan(money),
  serialNo,
  counterparty,
  summary,
});

const addedUp = (account: string, lines: Line[]): EvidenceLine[] =>
  lines.slice(0, 1).map((first) =>
    shown(account, {
      ...first,
      money: sumOf(lines),
      serialNo: lines.length === 1 ? first.serialNo : null,
      counterparty: '',
      summary: `薪酬，${lines.length} 行流水的合计`,
    }),
  );

/** The statement lines that reconciliation has matched to what the voucher books. Their words are as the bank wrote them. */
export async function bankEvidenceOf(
  context: Context,
  voucher: Voucher,
  { isPay, isGrant }: { isPay: boolean; isGrant: boolean },
): Promise<BankEvidence> {
  const moved = await context.tx
    .selectDistinct({
      accountId: entries.accountId,
      id: sql<string>`coalesce(${entries.movementId}, ${entries.sourceId})`,
    })
    .from(entries)
    .where(and(entriesOf(voucher), isNotNull(entries.accountId), ne(entries.kind, 'Opening')));
  const found: BankEvidence = { lines: [], notes: [], hidesPay: false };
  for (const [accountId, own] of groupBy(moved, (one) => one.accountId ?? '')) {
    const { account, parts, lines, matchOf } = await sidesOf(context, accountId);
    if (account.kind === 'Cash' || account.kind === 'Owed') continue;
    const ids = new Set(own.map(({ id }) => id));
    const matched = parts.filter(
      ({ id, key, date }) => ids.has(id) && date.startsWith(voucher.date.slice(0, 7)) && matchOf.has(key),
    );
    if (matched.length < ids.size)
      found.notes.push(
        `${account.name}有 ${ids.size - matched.length} 笔没有对应的银行流水：还没有对账，或已在当月冲销。`,
      );
    const [partWith, lineWith] = [
      new Map(parts.map((part) => [part.key, part])),
      new Map(lines.map((line) => [line.id, line])),
    ];
    const matches = [...new Set(matched.flatMap(({ key }) => matchOf.get(key) ?? []))].map((match) => ({
      booked: partKeysOf(match).flatMap((key) => partWith.get(key) ?? []),
      banked: match.lineIds.flatMap((id) => lineWith.get(id) ?? []),
    }));
    const pay = await payAmong(
      context,
      matches.flatMap(({ booked }) => booked.map(({ recordId }) => recordId)),
    );
    for (const { booked, banked } of matches) {
      const others = booked.filter(({ id }) => !ids.has(id)).length;
      if (others > 0) found.notes.push(`${banked[0]?.date} 的流水同时对应别的凭证里的 ${others} 张单据。`);
      // A grant's line may name its budget item, 人员工资, and still pays no person.
      const isHidden =
        isPay ||
        booked.some(({ recordId }) => pay.has(recordId)) ||
        (!(isGrant && others === 0) && banked.some(({ summary }) => speaksOfPay(summary)));
      found.hidesPay ||= isHidden;
      for (const line of isHidden ? addedUp(account.name, banked) : banked.map((one) => shown(account.name, one)))
        found.lines.push(line);
    }
  }
  if (found.lines.length + found.notes.length === 0) found.notes.push('这张凭证没有银行收付。');
  return found;
}
