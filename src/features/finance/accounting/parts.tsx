import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { booksCalls, numberOf, type LineQuery, type Period } from '@/domain/finance/books';
import { formatYuan } from '@/domain/values/money';
import { VOUCHER_PATH } from '@/features/finance/paths';
import { Select } from '@/ui/controls/controls';
import { pathTo } from '@/ui/feature';
import type { UrlState } from '@/ui/list/use-list';
import { useYear, YearSelect } from '@/ui/list/year-select';
import { TextLink } from '@/ui/page';

const MONTHS = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [index + 1, `${index + 1} 月`]));

export function usePeriod(state: UrlState): Period & { year: number } {
  const { month = '' } = state.params;
  return { year: useYear(state), month: month in MONTHS ? Number(month) : undefined };
}

export const PeriodSelect = ({ state }: { state: UrlState }): ReactNode => (
  <>
    <YearSelect state={state} />
    <Select
      aria-label="月份"
      width="24"
      bg="bg.panel"
      blank="全年"
      choices={MONTHS}
      value={String(usePeriod(state).month ?? '')}
      onChange={(month) => state.set({ month })}
    />
  </>
);

/** What `linesLink` wrote, or undefined for an address that has been spoilt. */
export function linesIn(params: Record<string, string>, period: Period): LineQuery | undefined {
  const flag = (name: string): boolean | undefined => (params[name] ? params[name] === 'true' : undefined);
  return booksCalls.exportLines.input.safeParse({
    ...params,
    ...period,
    part: params.part ?? (params.figure ? 'Moves' : 'Book'),
    subjects: params.subjects?.split(',') ?? (params.figure ? undefined : ['1002']),
    flows: params.flows?.split(','),
    isYearToDate: flag('isYearToDate'),
    isRestricted: flag('isRestricted'),
    isDebit: flag('isDebit'),
  }).data;
}

/** As books print it: no currency sign, nothing for zero, and red below zero. */
export function Amount({ yuan, to }: { yuan: number | null; to?: string }): ReactNode {
  if (!yuan) return null;
  const figure = (
    <Span fontVariantNumeric="tabular-nums" whiteSpace="nowrap" color={yuan < 0 ? 'fg.error' : undefined}>
      {formatYuan(yuan).replace('¥', '')}
    </Span>
  );
  return to ? (
    <TextLink to={to} minH={6} _print={{ color: 'inherit', minH: 0 }}>
      {figure}
    </TextLink>
  ) : (
    figure
  );
}

export const amountOf = (yuan: number | null, to?: string): ReactNode => (yuan ? <Amount yuan={yuan} to={to} /> : '');

export const balanceOf = (yuan: number, to?: string): ReactNode =>
  yuan === 0 ? (
    '平'
  ) : (
    <Span whiteSpace="nowrap">
      {yuan > 0 ? '借' : '贷'} <Amount yuan={Math.abs(yuan)} to={to} />
    </Span>
  );

export const VoucherLink = ({ id, date, no }: { id: string; date: string; no: number | null }): ReactNode => (
  <TextLink to={pathTo(VOUCHER_PATH, id)} display="inline" whiteSpace="nowrap">
    {date} {numberOf(no)}
  </TextLink>
);
