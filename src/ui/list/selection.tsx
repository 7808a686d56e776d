import { Button, Spacer, Text } from '@chakra-ui/react';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { callsOf } from '@/domain/records/calls';
import { nameOf } from '@/domain/records/declaration';
import { ActionBar } from '../page';
import { SelectAll } from './select-all';
import type { ListState } from './use-list';

/** A record as it was when it was ticked. */
type Ticked = Record<string, { name: string; version: number }>;

export interface Selection {
  ids: string[];
  /** By id, so that rows on other pages stay selected and keep their names. */
  names: Record<string, string>;
  /** For a bulk call, which refuses a record that has changed since it was ticked. */
  versionsOf: (ids: string[]) => number[];
  /** How many rows the filter matches. */
  total: number;
  onChange: (ids: string[]) => void;
  remove: (ids: string[]) => void;
  /** Takes the rows that match now. What arrives later is not selected. */
  selectAll: () => Promise<void>;
}

/** It empties when the filter changes, so that nothing out of sight is acted on by mistake. */
export function useSelection({ record, rows, filters, matching }: ListState): Selection {
  const filterKey = JSON.stringify(filters);
  const [state, setState] = useState<{ filterKey: string; ticked: Ticked }>({ filterKey, ticked: {} });
  if (state.filterKey !== filterKey) setState({ filterKey, ticked: {} });
  const { ticked } = state;
  const tick = (entries: [string, Ticked[string]][]): void =>
    setState({ filterKey, ticked: Object.fromEntries(entries) });
  return {
    ...useMemo(
      () => ({
        ids: Object.keys(ticked),
        names: Object.fromEntries(Object.entries(ticked).map(([id, { name }]) => [id, name])),
      }),
      [ticked],
    ),
    versionsOf: (ids) => ids.map((id) => ticked[id]?.version ?? 0),
    // Rows of the previous filter stay in view while the next load, and their count says nothing of this one.
    total: rows.isPlaceholderData ? 0 : (rows.data?.totalCount ?? 0),
    onChange: (ids) =>
      tick(
        ids.flatMap((id) => {
          const row = ticked[id] ? undefined : rows.data?.items.find((item) => String(item.id) === id);
          const seen = row ? { name: nameOf(record, row), version: row.version } : ticked[id];
          return seen ? [[id, seen]] : [];
        }),
      ),
    remove: (ids) =>
      setState((old) => ({
        ...old,
        ticked: Object.fromEntries(Object.entries(old.ticked).filter(([id]) => !ids.includes(id))),
      })),
    async selectAll() {
      const { items } = await request(callsOf(record).getSelection, matching);
      tick(items.map(({ id, ...seen }) => [String(id), seen]));
    },
  };
}

interface SelectionBarProps {
  selection: Selection;
  /** What its records are counted in. */
  unit?: string;
  /** The limit of an action that takes them all in one call. */
  most?: number;
  /** The buttons. A dialog that must outlast the selection stands outside the bar. */
  children: ReactNode;
}

export function SelectionBar({ selection, unit = '条', most, children }: SelectionBarProps): ReactNode {
  const { ids, total, selectAll, onChange } = selection;
  if (ids.length === 0) return null;
  return (
    <ActionBar>
      <Text>
        已选 {ids.length} {unit}
      </Text>
      {ids.length < total && <SelectAll total={total} unit={unit} most={most} select={selectAll} />}
      <Button variant="ghost" colorPalette="gray" px={2} onClick={() => onChange([])}>
        取消选择
      </Button>
      <Spacer />
      {children}
    </ActionBar>
  );
}
