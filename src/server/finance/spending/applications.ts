import { and, eq, inArray, isNotNull, not, sql } from 'drizzle-orm';
import { linkTo, RECORD_PATH } from '@/domain/approval/links';
import { expense, expenseCalls } from '@/domain/finance/expense';
import { capitalApply, getUnsettled, settlement } from '@/domain/finance/grants';
import { callsOf } from '@/domain/records/calls';
import { hostTypeOf, type Dto, type Values } from '@/domain/records/declaration';
import { formatYuan, sumOf } from '@/domain/values/money';
import { foldWidth } from '@/domain/values/reading';
import { isRefundedInFull, LIVE, namedLines, refuseOverBudget, usageOfLines } from '@/server/finance/books/budget';
import { dropDrafts } from '@/server/finance/books/drafts';
import { freeIn, loadFunds } from '@/server/finance/books/funds';
import { budgetedApplications } from '@/server/finance/budget/asks';
import { capitalApplies, expenses, settlements } from '@/server/finance/tables';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { isAnyOf, TODAY } from '@/server/platform/database/columns';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { handOff } from '@/server/platform/notices/hand-off';
import { getRecord } from '@/server/platform/records/get';
import { listRecords } from '@/server/platform/records/list';
import { inScope, may } from '@/server/platform/records/scope';
import { conflict, forbidden, invalidField, Refusal } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { budgetDtos } from '@/server/projects/budget';
import { isRevised } from '@/server/projects/filing';
import { projectNamed, projectOf, projectType, refuseUnlessLive, unitNamed } from '@/server/projects/projects';
import { projects } from '@/server/projects/tables';
import { advancesOf, isApplication, type ApplicationRow } from './advances';
import { briefOnApplication } from './briefing';
import { payeeOf, totalErrors } from './expense-values';
import { draftExpense, expenseType } from './expenses';
import { reasonsToWait, statusOf } from './next-in-turn';
import { fundOfProject } from './same-as-applied';

type Application = Values<typeof capitalApply>;

const NO_PAYEE = { payeeName: null, payeeBankName: null, payeeBankAccount: null };

async function derive(context: Context, change: Change<typeof capitalApply>): Promise<Partial<Application>> {
  const { values } = change;
  if (!isRevised(capitalApply, change)) return {};
  if (!values.projectId) throw invalidField('projectId', '项目不能为空');
  const project = await projectOf(context, values.projectId);
  const isInternal = project.projectType === 'Internal';
  if (isInternal && !context.caller.isStaff) throw forbidden('内部项目的用款申请由基金会的同事填写');
  const isAssigned = isInternal && project.assignedUnitIds?.includes(values.organizationUnitId ?? 0);
  const organizationUnitId = isAssigned ? values.organizationUnitId : project.organizationUnitId;
  if (isInternal && (values.organizationUnitId ?? organizationUnitId) !== organizationUnitId)
    throw invalidField('organizationUnitId', '用款机构须是参与这个项目的伙伴');
  return {
    ...((await payeeOf(context, organizationUnitId)) ?? NO_PAYEE),
    isInternal,
    organizationUnitId,
    items: await namedLines(context, project.id, 'items', values.items),
  };
}

/** A fund is held by expenses alone, so its reviewers are told before the application becomes one. */
async function warnOfShortFund(context: Context, { projectId, totalMoney }: ApplicationRow): Promise<string[]> {
  if (!context.caller.isStaff) return [];
  const [{ fundId }, { unrestricted, withId }] = [await projectOf(context, projectId), await loadFunds(context)];
  const fund = fundId ? withId(fundId) : unrestricted;
  return (totalMoney ?? 0) > (await freeIn(context, fund)) ? [`“${fund.name}”现在不够支付这笔用款`] : [];
}

async function refuseOverLimit(context: Context, id: string, { projectId, items }: Application): Promise<void> {
  const project = await projectOf(context, projectId, true);
  refuseUnlessLive(project);
  await refuseOverBudget(context, project.id, items ?? [], [id]);
}

/** Its project has another application, or a report that is due, so it may have to wait. */
const MAY_NEED_LEAVE = sql`coalesce(${capitalApplies.projectId} in (
  select project_id from capital_applies where audit_status in ('Pending', 'Approved')
  union select project_id from duties where kind <> 'MonthlySummary' and task_state = 'None' and due_date <= ${TODAY}
), false)`;

/** It was approved, and its expense has since been deleted, rejected, voided or refunded in full. */
const LACKS_EXPENSE = sql`(capital_applies.is_approved
  and capital_applies.project_id in (select id from projects where stage not in ('Closed', 'Termination'))
  and not exists (select from settlements where partner_capital_apply_id = capital_applies.id and audit_status = 'Approved')
  and not exists (select from expenses where expenses.partner_capital_apply_id = capital_applies.id
    and expenses.audit_phase not in ('Rejected', 'Voided') and not ${isRefundedInFull}))`;

export const applicationType = recordType(capitalApply, capitalApplies, {
  // Leave is given on the draft, so those who can give it reach the drafts that may need it.
  openDrafts: (caller) => (caller.isStaff && may(caller, 'Override', capitalApply) ? MAY_NEED_LEAVE : undefined),
  complete: (_caller, { values }) => ({ totalMoney: sumOf(values.items) }),
  derive,
  validate: ({ totalMoney }) => totalErrors('items', totalMoney),
  async check(context, { before, values, changed }) {
    const { caller } = context;
    // The leave was given for this project and these amounts.
    const needsLeave = (['overrideReason', 'projectId', 'items'] as const).some((name) => changed.has(name));
    if (values.overrideReason && needsLeave && !(caller.isStaff && may(caller, 'Override', capitalApply)))
      throw forbidden('特批理由只能由有特批权限的同事填写；特批之后要改项目或金额，请先清空它');
    if (before?.auditPhase === 'Returned') await refuseOverLimit(context, before.id, values);
  },
  async expand(context, rows) {
    const advances = await advancesOf(
      context,
      rows.flatMap(({ projectId, isApproved }) => (isApproved && projectId ? [projectId] : [])),
    );
    return rows.map((row) => {
      const advance = advances.find(({ id }) => id === row.id);
      return {
        paidMoney: advance ? advance.paid - advance.bounced : null,
        settlementStatus: advance ? statusOf(advance) : null,
      };
    });
  },
  filters: {
    projectName: projectNamed(capitalApplies.projectId),
    orgName: unitNamed(capitalApplies.organizationUnitId),
    lacksExpense: (wanted) => (wanted ? LACKS_EXPENSE : not(LACKS_EXPENSE)),
  },
  async warn(context, row) {
    if (row.auditPhase === 'Approved' || row.auditPhase === 'Voided') return [];
    const noAccount = row.payeeName && !row.payeeBankAccount ? ['用款机构还没有登记银行账户，登记之后才能拨款'] : [];
    return [...(await reasonsToWait(context, row)), ...noAccount, ...(await warnOfShortFund(context, row))];
  },
  brief: async (context, row) => [
    ...(await briefOnApplication(context, row)),
    ...(await budgetedApplications.brief(context, row)),
  ],
  overruns: budgetedApplications.overruns,
  async admit(context, rows) {
    if (rows.length > 1) throw conflict('用款申请须逐条提交');
    const row = only(rows);
    await refuseOverLimit(context, row.id, row);
    const reasons = row.overrideReason ? [] : await reasonsToWait(context, row);
    if (reasons.length > 0)
      throw conflict(`${reasons.join('；')}，暂时不能申请。确有需要的，请基金会负责人填写特批理由`);
    const earlier = (await advancesOf(context, [row.projectId ?? ''])).filter(isApplication).length;
    const payee = await payeeOf(context, row.organizationUnitId);
    const signedFundId = await fundOfProject(context, row.projectId);
    return [{ ...payee, signedFundId, installmentNo: row.installmentNo ?? earlier + 1 }];
  },
  async applyEffect(context, rows) {
    for (const row of rows) {
      await refuseOverLimit(context, row.id, row);
      const { titles } = await getRecord(context, applicationType, row.id);
      await draftExpense(
        context,
        { ...row, record: capitalApply },
        {
          partnerCapitalApplyId: row.id,
          payeeName: row.payeeName ?? titles.creatorUserId,
          expenseType: 'BusinessActivityCost',
          summary: row.displayName,
          items: row.items?.map(({ budgetItemId, money }) => ({ budgetItemId, money })),
        },
      );
    }
  },
  async undoEffect(context, rows) {
    for (const { id, projectId } of rows) {
      await projectOf(context, projectId, true);
      const isFiled = and(eq(settlements.partnerCapitalApplyId, id), inArray(settlements.auditPhase, LIVE));
      const [filed] = await context.tx.select().from(settlements).where(isFiled);
      if (filed) throw conflict(`这笔用款已有结算 ${filed.code}，请先撤回或作废结算`);
      await dropDrafts(context, expenseType, id, 'partnerCapitalApplyId', not(isRefundedInFull));
    }
  },
  async handOn(context, { rows, phase }) {
    for (const { id, code, displayName } of phase === 'Voided' ? rows : [])
      await handOff(context, 'Concerned', {
        record: expense,
        row: { id },
        to: { whoMay: 'Pay' },
        values: { title: displayName ?? '', cause: `${capitalApply.label} ${code} 已作废，不再付款，支出草稿已删除` },
        link: linkTo(RECORD_PATH, hostTypeOf(capitalApply), id),
      });
  },
});

async function applicationsThat(
  context: Context,
  query: Record<string, unknown>,
  wanted: (dto: Dto<typeof capitalApply>) => boolean,
): Promise<Dto<typeof capitalApply>[]> {
  const settled = context.tx
    .select({ id: settlements.partnerCapitalApplyId })
    .from(settlements)
    .where(and(eq(settlements.isApproved, true), isNotNull(settlements.partnerCapitalApplyId)));
  const open = not(inArray(capitalApplies.id, settled));
  const page = await listRecords(context, applicationType, { ...query, isApproved: true, maxResultCount: 1000 }, open);
  return page.items.filter(wanted);
}

export const applicationRoutes: Route[] = [
  route(getUnsettled, needs(capitalApply.permission, settlement.permission), async (context, query) => ({
    items: await applicationsThat(context, query, ({ settlementStatus }) => settlementStatus !== 'Settling'),
  })),
  route(callsOf(capitalApply).lookup, needs(capitalApply.permission), async (context, { ids, keyword }) => {
    const found = ids
      ? (await listRecords(context, applicationType, { maxResultCount: 30 }, isAnyOf(capitalApplies.id, ids))).items
      : (await applicationsThat(context, { keyword }, () => true)).slice(0, 30);
    return {
      items: found.map(({ id, displayName, titles, totalMoney }) => ({
        id,
        title: `${titles.projectId} ${displayName} ${formatYuan(totalMoney ?? 0)}`,
      })),
    };
  }),
  route(expenseCalls.getContract, needs(expense.permission), async (context, input) => {
    const contractNo = foldWidth(input.contractNo).replace(/\s/g, '');
    const [found] = await context.tx
      .select()
      .from(projects)
      .where(and(eq(projects.contractNo, contractNo), inScope(context.caller, projectType)));
    if (!found) throw new Refusal(404, '没有这个合同编号的项目');
    return {
      project: await records(context, projectType, 'command').get(found.id),
      budget: await budgetDtos(context, found.id),
      applications: await applicationsThat(context, { projectId: found.id }, () => true),
    };
  }),
  route(expenseCalls.getBudget, needs(expense.permission, capitalApply.permission), async (context, input) => {
    const { caller } = context;
    const { id, organizationUnitId } = await projectOf(context, input.projectId);
    if (!caller.isStaff && organizationUnitId !== caller.unit.id) throw forbidden('只能查看贵机构执行的项目的预算');
    const uses = await usageOfLines(context, [id], input.exceptIds);
    const spent = caller.permissions.has(expense.permission)
      ? await listRecords(
          context,
          expenseType,
          { projectId: id, maxResultCount: 1000 },
          inArray(expenses.auditPhase, LIVE),
        )
      : undefined;
    return { items: await budgetDtos(context, id, uses), records: spent?.items ?? [] };
  }),
];
