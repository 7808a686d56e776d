import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { paymentRun } from '@/domain/finance/payment-run';
import { runAccount, runCalls } from '@/domain/finance/run-calls';
import { pathsOf } from '@/domain/pages/page';
import { requisition } from '@/domain/payroll/payroll';
import { callsOf } from '@/domain/records/calls';
import { pathTo } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import { DialogButton } from '@/ui/modal';
import { Panel, TextLink } from '@/ui/page';
import { plainScreens } from '@/ui/record/plain-screens';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { DraftedExpenses, PROGRESS } from './drafted';

function NetPay(): ReactNode {
  const { id, progress, expenses } = useShown(requisition).dto;
  const expenseId = expenses?.find(({ auditPhase }) => auditPhase === 'Approved')?.id ?? '';
  const mayRun = useMay(paymentRun)('Create');
  const runId = useQuery({
    ...query(callsOf(expense).get, { id: expenseId }, { quiet: true }),
    enabled: mayRun && expenseId !== '',
  }).data?.paymentRunId;
  const navigate = useNavigate();
  async function create(values: object): Promise<void> {
    const run = await request(runCalls.createForPayroll, { ...values, requisitionId: id }, { quiet: true });
    await navigate(pathTo(pathsOf(paymentRun).detail, run.id));
  }
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog title="发工资" label="生成批次" fields={runAccount} send={create} onClose={close} />
  );
  return (
    mayRun &&
    (runId ?? progress === 'Approved') && (
      <Panel
        title="发放"
        actions={
          runId ? (
            <TextLink to={pathTo(pathsOf(paymentRun).detail, runId)}>查看付款批次</TextLink>
          ) : (
            <DialogButton main dialog={dialog}>
              发工资
            </DialogButton>
          )
        }
      >
        <Text color="fg.muted">
          实发工资通过一个付款批次发到每个人的工资卡。个税和社保随后各有一个批次，缴纳之后登记。
        </Text>
      </Panel>
    )
  );
}

export const { List, Form, Detail } = plainScreens(
  { of: requisition, title: '申请', names: ['month', 'totalMoney', 'remark'] },
  {
    columns: ['caption', PROGRESS, 'totalMoney', 'creatorUserId', 'creationTime'],
    filters: ['month'],
    description: '保存后按项目生成支出草稿，当月的工资和分摊随即锁定。',
  },
  <>
    <DraftedExpenses of={requisition} />
    <NetPay />
  </>,
);
