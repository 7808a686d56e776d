import { eq } from 'drizzle-orm';
import { booksCalls, sidesOf, type Period } from '@/domain/finance/books';
import { ACCOUNTING } from '@/domain/finance/chart';
import { fund } from '@/domain/finance/fund';
import { permissionTo } from '@/domain/identity/permissions';
import { lockBooks } from '@/server/finance/books/ledger';
import { grantsAreAdvances } from '@/server/finance/vouchers/facts';
import { bookPolicies } from '@/server/finance/vouchers/tables';
import type { Context } from '@/server/platform/context';
import { only } from '@/server/platform/database/rows';
import { needs, route, stagedRoute, type Route } from '@/server/platform/http/route';
import { announceChange } from '@/server/platform/records/history';
import { conflict } from '@/server/platform/refusal';
import { tenants } from '@/server/platform/schema/identity';
import { workbookOfSheets } from '@/server/platform/sheets/writer';
import { refuseOtherYear } from '@/server/platform/tenancy/auditors';
import { generalLedger, spanOf, trialBalance } from './balances';
import { listLines } from './lines';
import { statementOf } from './statements';
import { listVouchers, voucherWithId } from './voucher-list';
import { sheetOfLines, sheetsOfBooks } from './workbooks';

const [toRead, toExport] = [needs(ACCOUNTING.permission), needs(permissionTo('Export', ACCOUNTING))];
const MOST_LINES = 50_000;

/** Every period that a request names passes through this. */
function allowed<Asked extends Period>(context: Context, period: Asked): Asked {
  refuseOtherYear(context.caller, spanOf(context, period).year);
  return period;
}

export const accountingRoutes: Route[] = [
  route(booksCalls.getTrialBalance, toRead, async (context, period) => ({
    items: await trialBalance(context, allowed(context, period)),
  })),
  route(booksCalls.getGeneralLedger, toRead, async (context, period) => ({
    items: await generalLedger(context, allowed(context, period)),
  })),
  route(booksCalls.getLines, toRead, (context, query) => listLines(context, allowed(context, query))),
  route(booksCalls.getVouchers, toRead, (context, query) => listVouchers(context, allowed(context, query))),
  route(booksCalls.getVoucher, toRead, (context, { id }) => voucherWithId(context, id)),
  route(booksCalls.getStatement, toRead, (context, { name, ...period }) =>
    statementOf(context, name, allowed(context, period)),
  ),
  stagedRoute(booksCalls.export, toExport, async ({ transact, input }) => {
    const { name, sheets } = await transact(async (context) => {
      // One state of the books for all the sheets.
      await lockBooks(context);
      const tenant = only(await context.tx.select().from(tenants).where(eq(tenants.id, context.tenantId)));
      return {
        name: `会计报表-${spanOf(context, input).to.slice(0, input.month ? 7 : 4)}`,
        sheets: await sheetsOfBooks(context, allowed(context, input), tenant.name),
      };
    });
    return workbookOfSheets(name, sheets);
  }),
  stagedRoute(booksCalls.exportLines, toExport, async ({ transact, input }) => {
    const page = await transact((context) => listLines(context, allowed(context, input), MOST_LINES));
    if (page.totalCount > MOST_LINES) throw conflict(`一次最多导出 ${MOST_LINES} 行，请按月或按科目分开导出`);
    return workbookOfSheets('科目明细账', [sheetOfLines(page, sidesOf(input))]);
  }),
  route(booksCalls.getPolicy, toRead, async (context) => ({ grantsAsAdvances: await grantsAreAdvances(context) })),
  route(booksCalls.setPolicy, needs(permissionTo('Edit', ACCOUNTING)), async (context, { grantsAsAdvances }) => {
    await lockBooks(context);
    await context.tx
      .insert(bookPolicies)
      .values({ grantsAsAdvances, userId: context.caller.userId, time: context.now });
    await announceChange(context, fund, 'dataUpdated', { ownerUnitId: null });
    return null;
  }),
];
