import { Box, Flex, Text } from '@chakra-ui/react';
import { lazy, Suspense, type ReactNode } from 'react';
import { loadChunk } from '@/api/chunks';
import { Check } from '../controls/controls';
import { useIsMobile } from '../preferences';
import { Loading } from '../states';
import type { DataTableProps, RowsProps } from './data-table';

const DataTable = lazy(async () => ({ default: (await loadChunk(() => import('./data-table'))).DataTable }));

/** The same rows for a phone: the first column heads a card, and the others follow with their labels. */
function Cards({ columns: [head, ...rest], items, nameOf, selection }: RowsProps): ReactNode {
  return (
    <Box as="ul" aria-label="列表">
      {items.map((item) => {
        const id = String(item.id);
        const select = (checked: boolean): void =>
          selection?.onChange(checked ? [...selection.ids, id] : selection.ids.filter((other) => other !== id));
        return (
          <Flex as="li" key={id} gap={1} align="start" px={4} py={3} borderBottomWidth={1} borderColor="border.muted">
            {selection && (
              <Check name={`选择 ${nameOf(item)}`} checked={selection.ids.includes(id)} onChange={select} />
            )}
            <Box flex={1} minW={0}>
              <Text fontSize="md" overflowWrap="anywhere" mb={1}>
                {head?.cell(item)}
              </Text>
              <Flex wrap="wrap" columnGap={4} rowGap={1}>
                {rest.map(({ id: columnId, label, cell }) => {
                  const content = cell(item);
                  return content ? (
                    <Flex key={columnId} gap={1.5} align="center" maxW="full">
                      <Text color="fg.muted" flexShrink={0}>
                        {label}
                      </Text>
                      <Box truncate>{content}</Box>
                    </Flex>
                  ) : null;
                })}
              </Flex>
            </Box>
          </Flex>
        );
      })}
    </Box>
  );
}

/** A table on a desktop, and cards on a phone, which never loads the table's code. */
export function Rows(props: DataTableProps): ReactNode {
  if (useIsMobile()) return <Cards {...props} />;
  return (
    <Suspense fallback={<Loading />}>
      <DataTable {...props} />
    </Suspense>
  );
}
