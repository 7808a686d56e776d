import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { reconciliationCalls, type OpenItem } from '@/domain/finance/reconciliation';
import { formatYuan } from '@/domain/values/money';
import { BulkDialog } from '@/ui/list/bulk-dialog';

interface ConfirmSuggestionsProps {
  accountId: string;
  /** Each with the record that was suggested when it was selected. */
  lines: OpenItem[];
  onDone: (lineIds: string[]) => void;
  onClose: () => void;
}

const describe = ({ date, counterparty, money, suggestion }: OpenItem): string =>
  `${date} ${counterparty ?? ''} ${formatYuan(money)} → ${suggestion?.code ?? ''} ${suggestion?.counterparty ?? ''}`;

/** 就是这笔, for many lines. */
export function ConfirmSuggestions({ accountId, lines, ...dialog }: ConfirmSuggestionsProps): ReactNode {
  const suggested = new Map(lines.map(({ id, suggestion }) => [id, suggestion?.id ?? '']));
  const send = (ids: string[]) =>
    request(reconciliationCalls.matchEach, {
      accountId,
      pairs: ids.map((lineId) => ({ lineId, recordId: suggested.get(lineId) ?? '' })),
    });
  const targets = Object.fromEntries(lines.map((line) => [line.id, describe(line)]));
  return (
    <BulkDialog {...dialog} verb="匹配" targets={targets} send={send}>
      <Text>每笔流水与提示的那条记录匹配，名称不同的不在其中。请先把下面 {lines.length} 笔看一遍：</Text>
      <Text maxH="40vh" overflowY="auto" tabIndex={0} whiteSpace="pre-line" lineHeight="tall" color="fg.muted">
        {Object.values(targets).join('\n')}
      </Text>
    </BulkDialog>
  );
}
