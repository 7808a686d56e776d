import { subjects } from '@/domain/finance/chart';
import { groupBy } from '@/domain/values/group-by';
import { formatFen, sumOf } from '@/domain/values/money';
import type { TenantContext } from '@/server/platform/context';
import { actualsOf } from './actuals';
import { PROGRAMME, type Charge, type Dated } from './charges';
import { holdsOf, type Hold } from './holds';
import { budgetInForce, linesIn, planOf, type Budget, type Line } from './plan';
import { capsOf, FUNDRAISING, MANAGEMENT, sumIn } from './statutory';

/** What a record would cost, in place of whatever the records in `exceptIds` hold. */
export interface Ask {
  charges: Dated[];
  exceptIds: string[];
}

/** A line of a budget, what no line covers of one subject, or a statutory limit. */
export interface Room {
  kind: 'Line' | 'Unplanned' | 'Statutory';
  label: string;
  /** The label with no amount in it, where that has one. */
  name?: string;
  line?: Line;
  /** Before the ask. */
  left: number;
  added: number;
  covers: (charge: Dated) => boolean;
}

async function inBudget(
  context: TenantContext,
  year: number,
  budget: Budget,
  asked: Dated[],
  held: Charge[],
): Promise<Room[]> {
  const { lineFor } = await planOf(context, budget);
  const placeOf = (charge: Charge): unknown => lineFor(charge) ?? charge.subject;
  const booked = await actualsOf(
    context,
    year,
    asked.map(({ subject }) => subject),
  );
  const used = groupBy([...booked, ...held], placeOf);
  return [...groupBy(asked, placeOf)].flatMap(([place, own]): Room[] => {
    const first = own.find(({ money }) => money >= 0);
    if (!first) return [];
    const line = lineFor(first);
    const common = { added: sumOf(own), covers: (charge: Dated) => charge.year === year && placeOf(charge) === place };
    return line
      ? [
          {
            ...common,
            kind: 'Line',
            line,
            label: `${year} 年预算“${line.name}”`,
            left: line.money - sumOf(used.get(place)),
          },
        ]
      : [{ ...common, kind: 'Unplanned', label: `${year} 年预算没有安排这项${subjects[first.subject]}`, left: 0 }];
  });
}

async function inLaw(
  context: TenantContext,
  year: number,
  asked: Dated[],
  held: Charge[],
  planned?: Line[],
): Promise<Room[]> {
  return (await capsOf(context, year, [...held, ...asked], planned))
    .filter((cap) => asked.some(({ subject, money }) => money >= 0 && cap.subjects.includes(subject)))
    .map((cap) => ({
      kind: 'Statutory',
      label: cap.label,
      name: cap.name,
      left: cap.money - cap.booked - sumIn(held, cap.subjects),
      added: sumIn(asked, cap.subjects),
      covers: (charge) => charge.year === year && cap.subjects.includes(charge.subject),
    }));
}

/** The limits that the asks count against when they are taken together. A year with no budget has the statutory ones alone. */
export async function roomsFor(context: TenantContext, asks: Ask[]): Promise<Room[]> {
  const rooms: Room[] = [];
  let holds: Hold[] | undefined;
  for (const [year, asked] of groupBy(
    asks.flatMap(({ charges }) => charges),
    (charge) => charge.year,
  )) {
    const budget = await budgetInForce(context, year);
    const isCapped = asked.some(({ subject }) => [...MANAGEMENT, ...FUNDRAISING].includes(subject));
    if (!budget && !isCapped) continue;
    holds ??= await holdsOf(
      context,
      asks.flatMap(({ exceptIds }) => exceptIds),
    );
    const held = holds.filter((hold) => hold.year === year);
    if (budget) rooms.push(...(await inBudget(context, year, budget, asked, held)));
    if (isCapped) rooms.push(...(await inLaw(context, year, asked, held, budget && linesIn(budget))));
  }
  return rooms;
}

/** What adds nothing to a line needs no reason, however far over that line is. */
export const isOverrun = ({ left, added }: Room): boolean => added > 0 && added > left;

export function describeOverrun({ kind, label, left, added }: Room): string {
  const asked = `这次要用 ${formatFen(added)}`;
  if (kind === 'Unplanned') return `${label}，${asked}`;
  return left < 0
    ? `${label}已经超出 ${formatFen(-left)}，${asked}`
    : `${label}还剩 ${formatFen(left)}，${asked}，超出 ${formatFen(added - left)}`;
}

/** For a record that all staff read. What is left of an overhead would tell them the month's pay. */
export function describeToAllStaff(room: Room): string {
  if (room.kind === 'Unplanned' || room.line?.subject === PROGRAMME) return describeOverrun(room);
  return `这次要用 ${formatFen(room.added)}，会超出 ${room.name ?? room.label}`;
}
