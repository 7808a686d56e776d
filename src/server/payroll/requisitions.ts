import { asc, eq } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { requisition } from '@/domain/payroll/payroll';
import { stages } from '@/domain/projects/enums';
import { monthLabel } from '@/domain/values/dates';
import { FEN_LIMIT, formatFen, sumOf } from '@/domain/values/money';
import { isLive } from '@/machines/project/stage';
import { sourceForm, type Part } from '@/server/finance/books/source-forms';
import { dropFormExpenses, followForm } from '@/server/finance/spending/form-expenses';
import { recordType, type Context } from '@/server/platform/context';
import { conflict, invalidField } from '@/server/platform/refusal';
import type { Written } from '@/server/platform/writing/records';
import { projectOf } from '@/server/projects/projects';
import { budgetOf } from '@/server/projects/versions';
import { ASSIGNABLE, assignmentOf } from './assignments';
import { withExpenses } from './drafted';
import { lockPayroll } from './months';
import { payrolls, requisitions } from './tables';

interface Cost {
  /** Null for what no project bears, which is a management cost. */
  projectId: string | null;
  summary: string;
  money: number;
}

/** A month's pay added up by project. No name comes out of here, since more people read expenses than pay. */
async function costsOf(context: Context, month: string): Promise<Cost[]> {
  const costs: Cost[] = [];
  for (const pay of await context.tx
    .select()
    .from(payrolls)
    .where(eq(payrolls.month, month))
    .orderBy(asc(payrolls.id))) {
    for (const part of ASSIGNABLE) {
      const shares = (await assignmentOf(context, part, pay.id))?.items ?? [
        { projectId: null, money: pay[part.source] },
      ];
      for (const { projectId, money } of shares) {
        const same = costs.find((cost) => cost.projectId === projectId && cost.summary === part.summary);
        if (same) same.money += money ?? 0;
        else if (money) costs.push({ projectId, summary: part.summary, money });
      }
    }
  }
  return costs;
}

/** An expense belongs to one project, so there is a part for each. */
async function partOf(context: Context, month: string, projectId: string | null, costs: Cost[]): Promise<Part> {
  const budget = projectId ? await budgetOf(context, projectId) : [];
  const line = {
    budgetItemId: budget.find(({ expenseCategory }) => expenseCategory === 'PersonnelSalary')?.id,
    expenseCategory: 'PersonnelSalary',
  } as const;
  const items = costs.flatMap(({ summary, money, ...cost }) =>
    cost.projectId === projectId ? [{ ...line, summary, money }] : [],
  );
  const input: Written<typeof expense> = {
    payeeName: '本机构员工',
    payeeKind: 'Self',
    expenseType: projectId ? 'BusinessActivityCost' : 'ManagementCost',
    projectId,
    summary: `${monthLabel(month)}工资与社保`,
    items,
  };
  return { key: projectId ?? '', money: sumOf(items), input };
}

/** Such a part's expense could never be submitted, and the requisition would lock the shares that need correcting. */
async function refuseEndedProjects(context: Context, costs: Cost[]): Promise<void> {
  for (const id of new Set(costs.flatMap(({ projectId }) => projectId ?? []))) {
    const project = await projectOf(context, id);
    if (!isLive(project))
      throw conflict(
        `项目“${project.displayName}”${stages[project.stage]}，不能再分摊工资。请先修改当月的工资分摊和社保分摊`,
      );
  }
}

sourceForm({
  record: requisition,
  paysMany: true,
  async owedBy(context, id) {
    const [row] = await context.tx.select().from(requisitions).where(eq(requisitions.id, id));
    if (!row) return undefined;
    const entered = await costsOf(context, row.month);
    const costs = entered.length > 0 ? entered : [{ projectId: null, summary: '工资', money: row.totalMoney ?? 0 }];
    const parts: Part[] = [];
    for (const projectId of new Set(costs.map((cost) => cost.projectId)))
      parts.push(await partOf(context, row.month, projectId, costs));
    return { code: monthLabel(row.month), parts };
  },
});

export const requisitionType = recordType(requisition, requisitions, {
  async derive(context, { before, values: { month, totalMoney } }) {
    if (!month) return {};
    if (before && before.month !== month) throw invalidField('month', '不能改到另一个月，请删除后重新申请');
    await lockPayroll(context);
    const costs = await costsOf(context, month);
    if (!before) await refuseEndedProjects(context, costs);
    const due = sumOf(costs);
    if (due >= FEN_LIMIT) throw invalidField('totalMoney', '当月工资的合计超出范围，须小于一万亿元');
    if (!due && !totalMoney)
      throw invalidField('totalMoney', `${monthLabel(month)}还没有登记工资。请先登记，或直接填写金额`);
    if (due && totalMoney && totalMoney !== due)
      throw invalidField('totalMoney', `金额应等于当月应发与单位社保之和 ${formatFen(due)}`);
    return { caption: `${monthLabel(month)}工资`, totalMoney: due || totalMoney };
  },
  afterWrite: (context, { id, changed }) => (changed.has('totalMoney') ? followForm(context, id, []) : undefined),
  beforeDelete: (context, row) => dropFormExpenses(context, [row]),
  expand: (context, rows) =>
    withExpenses(
      context,
      rows.map(({ id, totalMoney }) => ({ id, due: totalMoney ?? 0 })),
    ),
});
