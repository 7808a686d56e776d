import { groupBy } from '@/domain/values/group-by';

/**
 * Closed: a trade that moved no money, unless a refund answers it. Refund: printed with no direction, so it goes
 * against its payment. Fee: a day's fees together.
 */
export type LineRole = 'Closed' | 'Refund' | 'Fee';

interface Trade {
  money: number;
  serialNo: string | null;
  role: LineRole | null;
  /** The first month that knows of it, for a line that came after a closing. */
  knownFrom?: string;
}

/** A refund's number is its payment's, with or without a suffix. */
const orderOf = ({ serialNo }: Trade): string => serialNo?.split(/[_*]/)[0] ?? '';

/** What each closed trade and refund of one order turns out to be. */
function settle<Line extends Trade>(order: Line[]): [Line, Partial<Trade>][] {
  const closed = order.find(({ role }) => role === 'Closed');
  const plain = order.filter(({ role }) => role === null);
  const refunds = order.filter(({ role }) => role === 'Refund');
  const paid = plain.find(({ money }) => !closed || Math.sign(money) === Math.sign(closed.money));
  const answer = paid ? undefined : (refunds[0] ?? plain[0]);
  const payment = paid ?? closed;
  if (!payment) return [];
  const later = (line: Line): string | undefined =>
    (line.knownFrom ?? '') > (payment.knownFrom ?? '') ? line.knownFrom : payment.knownFrom;
  return [
    ...(closed && answer ? [[closed, { knownFrom: later(answer) }] as [Line, Partial<Trade>]] : []),
    ...refunds
      // A refund that a closed month has shown keeps the direction that it had there.
      .filter((refund) => later(refund) === refund.knownFrom)
      .map((refund): [Line, Partial<Trade>] => [refund, { money: -Math.sign(payment.money) * Math.abs(refund.money) }]),
  ];
}

/** The lines that moved money. A payment and its refund may have come in different files, in either order. */
export function moving<Line extends Trade>(lines: Line[]): Line[] {
  const orders = new Set(lines.filter(({ role }) => role === 'Closed' || role === 'Refund').map(orderOf));
  orders.delete('');
  const concerned = lines.filter((line) => orders.has(orderOf(line)));
  const settled = new Map([...groupBy(concerned, orderOf).values()].flatMap(settle));
  return lines
    .filter((line) => line.role !== 'Closed' || settled.has(line))
    .map((line) => (settled.has(line) ? Object.assign({}, line, settled.get(line)) : line));
}
