import { Button, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { donation } from '@/domain/finance/donation';
import { receiptBatchStatuses } from '@/domain/finance/enums';
import { receiptBatch } from '@/domain/finance/receipt-batch';
import { groupingFields, queueFields, receiptCalls } from '@/domain/finance/receipt-calls';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { useLooseFields } from '@/ui/form/loose-fields';
import { ListPage } from '@/ui/list/list-page';
import { statusColumn } from '@/ui/list/status-column';
import { DialogButton } from '@/ui/modal';
import { ActionBar, Page, Panel, TextLink } from '@/ui/page';
import { RefusalNotice } from '@/ui/states';
import { useMay } from '@/ui/viewer';

export const BATCH_STATUS = statusColumn(receiptBatchStatuses, {
  Listed: 'blue',
  PartlyIssued: 'orange',
  Issued: 'green',
});

export const List = (): ReactNode => (
  <ListPage
    record={receiptBatch}
    description="票据在财政票据系统里开具：从这里导出清单，开好后把号码导回来，再发给捐赠人。"
    columns={['caption', BATCH_STATUS, 'receiptCount', 'waitingCount', 'totalMoney', 'code']}
    moreColumns={['creatorUserId', 'creationTime']}
    filters={['status', 'isOpen']}
  />
);

function useCreating(): (input: object) => Promise<void> {
  const navigate = useNavigate();
  return async (input) => {
    const { id } = await request(receiptCalls.create, input, { quiet: true, timeout: 0 });
    await navigate(pathTo(pathsOf(receiptBatch).detail, id));
  };
}

export function Form(): ReactNode {
  const { values, inputs, isReady } = useLooseFields(queueFields, null);
  const { mutate, isPending, error } = useMutation({ mutationFn: useCreating() });
  const filter = { awaitsReceipt: true, wantsReceipt: true };
  const asked = useQuery(query(callsOf(donation).getAll, { ...filter, maxResultCount: 1 })).data?.totalCount;
  return (
    <Page narrow description="每笔捐赠只会进入一个批次。一批最多 5,000 张，其余的留在队列里。">
      <Panel>
        <Stack gap={4}>
          <Text minH="1lh">
            {asked !== undefined && (
              <>
                现在有{' '}
                <TextLink to={`${pathsOf(donation).list}?awaitsReceipt=true&wantsReceipt=true`}>{asked} 笔</TextLink>{' '}
                捐赠索要了票据，还没有开。
              </>
            )}
          </Text>
          {inputs}
          <RefusalNotice error={error} />
        </Stack>
      </Panel>
      <ActionBar>
        <Button loading={isPending} onClick={() => isReady() && mutate(values)}>
          生成批次
        </Button>
      </ActionBar>
    </Page>
  );
}

/** For the gifts that are selected in their list. */
export function BatchButton({ donationIds }: { donationIds: string[] }): ReactNode {
  const create = useCreating();
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title={`为 ${donationIds.length} 笔捐赠开票`}
      label="生成批次"
      fields={groupingFields}
      send={(values) => create({ ...values, donationIds })}
      onClose={close}
    />
  );
  return useMay(receiptBatch)('Create') && <DialogButton dialog={dialog}>批量开票</DialogButton>;
}
