import type { AnnualReport, ReportCell, ReportTable } from '@/domain/finance/annual-report';
import type { LineQuery } from '@/domain/finance/books';
import { pathsOf } from '@/domain/pages/page';
import type { Declaration } from '@/domain/records/declaration';
import { toYuan } from '@/domain/values/money';
import type { YearStanding } from '@/server/finance/books/standing';
import type { Party } from '@/server/finance/parties/parties';
import type { TenantContext } from '@/server/platform/context';
import type { Naming } from './naming';
import type { Limits, Profile } from './profiles';

// What the writers of the report's tables share.

export interface Drafting {
  context: TenantContext;
  year: number;
  from: string;
  to: string;
  profile?: Profile;
  limits: Limits;
  /** The year's figures, as the statements have them. */
  standing: YearStanding;
  parties: Party[];
  naming: Naming;
  gaps: AnnualReport['gaps'];
}

/** `words` is text that someone wrote, so private names are taken out of it. */
export type Column = [label: string, format?: 'text' | 'words' | 'money' | 'percent', mostCharacters?: number];

export interface DraftTable extends Pick<ReportTable, 'key' | 'part' | 'title'> {
  note?: string;
  columns: Column[];
  rows: (ReportCell | string | null)[][];
}

/** `opens` is the lines that it adds up, or a path in the app. */
export const amount = (fen: number, opens?: LineQuery | string): ReportCell => ({
  value: toYuan(fen + 0),
  ...(fen !== 0 && (typeof opens === 'string' ? { url: opens } : { lines: opens })),
});

export const percent = (part: number, whole: number): ReportCell => ({
  value: whole > 0 ? Math.round((part / whole) * 10_000) / 100 : null,
});

/** Positive where `part` is over that share of `whole`, and zero where it is exactly on it. */
export const overShare = (part: number, whole: number, share: number): number =>
  Number(BigInt(part) * 10_000n - BigInt(whole) * BigInt(Math.round(share * 100)));

export function pathToRecord(record: Declaration, id: string | number): string {
  const { detail } = pathsOf(record);
  return detail.includes(':id') ? detail.replace(':id', String(id)) : `${detail}?id=${id}`;
}
