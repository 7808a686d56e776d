import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';

interface StatusColumn<State extends string> {
  id: 'status';
  label: string;
  width: number;
  cell: (item: { status: State }) => ReactNode;
}

/** The column of a lifecycle's state. A state with no colour is grey. */
export const statusColumn = <State extends string>(
  labels: Record<State, string>,
  colours: Partial<Record<NoInfer<State>, string>>,
): StatusColumn<State> => ({
  id: 'status',
  label: '状态',
  width: 120,
  cell: ({ status }) => <Badge colorPalette={colours[status] ?? 'gray'}>{labels[status]}</Badge>,
});
