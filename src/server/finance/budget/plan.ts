import { and, desc, eq } from 'drizzle-orm';
import { annualBudget, type incomeSources } from '@/domain/finance/annual-budget';
import type { Subject } from '@/domain/finance/chart';
import type { Values } from '@/domain/records/declaration';
import { COSTS } from '@/server/finance/vouchers/rules';
import type { Row, TenantContext } from '@/server/platform/context';
import { withLines } from '@/server/platform/records/lines';
import { departments } from '@/server/platform/schema/approval';
import { projects, series } from '@/server/projects/tables';
import { PROGRAMME, type Charge } from './charges';
import { annualBudgets } from './tables';

export type Budget = Row<typeof annualBudget>;
export type Line = Charge & { name: string };

export const SOURCES: Record<keyof typeof incomeSources, Subject> = {
  Gifts: '4101',
  Dues: '4201',
  Services: '4301',
  Subsidies: '4401',
  Sales: '4501',
  Yield: '4601',
  Headquarters: '4701',
  Other: '4901',
};

export const keyOf = ({ subject, partId }: Omit<Charge, 'money'>): string => `${subject}:${partId ?? ''}`;

const lineOf = (subject: Subject, partId: string | null, of: { name: string | null; money: number }): Line => ({
  subject,
  partId,
  name: of.name ?? '',
  money: of.money,
});

type Planned = Pick<Values<typeof annualBudget>, 'incomes' | 'programmes' | 'overheads'>;

export const linesByField = ({ incomes, programmes, overheads }: Planned): Record<keyof Planned, Line[]> => ({
  incomes: (incomes ?? []).map((line) => lineOf(SOURCES[line.source], line.fundId, line)),
  programmes: (programmes ?? []).map((line) => lineOf(PROGRAMME, line.projectId ?? line.projectSeriesId, line)),
  overheads: (overheads ?? []).map((line) => lineOf(COSTS[line.expenseType], line.departmentId, line)),
});

export const linesIn = (budget: Planned): Line[] => Object.values(linesByField(budget)).flat();

export async function budgetInForce(context: TenantContext, year: number): Promise<Budget | undefined> {
  const found = await context.tx
    .select()
    .from(annualBudgets)
    .where(and(eq(annualBudgets.year, year), annualBudgets.isApproved))
    .orderBy(desc(annualBudgets.edition))
    .limit(1);
  return (await withLines(context, annualBudget, found))[0] as Budget | undefined;
}

export interface Plan {
  lines: Line[];
  /** The nearest line that covers it: its project's, its series' or department's, their parents', and then the subject's rest. */
  lineFor: (charge: Charge) => Line | undefined;
}

async function parentsOf({ tx }: TenantContext): Promise<Map<string, string | null>> {
  const found = [
    ...(await tx.select({ id: projects.id, parentId: projects.projectSeriesId }).from(projects)),
    ...(await tx.select({ id: series.id, parentId: series.parentId }).from(series)),
    ...(await tx.select({ id: departments.id, parentId: departments.parentId }).from(departments)),
  ];
  return new Map(found.map(({ id, parentId }) => [id, parentId]));
}

export async function planOf(context: TenantContext, budget: Planned): Promise<Plan> {
  const [lines, parents] = [linesIn(budget), await parentsOf(context)];
  const byKey = new Map(lines.map((line) => [keyOf(line), line]));
  const nearest = (subject: Subject, partId: string | null): Line | undefined =>
    byKey.get(keyOf({ subject, partId })) ?? (partId ? nearest(subject, parents.get(partId) ?? null) : undefined);
  return { lines, lineFor: ({ subject, partId }) => nearest(subject, partId) };
}
