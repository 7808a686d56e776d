import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { query } from '@/api/queries';
import { callsOf, type ListSummary } from '@/domain/records/calls';
import type { Declaration, Dto } from '@/domain/records/declaration';
import { filtersOf } from '@/domain/records/filters';
import { readField } from '@/domain/records/read-field';
import type { Page } from '@/domain/wire/params';
import { recallList, rememberList } from './list-memory';

export const PAGE_SIZES = [10, 20, 50, 100];

export interface UrlState {
  params: Record<string, string>;
  /** An empty value removes its parameter. Any change but of the page returns to the first. */
  set: (changes: Record<string, string>, options?: { isNewStep?: boolean }) => void;
  reset: () => void;
  page: number;
  pageSize: number;
}

function without(search: string, name?: string): string {
  const params = new URLSearchParams(search);
  if (name === undefined || !params.has(name)) return search;
  params.delete(name);
  return String(params) && `?${params}`;
}

/**
 * State that lives in the address, and comes back, but for the `forgotten` parameter, when the screen is opened again
 * without any. The back button undoes only a change made with `isNewStep`.
 */
export function useUrlState(defaultPageSize = 20, forgotten?: string): UrlState {
  const { pathname, search: inAddress, key } = useLocation();
  const navigate = useNavigate();
  const [opened] = useState(() => ({ key, search: inAddress || recallList(pathname) }));
  const search = key === opened.key ? opened.search : inAddress;
  const go = (next: string, isNewStep = false): void =>
    void navigate({ search: next }, { replace: !isNewStep, preventScrollReset: !isNewStep, flushSync: true });
  useEffect(() => {
    rememberList(pathname, without(search, forgotten));
    if (search !== inAddress) void navigate({ search }, { replace: true });
  }, [pathname, search, inAddress, forgotten, navigate]);

  const params = Object.fromEntries(new URLSearchParams(search));
  return {
    params,
    // From the address as it is now, since two inputs may settle before the next render.
    set: (changes, options) =>
      go(
        String(
          new URLSearchParams(
            Object.entries({
              ...Object.fromEntries(new URLSearchParams(location.search)),
              page: '',
              ...changes,
            }).filter(([, value]) => value !== ''),
          ),
        ),
        options?.isNewStep,
      ),
    reset: () => go(''),
    page: Math.min(Math.max(Math.trunc(Number(params.page)) || 1, 1), 1e6),
    pageSize: PAGE_SIZES.find((size) => size === Number(params.size)) ?? defaultPageSize,
  };
}

export interface Filtering extends UrlState {
  record: Declaration;
  /** What the list, its total and its export share. */
  filters: Record<string, string>;
  /** Filters that cannot be read are not sent; this says why. */
  filterErrors: string[];
}

export interface ListState extends Filtering {
  sorting?: string;
  /** The filters with the fixed ones, and the sort: which rows the list has, on all its pages. */
  matching: Record<string, string | undefined>;
  rows: UseQueryResult<Page<Dto>>;
  summary?: ListSummary;
}

/** A type's filters, as the address has them. */
export function useFilters(record: Declaration): Filtering {
  const state = useUrlState();
  const { params } = state;
  const given = filtersOf(record)
    .filter(({ param }) => params[param])
    .map(({ param, field }) => ({ param, error: readField(field, params[param]).error }));
  const filters = Object.fromEntries(
    given.flatMap(({ param, error }) => (error ? [] : [[param, params[param] ?? '']])),
  );
  return { ...state, record, filters, filterErrors: given.flatMap(({ error }) => error ?? []) };
}

export function useList(record: Declaration, fixedFilters: Record<string, string> = {}): ListState {
  const state = useFilters(record);
  const { params, page, pageSize, filters } = state;
  const sorting = params.sorting;
  const matching = { ...filters, ...fixedFilters, sorting };
  const calls = callsOf(record);
  const rows = useQuery({
    ...query(calls.getAll, {
      ...matching,
      skipCount: (page - 1) * pageSize,
      maxResultCount: pageSize,
    }),
    placeholderData: keepPreviousData,
  });
  const summary = useQuery({
    ...query(calls.getSummary, { ...filters, ...fixedFilters }, { quiet: true }),
    placeholderData: keepPreviousData,
    enabled: Boolean(record.approval ?? record.amount),
  });
  return {
    ...state,
    sorting,
    matching,
    rows,
    summary: summary.data,
  };
}
