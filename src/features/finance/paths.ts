import type { LineQuery } from '@/domain/finance/books';
import type { EntryQuery } from '@/domain/finance/ledger';
import { financePages, LEDGER_PATH } from '@/domain/finance/pages';

export const CHANGES_PATH = '/finance/expenseRecord/changeRecord/:id';
export const PROJECT_REPORT_PATH = `${financePages.overview.url}/projectDetailReport/:id`;
export const CLOSING_SHEET_PATH = '/finance/closingSheet';
export const PICTURE_PATH = '/finance/boardPicture';
export const BUDGET_PRINT_PATH = `${financePages.budgetUse.url}/print`;
export const STATEMENT_PATH = '/finance/fund/statement/:id';

export const changePathOf = (recordId: string): string =>
  financePages.change.paths.create.replace(':recordId', recordId);

export const budgetUseLink = (year: number): string => `${financePages.budgetUse.url}?year=${year}`;

/** The entries behind a figure. */
export const ledgerLink = (query: { [Name in keyof EntryQuery]: NonNullable<EntryQuery[Name]> }): string =>
  `${LEDGER_PATH}?${new URLSearchParams(query)}`;

export const DONOR_STATEMENT_PATH = '/finance/donor/statement/:id';
export const DONOR_STATEMENTS_PATH = '/finance/donor/statements';
export const THANKS_PATH = '/finance/donor/thanks/:id';
export const USE_REPORT_PATH = '/finance/donor/report/:id';

export const VOUCHER_PATH = '/finance/books/voucher/:id';
export const STATEMENTS_PATH = '/finance/books/print';

/** The lines behind a figure. `figure` names it on their page. */
export function linesLink(lines: LineQuery, figure?: string): string {
  const given = Object.entries({ view: 'Lines', ...lines, figure }).filter(([, value]) => value !== undefined);
  return `${financePages.books.url}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}
