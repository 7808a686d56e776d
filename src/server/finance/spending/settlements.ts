import { and, eq, gte, inArray, isNull, lte, ne, not } from 'drizzle-orm';
import { expense } from '@/domain/finance/expense';
import { draftTopUp, getSettlementBasis, settlement } from '@/domain/finance/grants';
import { permissionTo } from '@/domain/identity/permissions';
import type { Values } from '@/domain/records/declaration';
import { outOfOrder } from '@/domain/records/read-field';
import { formatFen, sumOf, toYuan } from '@/domain/values/money';
import {
  isRefundedInFull,
  LIVE,
  namedLines,
  negated,
  refuseOverdrawnBudget,
  sumByItem,
  type Line,
} from '@/server/finance/books/budget';
import { dropDrafts } from '@/server/finance/books/drafts';
import { followAllSettlements, followSettlements } from '@/server/finance/books/settled-lines';
import { expenseItems, expenses, refundItems, refunds, settlementDetails, settlements } from '@/server/finance/tables';
import { recordType, type Context, type Row } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, type Route } from '@/server/platform/http/route';
import { findRow } from '@/server/platform/records/read';
import { conflict, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { briefOnProject } from '@/server/projects/briefing';
import { isRevised } from '@/server/projects/filing';
import { announceProject, projectNamed, projectOf, unitNamed } from '@/server/projects/projects';
import { budgetOf } from '@/server/projects/versions';
import { chainOf, heldIn, type Advance, type ApplicationRow } from './advances';
import { applicationType } from './applications';
import { heldOnLines, paidEarlierOnLines } from './earlier-money';
import { totalErrors } from './expense-values';
import { expenseType } from './expenses';
import { refundType } from './refunds';
import { draftBalance } from './settlement-balance';
import { uncoveredOf } from './top-ups';

type Settlement = Values<typeof settlement>;
type SettlementRow = Row<typeof settlement>;

type Recipient = Pick<ApplicationRow, 'projectId' | 'organizationUnitId' | 'isInternal'>;

/** Whose money it settles: its application's, or with none, the partner's who runs the project. */
async function recipientOf(
  context: Context,
  { partnerCapitalApplyId: id, projectId }: { partnerCapitalApplyId?: string | null; projectId?: string | null },
): Promise<Recipient> {
  if (id) {
    const row = await records(context, applicationType, 'command').find(id);
    if (!row.isApproved) throw invalidField('partnerCapitalApplyId', `用款申请 ${row.code} 还没有通过`);
    return row;
  }
  const project = projectId ? await projectOf(context, projectId) : undefined;
  if (project?.projectType !== 'External') throw invalidField('partnerCapitalApplyId', '用款申请不能为空');
  return { projectId: project.id, organizationUnitId: project.organizationUnitId, isInternal: false };
}

interface Basis {
  own?: Advance;
  /** The same recipient's instalments that are already settled. */
  before: Advance[];
  others: Advance[];
  paidMoney: number;
  carriedInMoney: number;
}

/** `ownId` is that of the application, or of a settlement that has none. */
async function basisOf(context: Context, recipient: Recipient, ownId?: string | null): Promise<Basis> {
  const { advances, earlier } = await chainOf(context, recipient);
  const own = advances.find(({ id }) => id === ownId);
  const others = advances.filter((advance) => advance !== own);
  const before = others.filter((advance) => advance.settlement?.isApproved);
  return {
    own,
    before,
    others,
    paidMoney: own ? own.paid - own.refunded : 0,
    carriedInMoney: earlier + heldIn(before),
  };
}

function figuresOf(
  { paidMoney, carriedInMoney }: Basis,
  { details }: Settlement,
): Partial<Settlement> & { balanceMoney: number } {
  const spentMoney = sumOf(details);
  return { paidMoney, carriedInMoney, spentMoney, balanceMoney: paidMoney + carriedInMoney - spentMoney };
}

function spentOnLines({ tx }: Context, { id, projectId }: SettlementRow): Promise<Line[]> {
  return tx
    .select({ budgetItemId: settlementDetails.budgetItemId, money: settlementDetails.money })
    .from(settlementDetails)
    .innerJoin(settlements, eq(settlements.id, settlementDetails.parentId))
    .where(
      and(eq(settlements.projectId, projectId ?? id), inArray(settlements.auditPhase, LIVE), ne(settlements.id, id)),
    );
}

/** What has been paid or promised on each line and needs no settlement, less what came back. */
async function spentDirectly(context: Context, projectId: string): Promise<Line[]> {
  const { tx } = context;
  const isDirect = and(
    eq(expenses.projectId, projectId),
    isNull(expenses.partnerCapitalApplyId),
    inArray(expenses.auditPhase, LIVE),
  );
  const paid = await tx
    .select({ budgetItemId: expenseItems.budgetItemId, money: expenseItems.money })
    .from(expenseItems)
    .innerJoin(expenses, eq(expenses.id, expenseItems.parentId))
    .where(isDirect);
  const refunded = await tx
    .select({ budgetItemId: refundItems.budgetItemId, money: refundItems.money })
    .from(refundItems)
    .innerJoin(refunds, eq(refunds.id, refundItems.parentId))
    .innerJoin(expenses, eq(expenses.id, refunds.expenseRecordId))
    .where(and(isDirect, eq(refunds.isApproved, true)));
  const earlier = [
    ...(await paidEarlierOnLines(context, projectId)),
    ...negated(await heldOnLines(context, projectId)),
  ];
  return [...paid, ...negated(refunded), ...earlier];
}

function refuseOutOfTurn(
  { own, before, others, carriedInMoney }: Basis,
  { id, partnerCapitalApplyId }: SettlementRow,
): void {
  if (own?.settlement && own.settlement.id !== id) throw conflict(`这笔用款已经有结算 ${own.settlement.code}`);
  if (partnerCapitalApplyId && (!own?.paid || own.unpaid > 0)) throw conflict('这笔用款还没有拨完，拨款之后才能结算');
  if (!partnerCapitalApplyId && carriedInMoney <= 0)
    throw conflict('这个项目没有启用前的拨款或结转的钱要结算，请选择用款申请');
  const open = others.find((advance) => advance.settlement && !advance.settlement.isApproved);
  if (open) throw conflict(`结算 ${open.settlement?.code} 还在审批，它的结余会影响这一期，请等它结束`);
  const last = before.at(-1)?.settlement;
  if (last && last.balanceHandling !== 'CarryOver' && carriedInMoney !== 0)
    throw conflict(
      `上一期结算 ${last.code} 还有 ${formatFen(Math.abs(carriedInMoney))} 没有${carriedInMoney > 0 ? '退回' : '补付'}`,
    );
}

async function check(context: Context, row: SettlementRow): Promise<Partial<Settlement>> {
  const project = await projectOf(context, row.projectId, true);
  if (project.stage === 'Closed') throw conflict(`项目“${project.displayName}”已结项，只能查看`);
  const basis = await basisOf(context, row, row.partnerCapitalApplyId ?? row.id);
  refuseOutOfTurn(basis, row);
  const spent = sumByItem([
    ...(await spentOnLines(context, row)),
    ...(await spentDirectly(context, project.id)),
    ...(row.details ?? []),
  ]);
  for (const { id, itemName, money } of await budgetOf(context, project.id))
    if ((spent.get(id) ?? 0) > money)
      throw conflict(
        `“${itemName}”累计实支 ${formatFen(spent.get(id) ?? 0)}，超过了预算 ${formatFen(money)}。请先调整预算`,
      );
  const figures = figuresOf(basis, row);
  const { balanceMoney } = figures;
  if (balanceMoney > 0 && row.balanceHandling !== 'Refund' && row.balanceHandling !== 'CarryOver')
    throw invalidField('balanceHandling', `结余 ${formatFen(balanceMoney)}，请选择退回或结转`);
  if (balanceMoney < 0 && !row.partnerCapitalApplyId)
    throw invalidField(
      'details',
      `实支比手上的钱多 ${formatFen(-balanceMoney)}。多出的部分请申请下一期用款，在那一期结算`,
    );
  if (balanceMoney < 0 && row.balanceHandling !== 'TopUp')
    throw invalidField('balanceHandling', `实支比可用的钱多 ${formatFen(-balanceMoney)}，请选择补付`);
  await announceProject(context, project);
  return { ...figures, sequence: basis.before.length + 1 };
}

export const settlementType = recordType(settlement, settlements, {
  addDefaults: followAllSettlements,
  async derive(context, change) {
    if (!isRevised(settlement, change)) return {};
    const { values } = change;
    const recipient = await recipientOf(context, values);
    const { projectId, isInternal, organizationUnitId } = recipient;
    return {
      projectId,
      isInternal,
      organizationUnitId,
      details: await namedLines(context, projectId, 'details', values.details),
      ...figuresOf(await basisOf(context, recipient, values.partnerCapitalApplyId ?? change.before?.id), values),
    };
  },
  validate: (values) => [
    ...outOfOrder(settlement, values, 'startDate', 'endDate'),
    ...totalErrors('details', values.spentMoney),
  ],
  check(_context, { before, changed }) {
    if (before?.auditPhase === 'Returned' && (changed.has('partnerCapitalApplyId') || changed.has('projectId')))
      throw invalidField('partnerCapitalApplyId', '要改为另一笔用款，请先撤回');
  },
  filters: {
    projectName: projectNamed(settlements.projectId),
    orgName: unitNamed(settlements.organizationUnitId),
    startDate: (date) => gte(settlements.endDate, date),
    endDate: (date) => lte(settlements.startDate, date),
  },
  expand: async (context, rows) => (await uncoveredOf(context, rows)).map((uncoveredMoney) => ({ uncoveredMoney })),
  brief: (context, { projectId }) => briefOnProject(context, projectId),
  async admit(context, rows) {
    if (rows.length > 1) throw conflict('用款结算须逐条提交');
    return [await check(context, only(rows))];
  },
  async applyEffect(context, rows) {
    for (const row of rows) {
      if ((await check(context, row)).balanceMoney !== row.balanceMoney)
        throw conflict('提交之后拨款或退款有了变化，结余已经不同。请退回申请人重新提交');
      if (row.balanceMoney !== 0 && row.balanceHandling !== 'CarryOver') await draftBalance(context, row);
      await followSettlements(context, row.projectId);
    }
  },
  async undoEffect(context, rows) {
    for (const row of rows) {
      const project = await projectOf(context, row.projectId, true);
      if (project.stage === 'Closed') throw conflict(`项目“${project.displayName}”已结项，它的结算不能作废`);
      const { advances } = await chainOf(context, row);
      const later = advances.filter((advance) => advance.settlement)[(row.sequence ?? 1) - 1]?.settlement;
      if (later) throw conflict(`后一期的结算 ${later.code} 用到了它的结余，请先撤回或作废那一条`);
      await dropDrafts(context, expenseType, row.id, 'settlementId', not(isRefundedInFull));
      await dropDrafts(context, refundType, row.id);
      await followSettlements(context, project.id, row.id);
      await refuseOverdrawnBudget(context, project.id);
    }
  },
});

export const settlementRoutes: Route[] = [
  route(draftTopUp, needs(permissionTo('Create', expense)), async (context, { id }) => {
    const row = await findRow(context, settlementType, id, true);
    const uncovered = only(await uncoveredOf(context, [row]));
    if (uncovered === 0) throw conflict(`${row.code} 没有需要补付的钱，或者已经有补付的支出`);
    await draftBalance(context, row, -uncovered);
    return null;
  }),
  route(getSettlementBasis, needs(settlement.permission), async (context, input) => {
    const recipient = await recipientOf(context, input);
    const { paidMoney, carriedInMoney } = await basisOf(context, recipient, input.partnerCapitalApplyId);
    return {
      projectId: recipient.projectId ?? '',
      paidMoney: toYuan(paidMoney),
      carriedInMoney: toYuan(carriedInMoney),
    };
  }),
];
