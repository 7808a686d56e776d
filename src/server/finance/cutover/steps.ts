import { and, eq, inArray, lte, ne } from 'drizzle-orm';
import type { CutoverReport } from '@/domain/finance/cutover-calls';
import type { Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { cuttingOver } from '@/server/finance/books/cutover-stated';
import { lockBooks } from '@/server/finance/books/ledger';
import { donations, expenses, financeImports, otherIncomes, pastYears } from '@/server/finance/tables';
import { approveUnder, type Covering } from '@/server/platform/approval/by-effect';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { loadRows } from '@/server/platform/records/read';
import { conflict, Refusal } from '@/server/platform/refusal';
import { asFoundation } from '@/server/platform/tenancy/acting';
import { bringInStock, bringInYears, openAccountsAndFunds, setOpenings } from './balances';
import { bringInFlows } from './flows';
import { failedRows, type Job } from './job';
import { bringInProjects, noteThePast } from './projects';

export type Outcome = Pick<CutoverReport, 'problems' | 'warnings' | 'openings'>;

async function refuseUnlessReady({ context: { tx }, cutoverDate }: Job): Promise<void> {
  const [earlier] = await tx
    .select()
    .from(financeImports)
    .where(and(eq(financeImports.isApproved, true), ne(financeImports.cutoverDate, cutoverDate)));
  if (earlier) throw conflict(`${earlier.code} 已经按 ${earlier.cutoverDate} 启用。补充导入请用同一个启用日期`);
  // Approved later, these would be counted on top of balances that already hold them.
  for (const [label, table, date] of [
    ['捐赠收入', donations, donations.incomeDate],
    ['其他收入', otherIncomes, otherIncomes.incomeDate],
    ['支出', expenses, expenses.dueDate],
  ] as const) {
    const open = await tx.$count(
      table,
      and(lte(date, cutoverDate), inArray(table.auditPhase, ['Draft', 'Reviewing', 'Blocked', 'Returned'])),
    );
    if (open > 0) throw conflict(`启用日期之前还有 ${open} 条没有通过审批的${label}，请先审批或删除它们`);
  }
}

async function steps(job: Job, notes: Set<string>): Promise<Outcome['openings']> {
  await refuseUnlessReady(job);
  await openAccountsAndFunds(job);
  await bringInYears(job);
  await bringInStock(job);
  const projects = await bringInProjects(job, notes);
  await bringInFlows(job);
  const lastYear = Number(job.yearStart.slice(0, 4)) - 1;
  if ((await job.context.tx.$count(pastYears, eq(pastYears.year, lastYear))) === 0)
    notes.add(`没有 ${lastYear} 年的收入和净资产，法定比例只能按倒推的年初余额估算`);
  // With a row missing, every figure that is worked back from the others would be wrong too.
  if (failedRows(job.workbook).length > 0) return [];
  await noteThePast(job, projects);
  return setOpenings(job);
}

/** Writes what it can and gives each row its result. Unless all went well, the caller must not commit. */
export async function bringIn(
  reviewing: Context,
  given: Pick<Job, 'workbook' | 'cutoverDate' | 'importerId' | 'source'>,
  covering?: Covering,
): Promise<Outcome> {
  const context = cuttingOver(await asFoundation(reviewing, reviewing.caller));
  await lockBooks(context);
  async function approve<D extends Declaration>(type: RecordType<D>, ids: RecordId[]): Promise<Row<D>[]> {
    await derivedRows(context, type.table).set(isAnyOf(type.table.id, ids), { creatorUserId: given.importerId });
    const rows = await loadRows(context, type, ids);
    await approveUnder(context, type, rows, covering);
    return rows;
  }
  const notes = new Set<string>();
  try {
    const openings = await steps(
      { ...given, context, approve, yearStart: `${given.cutoverDate.slice(0, 4)}-01-01` },
      notes,
    );
    return { openings, problems: [], warnings: [...notes] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { openings: [], problems: [error.details], warnings: [...notes] };
  }
}
