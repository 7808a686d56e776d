import { Box, Flex, Table, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export interface PlainColumn<Item> {
  label: string;
  cell: (item: Item) => ReactNode;
  alignEnd?: boolean;
}

interface PlainTableProps<Item> {
  label: string;
  columns: PlainColumn<Item>[];
  items: Item[];
}

/** Rows that need no sorting or selection: line items and reports. In a narrow place they become cards. */
export function PlainTable<Item extends { id: unknown }>({ label, columns, items }: PlainTableProps<Item>): ReactNode {
  const [head, ...rest] = columns;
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
      </Table.Root>
      <Box as="ul" aria-label={label} css={{ [WIDE]: { display: 'none' } }}>
        {items.map((item) => (
          <Box as="li" key={String(item.id)} py={2.5} borderTopWidth={1} borderColor="border.muted">
            <Text fontWeight="medium">{head?.cell(item)}</Text>
            <Flex wrap="wrap" columnGap={4}>
              {rest
                .filter(({ cell }) => cell(item) !== '' && cell(item) !== null)
                .map((column) => (
                  <Flex key={column.label} gap={1.5} align="center">
                    <Text color="fg.muted">{column.label}</Text>
                    {column.cell(item)}
                  </Flex>
                ))}
            </Flex>
          </Box>
        ))}
      </Box>
    </Box>
  );
}
