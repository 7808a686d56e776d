import { Box, Flex, Table, Text } from '@chakra-ui/react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Loaded } from '../states';

export interface PlainColumn<Item> {
  label: string;
  cell: (item: Item) => ReactNode;
  alignEnd?: boolean;
  /** What it adds up to. If any column has one, a row of totals ends the table. */
  total?: ReactNode;
}

interface PlainTableProps<Item> {
  label: string;
  columns: PlainColumn<Item>[];
  items: Item[];
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
}

function Card({ title, facts }: { title: ReactNode; facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <Box as="li" py={2.5} borderTopWidth={1} borderColor="border.muted">
      <Text fontWeight="medium">{title}</Text>
      <Flex wrap="wrap" columnGap={4}>
        {facts
          .filter(([, value]) => value !== '' && value !== null)
          .map(([label, value]) => (
            <Flex key={label} gap={1.5} align="center">
              <Text color="fg.muted" flexShrink={0}>
                {label}
              </Text>
              {value}
            </Flex>
          ))}
      </Flex>
    </Box>
  );
}

/** Rows that need no sorting or selection: line items and reports. In a narrow place they become cards. */
export function PlainTable<Item extends { id: unknown }>(props: PlainTableProps<Item>): ReactNode {
  const { label, columns, items, empty } = props;
  if (empty && items.length === 0) return typeof empty === 'string' ? <Text color="fg.muted">{empty}</Text> : empty;
  const [head, ...rest] = columns;
  const totalled = rest.filter(({ total }) => total !== undefined);
  const WIDE = `@container (min-width: ${columns.length * 100}px)`;
  return (
    <Box containerType="inline-size" overflowWrap="anywhere">
      <Table.Root
        size="sm"
        aria-label={label}
        display="none"
        css={{ [WIDE]: { display: 'table' }, '& td, & th': { borderColor: 'border.muted', py: 2.5 } }}
      >
        <Table.Header>
          <Table.Row bg="bg.subtle">
            {columns.map((column) => (
              <Table.ColumnHeader key={column.label} color="fg.muted" textAlign={column.alignEnd ? 'end' : 'start'}>
                {column.label}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {items.map((item) => (
            <Table.Row key={String(item.id)}>
              {columns.map((column) => (
                <Table.Cell key={column.label} textAlign={column.alignEnd ? 'end' : 'start'}>
                  {column.cell(item)}
                </Table.Cell>
              ))}
            </Table.Row>
          ))}
        </Table.Body>
        {totalled.length > 0 && (
          <Table.Footer>
            <Table.Row bg="bg.subtle" fontWeight="semibold">
              {columns.map((column) => (
                <Table.Cell key={column.label} textAlign={column.alignEnd ? 'end' : 'start'}>
                  {column === head ? '合计' : column.total}
                </Table.Cell>
              ))}
            </Table.Row>
          </Table.Footer>
        )}
      </Table.Root>
      <Box as="ul" aria-label={label} css={{ [WIDE]: { display: 'none' } }}>
        {items.map((item) => (
          <Card
            key={String(item.id)}
            title={head?.cell(item)}
            facts={rest.map((column) => [column.label, column.cell(item)])}
          />
        ))}
        {totalled.length > 0 && <Card title="合计" facts={totalled.map((column) => [column.label, column.total])} />}
      </Box>
    </Box>
  );
}

type LoadedTableProps<Item> = Omit<PlainTableProps<Item>, 'items'> & { query: UseQueryResult<{ items: Item[] }> };

export function LoadedTable<Item extends { id: unknown }>({ query, ...table }: LoadedTableProps<Item>): ReactNode {
  return <Loaded query={query}>{({ items }) => <PlainTable {...table} items={items} />}</Loaded>;
}
