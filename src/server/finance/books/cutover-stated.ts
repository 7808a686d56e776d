import { eq, isNotNull } from 'drizzle-orm';
import { CASH_ACCOUNT, UNNAMED_ACCOUNT } from '@/domain/finance/account';
import { financeImport } from '@/domain/finance/cutover';
import { bankAccounts, financeImportRows, financeImports, funds } from '@/server/finance/tables';
import { linksOf } from '@/server/platform/approval/log';
import type { TenantContext } from '@/server/platform/context';
import { recalled } from '@/server/platform/database/database';
import { only } from '@/server/platform/database/rows';
import { budgetItems, projects } from '@/server/projects/tables';
import { unpacked } from './cutover-workbook';

// What the approved cut-over workbooks stated as of their day. Those figures already hold all that came before it.

/** The cut-over's own work is what makes the stated figures, so it is not held to them. */
export const cuttingOver = <Given extends TenantContext>(context: Given): Given => ({
  ...context,
  isCuttingOver: true,
});
export const isCuttingOver = (context: TenantContext): boolean => 'isCuttingOver' in context;

/** An empty text where there was no cut-over. All workbooks have the same day. */
export const cutoverDateOf: (context: TenantContext) => Promise<string> = recalled(financeImports, async (tx) => {
  const { cutoverDate, isApproved } = financeImports;
  const [first] = await tx.select({ cutoverDate }).from(financeImports).where(eq(isApproved, true)).limit(1);
  return first?.cutoverDate ?? '';
});

export interface Stated {
  source: { id: string; code: string | null };
  cutoverDate: string;
  /** When the last workbook was approved. */
  approvedAt: Date;
  accountIds: Set<string>;
  /** The fund that held a fund's money on that day: itself if it was listed, and otherwise the unrestricted one. */
  holderOf: (fundId?: string | null) => string;
  /** The budget items of the projects that were running, by id. */
  lines: Map<string, { isPaidStated: boolean; isExternal: boolean }>;
}

export async function statedAtCutover(context: TenantContext): Promise<Stated> {
  const { tx } = context;
  const imports = await tx
    .select({ id: financeImports.id, code: financeImports.code, rows: financeImportRows.rows })
    .from(financeImports)
    .innerJoin(financeImportRows, eq(financeImportRows.importId, financeImports.id))
    .where(eq(financeImports.isApproved, true))
    .orderBy(financeImports.id);
  const workbooks = imports.map(({ rows }) => unpacked(rows));
  const numbers = workbooks.flatMap(({ accounts }) => accounts.map(({ values }) => values.accountNo ?? CASH_ACCOUNT));
  const names = new Set(workbooks.flatMap((workbook) => workbook.funds.map(({ values }) => values.name)));
  const allFunds = await tx.select().from(funds);
  const leftBlank = workbooks
    .flatMap((workbook) => workbook.projects)
    .filter(({ values }) => values.paidMoney === null);
  const lines = await tx
    .select({ id: budgetItems.id, item: budgetItems.itemName, name: projects.displayName, type: projects.projectType })
    .from(budgetItems)
    .innerJoin(projects, eq(projects.id, budgetItems.projectId))
    .where(isNotNull(projects.cutoverDate));
  const links = await linksOf(
    context,
    financeImport,
    imports.map(({ id }) => id),
  );
  return {
    source: only(imports),
    cutoverDate: await cutoverDateOf(context),
    approvedAt: new Date(Math.max(...links.flatMap(({ log }) => (log.kind === 'Pass' ? [log.time.getTime()] : [])))),
    // Money that names no account lies in one of those that were listed.
    accountIds: new Set(
      (await tx.select().from(bankAccounts)).flatMap(({ id, accountNo }) =>
        accountNo === UNNAMED_ACCOUNT || numbers.includes(accountNo) ? [id] : [],
      ),
    ),
    holderOf: (fundId) =>
      (
        allFunds.find(({ id, name }) => id === fundId && names.has(name)) ??
        only(allFunds.filter(({ kind }) => kind === 'Unrestricted'))
      ).id,
    lines: new Map(
      lines.map(({ id, item, name, type }) => [
        id,
        {
          isPaidStated: !leftBlank.some(({ values }) => values.displayName === name && values.itemName === item),
          isExternal: type === 'External',
        },
      ]),
    ),
  };
}

export async function warnOfCutover(context: TenantContext, date: string | null): Promise<string[]> {
  const cutoverDate = await cutoverDateOf(context);
  return date && date <= cutoverDate
    ? [`${date} 不晚于启用日期 ${cutoverDate}，这笔钱已含在启用时的余额里：它会计入收支，但不改变余额`]
    : [];
}
