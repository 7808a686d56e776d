import { Flex, Text } from '@chakra-ui/react';
import { use, type ReactNode } from 'react';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import { settlement } from '@/domain/finance/grants';
import { refund } from '@/domain/finance/refund';
import type { Workspace } from '@/domain/projects/calls';
import { twinCalls } from '@/domain/projects/stage-calls';
import { budgetCategories } from '@/domain/projects/enums';
import { project as projectRecord, type BudgetItem } from '@/domain/projects/project';
import type { Declaration } from '@/domain/records/declaration';
import { f } from '@/domain/records/fields';
import { formatYuan, sumOfYuan } from '@/domain/values/money';
import { isLive } from '@/machines/project/stage';
import { RecordViews } from '@/ui/feature';
import { CommandDialog } from '@/ui/form/command-dialog';
import type { FormValues } from '@/ui/inputs/form-values';
import { PlainTable, type PlainColumn } from '@/ui/list/plain-table';
import { DialogButton } from '@/ui/modal';
import { LinkButton } from '@/ui/page';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';

const amount = (
  items: BudgetItem[],
  label: string,
  name: keyof BudgetItem & `${string}oney`,
): PlainColumn<BudgetItem> => ({
  label,
  alignEnd: true,
  cell: (item) => <Money yuan={item[name] ?? 0} />,
  total: <Money yuan={sumOfYuan(items.map((item) => item[name] ?? 0))} />,
});

const columnsOf = (items: BudgetItem[], isRunning: boolean): PlainColumn<BudgetItem>[] => [
  { label: '预算项', cell: ({ itemName }) => itemName },
  { label: '类别', cell: ({ expenseCategory }) => budgetCategories[expenseCategory] },
  {
    label: '说明',
    cell: ({ quantity, unit, unitPrice, remark }) =>
      [quantity && unitPrice && `${quantity}${unit ?? ''} × ${formatYuan(unitPrice)}`, remark]
        .filter(Boolean)
        .join('，'),
  },
  amount(items, '预算', 'money'),
  amount(items, '已付', 'paidMoney'),
  ...(isRunning ? [amount(items, '占用', 'committedMoney')] : []),
  amount(items, isRunning ? '可用' : '已释放', 'availableMoney'),
];

function CreateLink({
  record,
  projectId,
  children,
}: {
  record: Declaration;
  projectId: string;
  children: string;
}): ReactNode {
  const to = use(RecordViews).find((view) => view.record === record)?.paths.create;
  return (
    useMay(record)('Create') && (
      <LinkButton quiet size="xs" to={`${to}?projectId=${projectId}`}>
        {children}
      </LinkButton>
    )
  );
}

export function Budget({ project, budget, money }: Workspace): ReactNode {
  const mayMove = useMay(projectRecord)('UpdateBudgetItems') && isLive(project) && budget.length > 1;
  const amounts = Object.fromEntries(
    budget.map(({ id, itemName }) => [id, f.money(itemName, { required: true, positive: true })]),
  );

  async function move(values: FormValues): Promise<void> {
    const items = budget.map(({ id }) => ({ id, money: String(values[id]) }));
    await request(
      twinCalls[project.projectType].updateBudget,
      { projectId: project.id, reason: String(values.reason), items },
      { quiet: true },
    );
    await refreshService(projectRecord.service);
  }

  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title="调剂预算"
      note={`合计须仍为 ${formatYuan(project.totalMoney)}。要改变总额或增减预算项，请提交变更申请。`}
      fields={{ ...amounts, reason: f.longText('原因', { required: true, maxLength: 2000 }) }}
      start={Object.fromEntries(budget.map((item) => [item.id, item.money]))}
      send={move}
      onClose={close}
    />
  );
  return (
    <>
      <PlainTable label="预算" columns={columnsOf(budget, isLive(project))} items={budget} />
      {(money.settled !== 0 || money.unsettled !== 0) && (
        <Text mt={4}>
          拨款中已结算 <Money yuan={money.settled} />
          ，未结算 <Money yuan={money.unsettled} />
        </Text>
      )}
      {project.cutoverDate && money.unsettled > 0 && (
        <Flex gap={2} mt={2} wrap="wrap">
          <CreateLink record={settlement} projectId={project.id}>
            结算启用前的拨款
          </CreateLink>
          <CreateLink record={refund} projectId={project.id}>
            退回启用前的拨款
          </CreateLink>
        </Flex>
      )}
      <Flex align="center" justify="space-between" gap={3} mt={4}>
        <Text color="fg.muted">
          第 {project.budgetVersion} 版{project.budgetReason && `：${project.budgetReason}`}
        </Text>
        {mayMove && (
          <DialogButton size="xs" dialog={dialog}>
            在预算项之间调剂
          </DialogButton>
        )}
      </Flex>
    </>
  );
}
