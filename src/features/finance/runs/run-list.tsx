import { Button, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { runStatuses } from '@/domain/finance/enums';
import { expense, expenseCalls } from '@/domain/finance/expense';
import { paymentRun } from '@/domain/finance/payment-run';
import { runAccount, runCalls, stipendFields } from '@/domain/finance/run-calls';
import { pathsOf } from '@/domain/pages/page';
import { f } from '@/domain/records/fields';
import { formatYuan } from '@/domain/values/money';
import { pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { useLooseFields } from '@/ui/form/loose-fields';
import { ListPage } from '@/ui/list/list-page';
import { statusColumn } from '@/ui/list/status-column';
import { DialogButton } from '@/ui/modal';
import { ActionBar, Page, Panel, TextLink } from '@/ui/page';
import { RefusalNotice } from '@/ui/states';
import { useMay } from '@/ui/viewer';

export const RUN_STATUS = statusColumn(runStatuses, { Sent: 'blue', PartlyPaid: 'orange', Done: 'green' });
export const PATIENT = { quiet: true, timeout: 0 };

export const List = (): ReactNode => (
  <ListPage
    record={paymentRun}
    description="一个批次是交给银行的一个文件。没有付成的更正账户后重付，金额不用再审批。合计的是已付。"
    columns={['caption', RUN_STATUS, 'totalMoney', 'paidMoney', 'paymentCount', 'failedCount', 'kind', 'code']}
    moreColumns={['accountId', 'projectId', 'creatorUserId', 'creationTime']}
    filters={['status', 'kind', 'isToDo', 'hasFailures', 'projectId']}
  />
);

export function Form(): ReactNode {
  const navigate = useNavigate();
  const { values, inputs, isReady } = useLooseFields(stipendFields, null);
  const projectId = typeof values.projectId === 'string' ? values.projectId : '';
  const budget =
    useQuery({ ...query(expenseCalls.getBudget, { projectId }), enabled: projectId !== '' }).data?.items ?? [];
  const choices = Object.fromEntries(
    budget.map(({ id, itemName, availableMoney }) => [id, `${itemName}（可用 ${formatYuan(availableMoney ?? 0)}）`]),
  );
  const line = useLooseFields({ budgetItemId: f.choice('预算项', choices, { required: true }) }, null);
  const hasChoice = budget.length > 1;
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const { id } = await request(runCalls.createForPeople, { ...values, ...(hasChoice && line.values) }, PATIENT);
      const [drafted] = (await request(runCalls.getExpenses, { id })).items;
      await navigate(pathTo(pathsOf(expense).detail, drafted?.id ?? ''), { state: { submit: true } });
    },
  });
  return (
    <Page narrow>
      <Panel title="发给项目的受益人">
        <Stack gap={4}>
          <Text color="fg.muted">
            名单是项目里现在的全部受益人，账号取自他们的档案。整份名单作为一笔支出审批一次，付成之后每人自动有一条服务记录。
          </Text>
          {inputs}
          {hasChoice && line.inputs}
          <RefusalNotice error={error} />
        </Stack>
      </Panel>
      <Panel title="其他批次">
        <Text>
          已通过的支出，在
          <TextLink to={`${pathsOf(expense).list}?auditPhase=Approved&isPaid=false`}>待付款的支出</TextLink>
          里勾选后点“批量付款”。工资在它的工资申请上点“发工资”。
        </Text>
      </Panel>
      <ActionBar>
        <Button loading={isPending} onClick={() => isReady() && (!hasChoice || line.isReady()) && mutate()}>
          生成并提交审批
        </Button>
      </ActionBar>
    </Page>
  );
}

/** For the expenses that are selected in their list. */
export function RunButton({ expenseIds }: { expenseIds: string[] }): ReactNode {
  const navigate = useNavigate();
  async function create(values: object): Promise<void> {
    const { id } = await request(runCalls.create, { ...values, expenseIds }, PATIENT);
    await navigate(pathTo(pathsOf(paymentRun).detail, id));
  }
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title={`批量支付 ${expenseIds.length} 笔支出`}
      label="生成批次"
      note="之后下载银行文件，到网银上传。"
      fields={runAccount}
      send={create}
      onClose={close}
    />
  );
  return useMay(paymentRun)('Create') && <DialogButton dialog={dialog}>批量付款</DialogButton>;
}
