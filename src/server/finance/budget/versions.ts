import { and, eq, inArray, max, ne } from 'drizzle-orm';
import { annualBudget, incomeSources } from '@/domain/finance/annual-budget';
import { expenseTypes } from '@/domain/finance/enums';
import type { FieldChange } from '@/domain/records/calls';
import { linesOf, type Declaration, type Dto, type Values } from '@/domain/records/declaration';
import type { FieldError } from '@/domain/records/read-field';
import { FEN_LIMIT, formatFen, sumOf } from '@/domain/values/money';
import { lockBooks } from '@/server/finance/books/ledger';
import { RESERVING } from '@/server/office/stock';
import { recordType, type Context, type TenantContext } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { titlesOf } from '@/server/platform/records/serialise';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { isRevised } from '@/server/projects/filing';
import { projects } from '@/server/projects/tables';
import { budgetInForce, keyOf, linesByField, linesIn, type Budget, type Line } from './plan';
import { COST_SUBJECTS, leftOf, usesOf } from './report';
import { breachesOf } from './statutory';
import { annualBudgets } from './tables';

type Draft = Values<typeof annualBudget>;
type Field = keyof ReturnType<typeof linesByField>;

const MOST_WARNINGS = 10;

function lineErrors(values: Draft, stage: 'draft' | 'final'): FieldError[] {
  const errors = Object.entries(linesByField(values)).flatMap(([field, lines]) => {
    const messages = lines.flatMap((line, index) => {
      const [row, first] = [`第 ${index + 1} 行`, lines.findIndex((other) => keyOf(other) === keyOf(line))];
      if (line.money < 0) return `${row}的金额不能是负数`;
      return first < index ? `${row}与第 ${first + 1} 行是同一项，请合为一行` : [];
    });
    if (sumOf(lines) >= FEN_LIMIT / 2) messages.push('合计超出范围');
    return messages.map((message) => ({ field, message: `${annualBudget.fields[field as Field].label}：${message}` }));
  });
  const both = (values.programmes ?? []).findIndex(({ projectId, projectSeriesId }) => projectId && projectSeriesId);
  if (both >= 0) errors.push({ field: 'programmes', message: `项目支出：第 ${both + 1} 行的系列和项目只能选一个` });
  if (stage === 'final' && !values.programmes?.length && !values.overheads?.length)
    errors.push({ field: 'programmes', message: '支出预算不能为空' });
  return errors;
}

/** A line that refers to nothing covers the rest of its kind. */
async function withNames(context: Context, values: Draft): Promise<Pick<Draft, Field>> {
  const declared = Object.fromEntries(linesOf(annualBudget)) as Record<Field, Declaration>;
  async function named<Item extends Record<string, unknown>>(
    field: Field,
    items: Item[] | null,
    kindOf: (item: Item) => string,
  ): Promise<Item[]> {
    const all = items ?? [];
    const titles = await titlesOf(context, declared[field], all);
    return all.map((item, index) => {
      const [kind, [part]] = [kindOf(item), Object.values(titles[index] ?? {})];
      const isRest = all.some((other) => other !== item && kindOf(other) === kind);
      return { ...item, name: part || isRest ? `${kind}·${part ?? '其余'}` : kind };
    });
  }
  return {
    incomes: await named('incomes', values.incomes, ({ source }) => incomeSources[source]),
    programmes: await named('programmes', values.programmes, () => '项目支出'),
    overheads: await named('overheads', values.overheads, ({ expenseType }) => expenseTypes[expenseType]),
  };
}

function diffFrom(before: Budget | undefined, after: Pick<Draft, Field>): FieldChange[] | null {
  if (!before) return null;
  const byKey = (lines: Line[]): Map<string, Line> => new Map(lines.map((line) => [keyOf(line), line]));
  const [was, is] = [byKey(linesIn(before)), byKey(linesIn(after))];
  const amountOf = (line?: Line): string => (line ? formatFen(line.money) : '');
  return [...new Map([...was, ...is])]
    .map(([field, { name }]) => ({ field, label: name, from: amountOf(was.get(field)), to: amountOf(is.get(field)) }))
    .filter(({ from, to }) => from !== to);
}

async function refuseSecondUnderReview({ tx }: Context, { id, year }: Budget): Promise<void> {
  const isOther = and(eq(annualBudgets.year, year ?? 0), ne(annualBudgets.id, id));
  const [other] = await tx
    .select()
    .from(annualBudgets)
    .where(and(isOther, inArray(annualBudgets.auditPhase, RESERVING)));
  if (other) throw conflict(`${year} 年的预算 ${other.code} 还在审批，请等它结束或先撤回它`);
}

/** By year. A voided version keeps its number. */
async function lastEditions(
  { tx }: TenantContext,
  rows: Budget[],
  phases: Budget['auditPhase'][],
): Promise<Map<unknown, number>> {
  const found = await tx
    .select({ year: annualBudgets.year, edition: max(annualBudgets.edition) })
    .from(annualBudgets)
    .where(
      and(
        inArray(annualBudgets.auditPhase, phases),
        inArray(
          annualBudgets.year,
          rows.flatMap(({ year }) => year ?? []),
        ),
      ),
    )
    .groupBy(annualBudgets.year);
  return new Map(found.map(({ year, edition }) => [year, edition ?? 0]));
}

/** A budget may be cut below what is spent, since that is the board's to decide. Its reviewers are told. */
async function warnOfUse(context: Context, row: Budget): Promise<string[]> {
  if (row.year === null) return [];
  const over = (await usesOf(context, row.year, row, COST_SUBJECTS)).filter((use) => leftOf(use) < 0);
  return over.slice(0, MOST_WARNINGS).map((use) => {
    const used = formatFen(sumOf([...use.actuals, ...use.holds]));
    return `“${use.name}”已经用掉或占用 ${used}，比这一版安排的多 ${formatFen(-leftOf(use))}`;
  });
}

export const annualBudgetType = recordType(annualBudget, annualBudgets, {
  complete: (_caller, { values }) => ({
    incomeMoney: sumOf(values.incomes),
    spendingMoney: sumOf(values.programmes) + sumOf(values.overheads),
  }),
  async derive(context, change) {
    if (!isRevised(annualBudget, change)) return {};
    const [{ year }, lines] = [change.values, await withNames(context, change.values)];
    return { ...lines, diff: year === null ? null : diffFrom(await budgetInForce(context, year), lines) };
  },
  validate: lineErrors,
  check(_context, { before, changed }) {
    if (before?.auditPhase === 'Returned' && changed.has('year')) throw invalidField('year', '要改为另一年，请先撤回');
  },
  async expand(context, rows) {
    const inForce = await lastEditions(context, rows, ['Approved']);
    return rows.map(({ isApproved, year, edition }) => ({
      standing: isApproved ? (inForce.get(year) === edition ? 'InForce' : 'Superseded') : null,
    }));
  },
  warn: warnOfUse,
  lock: lockBooks,
  async objections(context, rows) {
    const objections: (string | undefined)[] = [];
    for (const row of rows) {
      const inForce = await budgetInForce(context, row.year ?? 0);
      if (!inForce || inForce.id === row.id) objections.push(undefined);
      else if (!diffFrom(inForce, row)?.length) objections.push(`各项金额与现行的 ${inForce.code} 完全相同`);
      else objections.push(row.reason ? undefined : `${row.year} 年已有现行的预算 ${inForce.code}，请填写调整的说明`);
    }
    return objections;
  },
  async admit(context, rows) {
    const row = only(rows);
    await refuseSecondUnderReview(context, row);
    const last = (await lastEditions(context, rows, ['Approved', 'Voided'])).get(row.year) ?? 0;
    return [{ edition: last + 1, diff: diffFrom(await budgetInForce(context, row.year ?? 0), row) }];
  },
  async overruns(context, rows) {
    const row = only(rows);
    return [(await breachesOf(context, row.year ?? 0, linesIn(row))).join('\n') || undefined];
  },
  async undoEffect(context, rows) {
    const row = only(rows);
    await lockBooks(context);
    await refuseSecondUnderReview(context, row);
    const later = await budgetInForce(context, row.year ?? 0);
    if (later && (later.edition ?? 0) > (row.edition ?? 0))
      throw conflict(`它已被 ${later.code} 取代，留作历史，不能作废`);
  },
});

/** Another year's copy leaves out the projects that have ended. */
export async function copyBudget(context: Context, id: string, year: number): Promise<Dto<typeof annualBudget>> {
  const budgets = records(context, annualBudgetType);
  const from = await budgets.find(id);
  const projectIds = from.year === year ? [] : (from.programmes ?? []).map(({ projectId }) => projectId);
  const ended = await context.tx
    .select({ id: projects.id })
    .from(projects)
    .where(and(isAnyOf(projects.id, projectIds), inArray(projects.stage, ['Closed', 'Termination'])));
  return budgets.create({
    name: `${year} 年度预算${(await budgetInForce(context, year)) ? '（调整）' : ''}`,
    year,
    incomes: from.incomes,
    programmes: from.programmes?.filter(({ projectId }) => !ended.some((project) => project.id === projectId)),
    overheads: from.overheads,
  });
}
