import type { ReactNode } from 'react';
import { Select } from '../controls/controls';
import { useToday } from '../today';
import type { UrlState } from './use-list';

/** The year in the address, or else this one. */
export function useYear({ params }: UrlState): number {
  const today = useToday();
  return Number(/^(19|20|21)\d\d$/.test(params.year ?? '') ? params.year : today.slice(0, 4));
}

export function YearSelect({ state }: { state: UrlState }): ReactNode {
  const [year, thisYear] = [useYear(state), Number(useToday().slice(0, 4))];
  const years = [year, ...Array.from({ length: 12 }, (_, index) => thisYear + 1 - index)];
  return (
    <Select
      aria-label="年度"
      width="28"
      bg="bg.panel"
      choices={Object.fromEntries(years.map((item) => [item, `${item} 年`]))}
      value={String(year)}
      onChange={(chosen) => state.set({ year: chosen })}
    />
  );
}
