import { and, desc, eq, gte, isNotNull, or } from 'drizzle-orm';
import type { BriefPoint } from '@/domain/approval/calls';
import type { capitalApply } from '@/domain/finance/grants';
import type { expense } from '@/domain/finance/expense';
import { ratiosOf } from '@/domain/finance/ratios';
import { chinaDate } from '@/domain/values/dates';
import { formatFen, formatRatio } from '@/domain/values/money';
import { sumByItem, usageOfLines, type Line } from '@/server/finance/books/budget';
import { freeIn, loadFunds } from '@/server/finance/books/funds';
import { standingOfYear } from '@/server/finance/books/standing';
import { thisYear } from '@/server/finance/books/year-figures';
import { expenses } from '@/server/finance/tables';
import { bankChanges } from '@/server/organisations/tables';
import type { Context, Row } from '@/server/platform/context';
import { briefOnOverdue } from '@/server/projects/briefing';
import { projectOf, type ProjectRow } from '@/server/projects/projects';
import { budgetOf } from '@/server/projects/versions';
import { applicationWithId } from './advances';
import { planOf } from './payment-plan';

// What those who approve spending need to know. A record under review already holds its budget and, if an expense, its fund.

type Application = Row<typeof capitalApply>;
type Expense = Row<typeof expense>;

/** A changed account is how a grant is most often stolen, so one is pointed out for this long. */
const ACCOUNT_NEW_DAYS = 90;

async function onBudget(context: Context, projectId: string, lines: Line[] | null): Promise<BriefPoint> {
  const [uses, asked] = [await usageOfLines(context, [projectId]), sumByItem(lines ?? [])];
  const left = (await budgetOf(context, projectId))
    .filter(({ id }) => asked.has(id))
    .map(({ id, itemName, money }) => {
      const { paid = 0, committed = 0 } = uses.get(id) ?? {};
      return `${itemName} ${formatFen(money - paid - committed)}（预算 ${formatFen(money)}）`;
    });
  return { label: '通过后预算还剩', text: left.join('\n') };
}

async function onFund(context: Context, fundId: string | null, notYetHeld: number): Promise<BriefPoint> {
  const { unrestricted, withId } = await loadFunds(context);
  const fund = fundId ? withId(fundId) : unrestricted;
  const left = (await freeIn(context, fund)) - notYetHeld;
  return { label: '通过后资金还剩', text: `${fund.name} ${formatFen(left)}`, isConcern: left < 0 };
}

async function onPlan(
  context: Context,
  project: ProjectRow,
  { installmentNo, totalMoney }: Application,
): Promise<BriefPoint[]> {
  const plan = await planOf(context, project);
  const planned = plan[(installmentNo ?? 0) - 1];
  if (plan.length === 0) return [];
  if (!planned)
    return [{ label: '拨款计划', text: `计划只有 ${plan.length} 期，这是第 ${installmentNo} 期`, isConcern: true }];
  const more = (totalMoney ?? 0) - planned.money;
  const gap = more === 0 ? '金额一致' : `这次${more > 0 ? '多' : '少'} ${formatFen(Math.abs(more))}`;
  const text = `第 ${planned.no}/${planned.of} 期，${planned.dueDate} 拨 ${formatFen(planned.money)}，${gap}`;
  return [
    { label: '拨款计划', text: text + (planned.condition ? `\n条件：${planned.condition}` : ''), isConcern: more > 0 },
  ];
}

async function onPartnerAccount({ tx, now }: Context, unitId: number | null): Promise<BriefPoint[]> {
  const since = new Date(now.getTime() - ACCOUNT_NEW_DAYS * 86_400_000);
  const { organizationUnitId, auditStatus, isApproved, creationTime, previousBankAccount, id } = bankChanges;
  const isRecent = and(isApproved, gte(creationTime, since), isNotNull(previousBankAccount));
  const [change] = await tx
    .select()
    .from(bankChanges)
    .where(and(eq(organizationUnitId, unitId ?? 0), or(eq(auditStatus, 'Pending'), isRecent)))
    .orderBy(desc(id));
  if (!change) return [];
  const text = change.isApproved
    ? `最近变更过（${change.code}，${chinaDate(change.creationTime)} 申请）`
    : `变更申请 ${change.code} 还在审批`;
  return [{ label: '收款账户', text, isConcern: true }];
}

async function onGrant(context: Context, application: Application): Promise<BriefPoint[]> {
  const project = await projectOf(context, application.projectId);
  const { contractNo, projectType } = project;
  const agreement = { label: '资助协议', text: contractNo ?? '还没有登记合同编号', isConcern: !contractNo };
  return [
    ...(await onPlan(context, project, application)),
    await briefOnOverdue(context, project),
    ...(projectType === 'External' ? [agreement] : []),
    ...(await onPartnerAccount(context, application.organizationUnitId)),
  ];
}

async function onOtherAccount({ tx }: Context, { payeeName, payeeBankAccount }: Expense): Promise<BriefPoint[]> {
  if (!payeeName || !payeeBankAccount) return [];
  const isPaid = and(eq(expenses.isApproved, true), isNotNull(expenses.payDate), isNotNull(expenses.payeeBankAccount));
  const [last] = await tx
    .select()
    .from(expenses)
    .where(and(eq(expenses.payeeName, payeeName), isPaid))
    .orderBy(desc(expenses.payDate), desc(expenses.id))
    .limit(1);
  if (!last || last.payeeBankAccount === payeeBankAccount) return [];
  return [{ label: '收款账户', text: `与上一次付给对方的不同（${last.code}，${last.payDate}）`, isConcern: true }];
}

/** Against what the year has cost so far. Goods for stock are no cost until they are issued. */
async function onRatios(
  context: Context,
  { expenseType, totalMoney, dueDate, isForStock }: Expense,
): Promise<BriefPoint[]> {
  const grows = expenseType === 'BusinessActivityCost' ? 'charitable' : 'management';
  if (isForStock || (grows === 'management' && expenseType !== 'ManagementCost' && expenseType !== 'Impairment'))
    return [];
  const year = Math.max(Number(dueDate.slice(0, 4)), thisYear(context));
  const [{ rule, figures }, money] = [await standingOfYear(context, year), totalMoney ?? 0];
  const before = ratiosOf(rule, figures);
  const after = ratiosOf(rule, { ...figures, spending: figures.spending + money, [grows]: figures[grows] + money });
  if (grows === 'charitable') {
    const text =
      after.stillToSpend > 0
        ? `付出后，离法定的 ${formatFen(after.required)} 还差 ${formatFen(after.stillToSpend)}`
        : '付出后已达到法定比例';
    return after.required > 0 ? [{ label: `${year} 年慈善活动支出`, text }] : [];
  }
  const limit = after.isManagementExempt
    ? `不到 ${formatFen(rule.exemptBelow)}，不受限`
    : `上限 ${after.managementPercent}%`;
  const text = `由 ${formatRatio(before.managementRatio, 1)} 变为 ${formatRatio(after.managementRatio, 1)}（${limit}）`;
  return [{ label: `${year} 年管理费用占比`, text, isConcern: !after.isManagementMet }];
}

export async function briefOnApplication(context: Context, row: Application): Promise<BriefPoint[]> {
  const project = await projectOf(context, row.projectId);
  return [
    await onBudget(context, project.id, row.items),
    await onFund(context, project.fundId, row.totalMoney ?? 0),
    ...(await onGrant(context, row)),
  ];
}

export async function briefOnExpense(context: Context, row: Expense): Promise<BriefPoint[]> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  return [
    ...(row.projectId ? [await onBudget(context, row.projectId, row.items)] : []),
    await onFund(context, row.fundId, 0),
    ...(await onRatios(context, row)),
    ...(await (application ? onGrant(context, application) : onOtherAccount(context, row))),
  ];
}
