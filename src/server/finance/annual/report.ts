import type { AnnualReport, PublicTable, ReportCell, ReportTable } from '@/domain/finance/annual-report';
import { closedThrough } from '@/server/finance/books/ledger';
import { standingOfYear } from '@/server/finance/books/standing';
import { loadParties } from '@/server/finance/parties/parties';
import type { Context, TenantContext } from '@/server/platform/context';
import type { Redaction } from '@/server/platform/privacy/redaction';
import type { OutColumn, OutSheet } from '@/server/platform/sheets/writer';
import { mayReadYear, refuseOtherYear } from '@/server/platform/tenancy/auditors';
import { board, ratios, registration, statements } from './basic-tables';
import type { Drafting, DraftTable } from './drafting';
import { giftTables } from './gift-tables';
import { Naming } from './naming';
import { partyTables } from './party-tables';
import { inForce, limitsOf, loadProfiles } from './profiles';
import { projectTables } from './project-tables';

export const WITHHELD = '**';

export const isYearClosed = async (context: TenantContext, year: number): Promise<boolean> =>
  (await closedThrough(context)) >= `${year}-12`;

const cellOf = (given: DraftTable['rows'][number][number]): ReportCell =>
  typeof given === 'string' || given === null ? { value: given } : given;

const wordsIn = ({ columns, rows }: DraftTable): unknown[] =>
  rows.flatMap((row) => row.flatMap((given, index) => (columns[index]?.[1] === 'words' ? cellOf(given).value : [])));

/** A text is shortened after its names are out, so that half of one cannot stay. */
function finished({ columns, rows, note, ...heading }: DraftTable, redaction: Redaction): ReportTable {
  return {
    ...heading,
    note: note ?? null,
    columns: columns.map(([label, format = 'text']) => ({ label, format: format === 'words' ? 'text' : format })),
    rows: rows.map((row) =>
      row.map((given, index) => {
        const [cell, [, format, most] = []] = [cellOf(given), columns[index]];
        if (format !== 'words' || typeof cell.value !== 'string') return cell;
        return { ...cell, value: redaction.apply(cell.value, WITHHELD).slice(0, most).toWellFormed() };
      }),
    ),
  };
}

export async function reportOf(context: TenantContext, year: number, isForWebsite = false): Promise<AnnualReport> {
  const profile = inForce(await loadProfiles(context), year);
  const drafting: Drafting = {
    context,
    year,
    from: `${year}-01-01`,
    to: `${year}-12-31`,
    profile,
    limits: limitsOf(profile),
    standing: await standingOfYear(context, year),
    parties: await loadParties(context),
    naming: new Naming(context, isForWebsite),
    gaps: (await isYearClosed(context, year)) ? [] : [{ text: `${year} 年的账还没有结，数字可能还会变`, url: null }],
  };
  const tables = [
    await registration(drafting),
    board(drafting),
    ...(await giftTables(drafting)),
    await ratios(drafting),
    ...(await projectTables(drafting)),
    ...(await partyTables(drafting)),
    ...(await statements(drafting)),
  ];
  const redaction = await drafting.naming.redactionOf(tables.flatMap(wordsIn).join('\n'));
  return { tables: tables.map((table) => finished(table, redaction)), gaps: drafting.gaps };
}

/** An auditor gets their own years' reports, without the links that they could not follow. */
export async function reportFor(context: Context, year: number): Promise<AnnualReport> {
  const { caller } = context;
  refuseOtherYear(caller, year);
  const report = await reportOf(context, year);
  if (!caller.auditor) return report;
  for (const gap of report.gaps) gap.url = null;
  for (const cell of report.tables.flatMap(({ rows }) => rows.flat())) {
    delete cell.url;
    if (!mayReadYear(caller, cell.lines?.year ?? year)) delete cell.lines;
  }
  return report;
}

export const valuesOf = (table: ReportTable): PublicTable => ({
  ...table,
  rows: table.rows.map((row) => row.map(({ value }) => value)),
});

const COLUMNS = {
  text: (header: string): OutColumn => ({ header, format: 'text', width: 34 }),
  money: (header: string): OutColumn => ({ header, format: 'money', width: 22 }),
  percent: (header: string): OutColumn => ({ header: `${header}（%）`, format: 'decimal', width: 22 }),
};

export const sheetOf = ({ title, note, columns, rows }: PublicTable): OutSheet => ({
  title,
  columns: columns.map(({ label, format }) => COLUMNS[format](label)),
  batches: [rows, note ? [[], [note]] : []],
});
