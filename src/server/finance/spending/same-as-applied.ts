import { eq } from 'drizzle-orm';
import { capitalApply } from '@/domain/finance/grants';
import { expense } from '@/domain/finance/expense';
import { sumByItem } from '@/server/finance/books/budget';
import { loadFunds } from '@/server/finance/books/funds';
import { capitalApplyItems } from '@/server/finance/tables';
import type { Context, Precedent, Row } from '@/server/platform/context';
import { may } from '@/server/platform/records/scope';
import { projectOf } from '@/server/projects/projects';
import { applicationWithId } from './advances';
import { payeeOf } from './expense-values';

/** The project is locked, so that its fund stays the same until the commit. */
export async function fundOfProject(context: Context, projectId: string | null): Promise<string> {
  return (await projectOf(context, projectId, true)).fundId ?? (await loadFunds(context)).unrestricted.id;
}

/** Only the draft that the approval made: one typed later may be a second try after somebody said no. */
export async function applicationCarried(context: Context, row: Row<typeof expense>): Promise<Precedent | undefined> {
  const application = await applicationWithId(context, row.partnerCapitalApplyId);
  if (!application?.isApproved || row.sourceFormId !== application.id || row.settlementId) return undefined;
  const precedent = { record: capitalApply, row: application };
  if (!may(context.caller, 'Pay', expense)) return { ...precedent, objection: '不是由财务提交的' };
  if (!application.signedFundId || !application.payeeBankAccount)
    return { ...precedent, objection: '申请里没有审批过收款账户和资金来源' };

  const payee = await payeeOf(context, application.organizationUnitId);
  const lines = await context.tx.select().from(capitalApplyItems).where(eq(capitalApplyItems.parentId, application.id));
  const [asked, paid] = [sumByItem(lines), sumByItem(row.items ?? [])];
  const isSame = {
    收款方: payee?.payeeName === application.payeeName,
    收款账户:
      row.payType === 'Transfer' &&
      payee?.payeeBankAccount === application.payeeBankAccount &&
      payee.payeeBankName === application.payeeBankName,
    资金来源: (row.fundId ?? (await fundOfProject(context, row.projectId))) === application.signedFundId,
    预算项或金额: asked.size === paid.size && [...asked].every(([id, money]) => paid.get(id) === money),
    用途: row.expenseType === 'BusinessActivityCost' && !row.isForStock && !row.travelId,
  };
  const changed = Object.entries(isSame).flatMap(([label, holds]) => (holds ? [] : [label]));
  return changed.length > 0 ? { ...precedent, objection: `${changed.join('、')}与申请不同` } : precedent;
}
