import { Box } from '@chakra-ui/react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '@/domain/wire/params';
import { Loaded } from '../states';
import { Pager } from './pager';
import { PlainTable, type PlainColumn } from './plain-table';
import { useLocalState } from './use-local-state';

type Pages = ReturnType<typeof useLocalState>;

/** A table's own page, kept out of the address, and the input that asks for it. */
export function usePages(size?: number): [Pages, { skipCount: number; maxResultCount: number }] {
  const state = useLocalState(size);
  return [state, { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize }];
}

interface PagedTableProps<Item> {
  label: string;
  columns: PlainColumn<Item>[];
  query: UseQueryResult<Page<Item>>;
  pages: Pages;
  empty?: ReactNode;
}

/** The rows that belong to one record, at the foot of a panel. */
export function PagedTable<Item extends { id: unknown }>({ query, pages, ...table }: PagedTableProps<Item>): ReactNode {
  return (
    <Loaded query={query}>
      {({ items, totalCount }) => (
        <>
          <PlainTable {...table} items={items} />
          <Box mx={-4} mb={-3}>
            <Pager state={pages} total={totalCount} />
          </Box>
        </>
      )}
    </Loaded>
  );
}
