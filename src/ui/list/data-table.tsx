import { Box, chakra, Icon, Table } from '@chakra-ui/react';
import {
  columnResizingFeature,
  columnSizingFeature,
  rowSelectionFeature,
  rowSortingFeature,
  tableFeatures,
  useTable,
  type ColumnDef,
  type RowSelectionState,
  type SortingState,
  type Updater,
} from '@tanstack/react-table';
import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import type { Dto } from '@/domain/records/declaration';
import { Check } from '../controls/controls';
import { useRemembered } from '../preferences';
import type { Column } from './columns';

const features = tableFeatures({ rowSortingFeature, rowSelectionFeature, columnSizingFeature, columnResizingFeature });
const SELECT_WIDTH = 48;
const SORT = {
  asc: { icon: ArrowUp, name: 'ascending' },
  desc: { icon: ArrowDown, name: 'descending' },
  none: { icon: ChevronsUpDown, name: undefined },
} as const;

export interface RowsProps {
  columns: Column[];
  items: Dto[];
  /** Names a row for screen readers. */
  nameOf: (item: Dto) => string;
  /** Left out, rows cannot be selected. */
  selection?: { ids: string[]; onChange: (ids: string[]) => void };
}

export interface DataTableProps extends RowsProps {
  /** Under which the widths are remembered. */
  memoryKey: string;
  sorting?: string;
  onSort: (sorting: string) => void;
}

const apply = <Value extends object>(updater: Updater<Value>, old: Value): Value =>
  typeof updater === 'function' ? updater(old) : updater;

export function DataTable({
  columns,
  items,
  nameOf,
  selection,
  memoryKey,
  sorting: sortText,
  onSort,
}: DataTableProps): ReactNode {
  const [columnSizing, onColumnSizingChange] = useRemembered<Record<string, number>>(`widths:${memoryKey}`, {});
  const sorting = useMemo<SortingState>(
    () => (sortText ? [{ id: sortText.split(' ')[0] ?? '', desc: sortText.endsWith(' desc') }] : []),
    [sortText],
  );
  const rowSelection = useMemo<RowSelectionState>(
    () => Object.fromEntries((selection?.ids ?? []).map((id) => [id, true])),
    [selection?.ids],
  );
  const definitions = columns.map(({ id, width, sortable = false }): ColumnDef<typeof features, Dto> => ({
    id,
    accessorFn: (item) => item[id],
    size: width,
    minSize: 70,
    enableSorting: sortable,
  }));
  const table = useTable({
    features,
    columns: definitions,
    data: items,
    getRowId: ({ id }) => String(id),
    state: { sorting, rowSelection, columnSizing },
    manualSorting: true,
    enableMultiSort: false,
    sortDescFirst: false,
    columnResizeMode: 'onChange',
    onColumnSizingChange,
    onSortingChange: (updater) =>
      onSort(
        apply(updater, sorting)
          .map(({ id, desc }) => `${id} ${desc ? 'desc' : 'asc'}`)
          .join(),
      ),
    onRowSelectionChange: (updater) => selection?.onChange(Object.keys(apply(updater, rowSelection))),
  });

  return (
    <Table.ScrollArea tabIndex={0} role="region" aria-label="列表">
      <Table.Root
        interactive
        tableLayout="fixed"
        style={{ minWidth: table.getTotalSize() + (selection ? SELECT_WIDTH : 0) }}
        css={{ '& tr > :first-of-type': { ps: 4 }, '& td, & th': { borderColor: 'border.muted' } }}
      >
        <Table.Header>
          <Table.Row bg="bg.subtle">
            {selection && (
              <Table.ColumnHeader width={`${SELECT_WIDTH}px`} py={0} pe={0}>
                <Check
                  display="flex"
                  name="选择本页全部"
                  checked={table.getIsAllPageRowsSelected() || (table.getIsSomePageRowsSelected() && 'indeterminate')}
                  onChange={(checked) => table.toggleAllPageRowsSelected(checked)}
                />
              </Table.ColumnHeader>
            )}
            {table.getFlatHeaders().map((header, index) => {
              const sort = SORT[header.column.getIsSorted() || 'none'];
              const { label, alignEnd } = columns[index] ?? {};
              return (
                <Table.ColumnHeader
                  key={header.id}
                  position="relative"
                  style={{ width: header.getSize() }}
                  py={2.5}
                  color="fg.muted"
                  textAlign={alignEnd ? 'end' : 'start'}
                  aria-sort={sort.name}
                  truncate
                >
                  {header.column.getCanSort() ? (
                    <chakra.button
                      display="inline-flex"
                      alignItems="center"
                      gap={1}
                      minH={6}
                      cursor="pointer"
                      focusVisibleRing="outside"
                      onClick={header.column.getToggleSortingHandler()}
                    >
                      {label}
                      <Icon as={sort.icon} boxSize={3.5} color={sort.name ? 'brand.fg' : 'fg.subtle'} />
                    </chakra.button>
                  ) : (
                    label
                  )}
                  <Box
                    data-resizes={label}
                    position="absolute"
                    insetY={3}
                    insetEnd={0}
                    width={2}
                    borderEndWidth={1}
                    cursor="col-resize"
                    touchAction="none"
                    userSelect="none"
                    _hover={{ borderColor: 'brand.solid' }}
                    onMouseDown={header.getResizeHandler()}
                    onTouchStart={header.getResizeHandler()}
                  />
                </Table.ColumnHeader>
              );
            })}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {table.getRowModel().rows.map((row) => (
            <Table.Row
              key={row.id}
              bg={row.getIsSelected() ? 'brand.subtle' : undefined}
              _hover={{ bg: row.getIsSelected() ? undefined : 'bg.subtle' }}
            >
              {selection && (
                <Table.Cell py={0} pe={0}>
                  <Check
                    display="flex"
                    name={`选择 ${nameOf(row.original)}`}
                    checked={row.getIsSelected()}
                    onChange={(checked) => row.toggleSelected(checked)}
                  />
                </Table.Cell>
              )}
              {columns.map(({ id, cell, alignEnd }) => {
                const content = cell(row.original);
                return (
                  <Table.Cell
                    key={id}
                    height={12}
                    py={1}
                    truncate
                    textAlign={alignEnd ? 'end' : 'start'}
                    title={typeof content === 'string' ? content : undefined}
                  >
                    {content}
                  </Table.Cell>
                );
              })}
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Table.ScrollArea>
  );
}
