import type { ReactNode } from 'react';
import { Select } from '../controls/controls';
import { useToday } from '../today';
import { useViewer } from '../viewer';
import type { UrlState } from './use-list';

/** The year in the address, or else this one. An auditor gets one of their own. */
export function useYear({ params }: UrlState): number {
  const [today, own] = [useToday(), useViewer().auditor?.years];
  const year = Number(/^(19|20|21)\d\d$/.test(params.year ?? '') ? params.year : today.slice(0, 4));
  return !own || own.includes(year) ? year : (own.at(-1) ?? year);
}

export function YearSelect({ state }: { state: UrlState }): ReactNode {
  const [year, thisYear] = [useYear(state), Number(useToday().slice(0, 4))];
  const years = useViewer().auditor?.years ?? [year, ...Array.from({ length: 12 }, (_, index) => thisYear + 1 - index)];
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
