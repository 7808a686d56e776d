import { Badge, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { changeStatuses, type ChangeStatus } from '@/domain/finance/enums';
import { expense } from '@/domain/finance/expense';
import { changeCalls, expenseChange } from '@/domain/finance/expense-change';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import { AccountSelect } from '@/features/finance/books/account-choice';
import { changePathOf } from '@/features/finance/paths';
import { changeLife, isOpenChange } from '@/machines/expense-change/machine';
import { Commands } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInputs, FieldGrid, Inputs, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Confirm } from '@/ui/modal';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { Comparison } from '@/ui/record/comparison';
import { Fact, Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';
import { Empty, Loaded } from '@/ui/states';
import { readId, useRecord, useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { AnnualRoom } from './annual-room';
import { BudgetLines } from './budget-lines';

type Change = Dto<typeof expenseChange>;

const COLOURS: Record<ChangeStatus, string> = {
  Draft: 'gray',
  Reviewing: 'blue',
  Returned: 'orange',
  Applied: 'green',
  Rejected: 'red',
  Cancelled: 'gray',
};
const StatusBadge = ({ status }: Change): ReactNode => (
  <Badge colorPalette={COLOURS[status]}>{changeStatuses[status]}</Badge>
);

export const List = (): ReactNode => (
  <ListPage
    record={expenseChange}
    paths={{ detail: pathsOf(expenseChange).detail }}
    description="要变更一笔已通过的支出，请在它的页面上点“申请变更”。"
    columns={[
      'caption',
      { id: 'status', label: '状态', width: 100, cell: StatusBadge },
      'totalMoney',
      'reason',
      'creatorUserId',
      'code',
    ]}
    filters={['status']}
  />
);

function Fields(): ReactNode {
  const [recordId, projectId] = [useField(expenseChange, 'recordId').value, useField(expenseChange, 'projectId').value];
  const original = useRecord(expense, recordId).data;
  const applicationId = original?.partnerCapitalApplyId;
  return (
    <>
      <Inputs of={expenseChange} title="为什么变更" names={['reason']} />
      <FieldGrid title="变更后的内容">
        {!applicationId && (
          <DeclaredInputs of={expenseChange} names={['payeeName', 'payeeBankName', 'payeeBankAccount', 'projectId']} />
        )}
        <DeclaredInputs of={expenseChange} names={['expenseType', 'departmentId', 'fundId', 'invoiceNo', 'payType']} />
        <AccountSelect />
        {original?.payDate && <DeclaredInputs of={expenseChange} names={['payDate']} />}
      </FieldGrid>
      <BudgetLines name="items" projectId={projectId} replacing={[recordId, applicationId]} />
      {original && !applicationId && <AnnualRoom changedId={recordId} />}
    </>
  );
}

const form = (original?: Dto<typeof expense>): ReactNode => (
  <FormPage
    record={expenseChange}
    paths={
      original
        ? { ...pathsOf(expenseChange), list: pathTo(pathsOf(expense).detail, original.id) }
        : pathsOf(expenseChange)
    }
    preset={original && { ...original, recordId: original.id, remark: null }}
    description={`${original ? `${original.code} ${original.payeeName}。` : ''}通过之前，账上仍按原来的内容计算。`}
  >
    <Fields />
  </FormPage>
);

export function Form(): ReactNode {
  const { recordId } = useParams();
  const reading = query(callsOf(expense).get, { id: String(readId(expense, recordId)) }, { quiet: true });
  const original = useQuery({
    ...reading,
    ...ONCE,
    queryKey: ['form', ...reading.queryKey],
    enabled: Boolean(recordId),
  });
  if (!recordId || original.data) return form(original.data);
  return (
    <Page narrow>
      <Loaded query={original}>{() => null}</Loaded>
    </Page>
  );
}

function CancelButton({ change }: { change: Change }): ReactNode {
  const [isOwn, mayOversee] = [useViewer().user.id === change.creatorUserId, useMay(expenseChange)('Audit')];
  const cancel = (): Promise<unknown> =>
    request(changeCalls.cancel, { recordId: change.recordId ?? '' }, { quiet: true });
  const dialog = (close: () => void): ReactNode => (
    <Confirm title="取消变更" label="取消变更" cancelLabel="返回" size="sm" danger action={cancel} onClose={close}>
      <Text>支出保持原来的内容。之后要改，需要重新申请。</Text>
    </Confirm>
  );
  return <Commands life={changeLife} of={change} size="xs" offers={{ Cancel: (isOwn || mayOversee) && { dialog } }} />;
}

const differences = ({ diff }: Change): ReactNode =>
  diff?.length ? <Comparison diff={diff} /> : <Text color="fg.muted">还没有改动任何内容。</Text>;

export function RecordFacts(): ReactNode {
  const { dto } = useShown(expenseChange);
  const lead = (
    <>
      <Fact label="变更状态">
        <StatusBadge {...dto} />
      </Fact>
      <LinkedFact of={expenseChange} name="recordId" />
    </>
  );
  return (
    <>
      <Facts
        of={expenseChange}
        title="变更"
        names={['totalMoney', 'reason']}
        lead={lead}
        actions={<CancelButton change={dto} />}
      />
      <Panel title="前后对比">{differences(dto)}</Panel>
    </>
  );
}

export function ChangesOfExpense(): ReactNode {
  const recordId = String(readId(expense, useParams().id));
  const original = useRecord(expense, recordId).data;
  const changes = useQuery(
    query(changeCalls.getList, { recordId, maxResultCount: 1000 }, { quiet: true, alsoOn: [expenseChange.service] }),
  );
  const mayApply =
    useMay(expenseChange)('Create') &&
    original?.isApproved &&
    changes.data?.items.every(({ status }) => !isOpenChange(status));
  return (
    <Page
      narrow
      description={
        original && (
          <TextLink to={pathTo(pathsOf(expense).detail, recordId)}>{`${original.code} ${original.payeeName}`}</TextLink>
        )
      }
      actions={mayApply && <LinkButton to={changePathOf(recordId)}>申请变更</LinkButton>}
    >
      <Loaded query={changes}>
        {({ items }) =>
          items.length === 0 ? (
            <Panel>
              <Empty title="这笔支出没有变更过" />
            </Panel>
          ) : (
            items.map((change) => (
              <Panel key={change.id} aria-label={change.code ?? ''}>
                <Flex align="center" gap={3} wrap="wrap">
                  <TextLink to={pathTo(pathsOf(expenseChange).detail, change.id)} fontWeight="semibold">
                    {change.code}
                  </TextLink>
                  <StatusBadge {...change} />
                  <Text color="fg.muted" me="auto">
                    {change.titles.creatorUserId} {chinaTime(change.creationTime)}
                  </Text>
                  <CancelButton change={change} />
                </Flex>
                <Text my={3} whiteSpace="pre-wrap">
                  {change.reason}
                </Text>
                {differences(change)}
              </Panel>
            ))
          )
        }
      </Loaded>
    </Page>
  );
}
