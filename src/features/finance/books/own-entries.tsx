import { Heading } from '@chakra-ui/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { ledger, ledgerCalls, type EntryQuery } from '@/domain/finance/ledger';
import { useLocalState } from '@/ui/list/use-local-state';
import { useMay } from '@/ui/viewer';
import { EntryTable } from './ledger';
import { ON_POSTING } from './on-posting';

/** The entries that make up the balance of an account or a fund. */
export function OwnEntries({ of: which }: { of: EntryQuery }): ReactNode {
  const state = useLocalState();
  const mayRead = useMay(ledger)('List');
  const paging = { skipCount: (state.page - 1) * state.pageSize, maxResultCount: state.pageSize };
  const entries = useQuery({
    ...query(ledgerCalls.getAll, { ...which, ...paging }, ON_POSTING),
    placeholderData: keepPreviousData,
    enabled: mayRead,
  });
  return (
    mayRead && (
      <>
        <Heading as="h2" size="md" mt={2}>
          明细账
        </Heading>
        <EntryTable page={entries} state={state} />
      </>
    )
  );
}
