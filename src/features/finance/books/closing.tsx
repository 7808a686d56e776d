import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { closingFields, ledger, ledgerCalls } from '@/domain/finance/ledger';
import { addDays, chinaTime, monthLabel, readMonth } from '@/domain/values/dates';
import { CLOSING_SHEET_PATH } from '@/features/finance/paths';
import { pathTo } from '@/ui/feature';
import { useLooseFields } from '@/ui/form/loose-fields';
import { PlainTable } from '@/ui/list/plain-table';
import { Confirm } from '@/ui/modal';
import { LinkButton, QuietButton } from '@/ui/page';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';
import { ON_POSTING } from './on-posting';
import { Unfinished } from './unfinished';

const useClosings = () => useQuery(query(ledgerCalls.getClosings, {}, ON_POSTING)).data?.items ?? [];

function ClosingDialog({ onClose }: { onClose: () => void }): ReactNode {
  const closings = useClosings();
  type Closing = (typeof closings)[number];
  const isReopening = (row: Closing): boolean => (row.month ?? '') < (closings[closings.indexOf(row) + 1]?.month ?? '');
  const stands = (row: Closing): boolean =>
    closings.slice(0, closings.indexOf(row)).every(({ month }) => (month ?? '') >= (row.month ?? ''));
  const lastMonth = addDays(`${useToday().slice(0, 7)}-01`, -1).slice(0, 7);
  const fields = { ...closingFields, month: { ...closingFields.month, required: false } };
  const { values, inputs, isReady, blame } = useLooseFields(fields, { month: lastMonth });
  const action = (): Promise<unknown> => request(ledgerCalls.close, values, { quiet: true, timeout: 0 }).catch(blame);
  return (
    <Confirm title="结账" label="确定" size="lg" isReady={isReady} action={action} onClose={onClose}>
      <Text color="fg.muted">
        结账后，这些月份不能再记账，更正一律记在当天。填更早的月份或留空就是反结账，需要写明原因。
      </Text>
      {inputs}
      <Unfinished month={readMonth(String(values.month)).value} />
      {closings.length > 0 && (
        <PlainTable
          label="结账记录"
          items={closings.slice(0, 12)}
          columns={[
            {
              label: '结账至',
              cell: (row) =>
                row.month ? `${isReopening(row) ? '反结账至' : ''}${monthLabel(row.month)}` : '全部反结账',
            },
            { label: '经手', cell: ({ userName, time }) => `${userName} ${chinaTime(time).slice(0, 16)}` },
            { label: '原因', cell: ({ reason }) => reason },
            {
              label: '结账单',
              cell: (row) =>
                row.checkpointNo &&
                stands(row) && (
                  <LinkButton quiet size="xs" to={pathTo(CLOSING_SHEET_PATH, row.id)}>
                    打印
                  </LinkButton>
                ),
            },
          ]}
        />
      )}
    </Confirm>
  );
}

export function ClosingButton(): ReactNode {
  const month = useClosings()[0]?.month;
  const may = useMay(ledger);
  // In the address, so that the desk can open it.
  const [params, setParams] = useSearchParams();
  const mayChange = may('CloseBooks') || may('ReopenBooks');
  const show = (isOpen: boolean): void =>
    setParams(
      [
        ...[...params].filter(([name]) => name !== 'closing'),
        ...(isOpen ? [['closing', '1'] as [string, string]] : []),
      ],
      { replace: true },
    );
  return (
    <>
      <QuietButton disabled={!mayChange} onClick={() => show(true)}>
        <Lock /> {month ? `已结账至${monthLabel(month)}` : '结账'}
      </QuietButton>
      {mayChange && params.has('closing') && <ClosingDialog onClose={() => show(false)} />}
    </>
  );
}
