import { Button, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { auditCallsOf } from '@/domain/approval/calls';
import { callsOf } from '@/domain/records/calls';
import { takesBatches, type Declaration } from '@/domain/records/declaration';
import { SubmitBatch } from '../approval/submit-batch';
import { QuietButton } from '../page';
import { readId } from '../use-record';
import { useMay } from '../viewer';
import { BulkDialog } from './bulk-dialog';
import { SelectionBar, type Selection } from './selection';

interface StockActionsProps {
  record: Declaration;
  selection: Selection;
  /** More buttons, before the stock ones. */
  children?: ReactNode;
}

/** What every list can do with a selection: delete, and for an approvable type, submit. */
export function StockActions({ record, selection, children }: StockActionsProps): ReactNode {
  const may = useMay(record);
  const [action, setAction] = useState<'submit' | 'batch' | 'delete'>();
  const maySubmit = record.approval && (may('Create') || may('Edit'));
  const asTicked = (ids: string[]) => ({
    ids: ids.map((id) => readId(record, id)),
    versions: selection.versionsOf(ids),
  });
  const dialog = { targets: selection.names, onDone: selection.remove, onClose: () => setAction(undefined) };
  return (
    <>
      <SelectionBar selection={selection}>
        {children}
        {may('Delete') && (
          <QuietButton color="fg.error" onClick={() => setAction('delete')}>
            批量删除
          </QuietButton>
        )}
        {maySubmit && takesBatches(record) && selection.ids.length > 1 && (
          <QuietButton onClick={() => setAction('batch')}>合为一次审批</QuietButton>
        )}
        {maySubmit && <Button onClick={() => setAction('submit')}>批量提交</Button>}
      </SelectionBar>
      {action === 'batch' && (
        <SubmitBatch
          record={record}
          which={asTicked(selection.ids)}
          onDone={() => selection.onChange([])}
          onClose={dialog.onClose}
        />
      )}
      {action === 'submit' && (
        <BulkDialog {...dialog} verb="提交" send={(ids) => request(auditCallsOf(record).bulkStartAudit, asTicked(ids))}>
          <Text>
            每条记录各自按流程送审。
            {record.approval?.carriesFrom && `能沿用${record.approval.carriesFrom}审批的直接通过。`}
            不能提交的会列出原因，不影响其余的。
          </Text>
        </BulkDialog>
      )}
      {action === 'delete' && (
        <BulkDialog {...dialog} verb="删除" danger send={(ids) => request(callsOf(record).bulkDelete, asTicked(ids))}>
          <Text>{record.approval ? '只有草稿和被拒绝的记录会被删除' : '不能删除的会列出原因'}，删除后不能恢复。</Text>
        </BulkDialog>
      )}
    </>
  );
}
