import { useState } from 'react';
import type { UrlState } from './use-list';

/** The filters and page of a list that shares its screen, and so cannot have the address to itself. */
export function useLocalState(defaultPageSize = 20): UrlState {
  const [params, setParams] = useState<Record<string, string>>({});
  return {
    params,
    set: (changes) => setParams((old) => ({ ...old, page: '', ...changes })),
    reset: () => setParams({}),
    page: Number(params.page) || 1,
    pageSize: Number(params.size) || defaultPageSize,
  };
}
