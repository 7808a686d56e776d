import { and, desc, eq, inArray } from 'drizzle-orm';
import type { BudgetFigures, BudgetReport, BudgetSection } from '@/domain/finance/budget-calls';
import { subjects, SUBJECTS, type Subject } from '@/domain/finance/chart';
import { groupBy } from '@/domain/values/group-by';
import { sumOf, toYuan } from '@/domain/values/money';
import { RESERVING } from '@/server/office/stock';
import type { TenantContext } from '@/server/platform/context';
import { actualsOf } from './actuals';
import { isCost, PROGRAMME, type Charge } from './charges';
import { holdsOf, type Hold } from './holds';
import { budgetInForce, keyOf, planOf, SOURCES, type Budget, type Line } from './plan';
import { annualBudgets } from './tables';

export const COST_SUBJECTS = SUBJECTS.filter(isCost);
const ALL_SUBJECTS = [...Object.values(SOURCES), ...COST_SUBJECTS];
const NO_LINES = { incomes: null, programmes: null, overheads: null };

/** A line with what counts against it, or what no line covers of one subject. */
export interface Use {
  id: string;
  name: string;
  subject: Subject;
  line?: Line;
  actuals: Charge[];
  holds: Hold[];
}

export const leftOf = ({ line, actuals, holds }: Use): number => (line?.money ?? 0) - sumOf(actuals) - sumOf(holds);

/** Each voucher line and each hold of the year is in exactly one. */
export async function usesOf(
  context: TenantContext,
  year: number,
  budget?: Parameters<typeof planOf>[1],
  among = ALL_SUBJECTS,
): Promise<Use[]> {
  const { lines, lineFor } = await planOf(context, budget ?? NO_LINES);
  const unplannedId = (subject: Subject): string => `${subject}:none`;
  function idOf(charge: Charge): string {
    const line = lineFor(charge);
    return line ? keyOf(line) : unplannedId(charge.subject);
  }
  const actuals = groupBy(await actualsOf(context, year, among), idOf);
  const holds = groupBy(
    (await holdsOf(context)).filter((hold) => hold.year === year),
    idOf,
  );
  const useOf = (id: string, name: string, subject: Subject, line?: Line): Use => ({
    id,
    name,
    subject,
    line,
    actuals: actuals.get(id) ?? [],
    holds: holds.get(id) ?? [],
  });
  return among.flatMap((subject) => {
    const rest = useOf(unplannedId(subject), subjects[subject] + (budget ? '（预算外）' : ''), subject);
    return [
      ...lines.filter((line) => line.subject === subject).map((line) => useOf(keyOf(line), line.name, subject, line)),
      ...(sumOf(rest.actuals) !== 0 || rest.holds.length > 0 ? [rest] : []),
    ];
  });
}

function figuresOf(uses: Use[]): BudgetFigures {
  const lines = uses.flatMap(({ line }) => line ?? []);
  const [actual, committed] = [sumOf(uses.flatMap((use) => use.actuals)), sumOf(uses.flatMap((use) => use.holds))];
  return {
    budget: lines.length > 0 ? toYuan(sumOf(lines)) : null,
    actual: toYuan(actual),
    committed: toYuan(committed),
    left: toYuan(sumOf(lines) - actual - committed),
  };
}

function sectionOf(subject: Subject): BudgetSection {
  if (subject === PROGRAMME) return 'Programme';
  return isCost(subject) ? 'Overhead' : 'Income';
}

type Version = Pick<Budget, 'id' | 'code' | 'name' | 'edition'>;

const versionOf = (row?: Version): BudgetReport['inForce'] =>
  row ? { id: row.id, code: row.code ?? '', name: row.name ?? '', edition: row.edition } : null;

export async function upcomingBudget({ tx }: TenantContext, year: number): Promise<Version | undefined> {
  const [found] = await tx
    .select()
    .from(annualBudgets)
    .where(and(eq(annualBudgets.year, year), inArray(annualBudgets.auditPhase, ['Draft', ...RESERVING])))
    .orderBy(eq(annualBudgets.auditPhase, 'Draft'), desc(annualBudgets.id))
    .limit(1);
  return found;
}

export async function budgetReport(context: TenantContext, year: number): Promise<BudgetReport> {
  const budget = await budgetInForce(context, year);
  const uses = await usesOf(context, year, budget);
  return {
    year,
    inForce: versionOf(budget),
    upcoming: versionOf(await upcomingBudget(context, year)),
    items: uses.map((use) =>
      Object.assign(figuresOf([use]), { id: use.id, name: use.name, section: sectionOf(use.subject) }),
    ),
    income: figuresOf(uses.filter(({ subject }) => !isCost(subject))),
    spending: figuresOf(uses.filter(({ subject }) => isCost(subject))),
  };
}
