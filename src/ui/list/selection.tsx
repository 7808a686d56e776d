import { Button, Spacer, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useMemo, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { auditCallsOf } from '@/domain/approval/calls';
import { callsOf } from '@/domain/records/calls';
import { takesBatches, titleOf, type Declaration, type Dto } from '@/domain/records/declaration';
import { SubmitBatch } from '../approval/submit-batch';
import { ActionBar, QuietButton } from '../page';
import { useMay } from '../viewer';
import { BulkDialog } from './bulk-dialog';
import type { ListState } from './use-list';

const MOST = 1000;

export const nameOf = (record: Declaration, item: Dto): string =>
  [item.code, titleOf(record, item)].filter(Boolean).join(' ');

export interface Selection {
  ids: string[];
  /** By id, so that rows on other pages stay selected and keep their names. */
  names: Record<string, string>;
  onChange: (ids: string[], items?: Dto[]) => void;
  remove: (ids: string[]) => void;
}

/** It empties when the filter changes, so that nothing out of sight is acted on by mistake. */
export function useSelection({ record, rows, filters }: ListState): Selection {
  const filterKey = JSON.stringify(filters);
  const [state, setState] = useState<{ filterKey: string; names: Record<string, string> }>({ filterKey, names: {} });
  if (state.filterKey !== filterKey) setState({ filterKey, names: {} });
  const { names } = state;
  return {
    names,
    ids: useMemo(() => Object.keys(names), [names]),
    onChange(ids, items = rows.data?.items ?? []) {
      const known = { ...names, ...Object.fromEntries(items.map((item) => [item.id, nameOf(record, item)])) };
      setState({ filterKey, names: Object.fromEntries(ids.map((id) => [id, known[id] ?? ''])) });
    },
    remove: (ids) =>
      setState((old) => ({
        ...old,
        names: Object.fromEntries(Object.entries(old.names).filter(([id]) => !ids.includes(id))),
      })),
  };
}

export function SelectionBar({
  list,
  selection,
  children,
}: {
  list: ListState;
  selection: Selection;
  children?: ReactNode;
}): ReactNode {
  const { record, filters, sorting } = list;
  const may = useMay(record);
  const [action, setAction] = useState<'submit' | 'batch' | 'delete'>();
  const maySubmit = may('Create') || may('Edit');
  // More rows than can be ticked go by the filter that found them.
  const isWholeList = selection.ids.length === MOST && (list.rows.data?.totalCount ?? 0) > MOST;
  const total = list.rows.data?.totalCount ?? 0;
  const selectAll = useMutation({
    mutationFn: () => request(callsOf(record).getAll, { ...filters, sorting, maxResultCount: MOST }),
    onSuccess: ({ items }) =>
      selection.onChange(
        items.map(({ id }) => String(id)),
        items,
      ),
  });
  const dialog = { targets: selection.names, onDone: selection.remove, onClose: () => setAction(undefined) };
  return (
    <>
      {selection.ids.length > 0 && (
        <ActionBar>
          <Text>已选 {selection.ids.length} 条</Text>
          {selection.ids.length < Math.min(total, MOST) && (
            <Button variant="ghost" px={2} loading={selectAll.isPending} onClick={() => selectAll.mutate()}>
              {total > MOST ? `选择前 ${MOST} 条` : `选择全部 ${total} 条`}
            </Button>
          )}
          <Button variant="ghost" colorPalette="gray" px={2} onClick={() => selection.onChange([])}>
            取消选择
          </Button>
          <Spacer />
          {children}
          {may('Delete') && (
            <QuietButton color="fg.error" onClick={() => setAction('delete')}>
              批量删除
            </QuietButton>
          )}
          {maySubmit && takesBatches(record) && selection.ids.length > 1 && (
            <QuietButton onClick={() => setAction('batch')}>
              {isWholeList ? '全部草稿合为一次审批' : '合为一次审批'}
            </QuietButton>
          )}
          {maySubmit && <Button onClick={() => setAction('submit')}>批量提交</Button>}
        </ActionBar>
      )}
      {action === 'batch' && (
        <SubmitBatch
          record={record}
          which={isWholeList ? { filter: filters } : { ids: selection.ids }}
          onDone={() => selection.onChange([])}
          onClose={dialog.onClose}
        />
      )}
      {action === 'submit' && (
        <BulkDialog {...dialog} verb="提交" send={(ids) => request(auditCallsOf(record).bulkStartAudit, { ids })}>
          <Text>每条记录各自按流程送审。不能提交的会列出原因，不影响其余的。</Text>
        </BulkDialog>
      )}
      {action === 'delete' && (
        <BulkDialog {...dialog} verb="删除" danger send={(ids) => request(callsOf(record).bulkDelete, { ids })}>
          <Text>只有草稿和被拒绝的记录会被删除，删除后不能恢复。</Text>
        </BulkDialog>
      )}
    </>
  );
}
