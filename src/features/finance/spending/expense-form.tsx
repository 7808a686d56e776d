import { Flex, Input } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { expense, expenseCalls } from '@/domain/finance/expense';
import { capitalApply } from '@/domain/finance/grants';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { AccountSelect } from '@/features/finance/books/account-choice';
import { Labelled } from '@/ui/controls/controls';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInputs, FieldGrid, Inputs, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { asTyped } from '@/ui/inputs/form-values';
import { RecordPicker } from '@/ui/inputs/picker';
import { QuietButton } from '@/ui/page';
import { Fact } from '@/ui/record/facts';
import { AnnualRoom } from './annual-room';
import { BudgetLines } from './budget-lines';
import { useLinked } from './grant-parts';

const QUIET = { quiet: true };

function ContractInput(): ReactNode {
  const { form, isAmending } = useFormState();
  const { value, onChange } = useField(expense, 'contractNo');
  const lookUp = useMutation({
    mutationFn: () => request(expenseCalls.getContract, { contractNo: value }, QUIET),
    onSuccess({ project }) {
      form.setValue('projectId', project.id);
      if (!form.getValues('expenseType')) form.setValue('expenseType', 'BusinessActivityCost');
    },
  });
  return (
    <Labelled label="合同编号" disabled={isAmending} hint="可以按合同找到项目" error={lookUp.error?.message}>
      <Flex gap={2} width="full">
        <Input
          value={value}
          autoComplete="off"
          onChange={({ target }) => {
            lookUp.reset();
            onChange(target.value);
          }}
        />
        <QuietButton disabled={!value || isAmending} loading={lookUp.isPending} onClick={() => lookUp.mutate()}>
          查找
        </QuietButton>
      </Flex>
    </Labelled>
  );
}

/** Choosing one fills in what it asked for. */
function ApplicationInput(): ReactNode {
  const { form, isAmending } = useFormState();
  const { value, onChange, error } = useField(expense, 'partnerCapitalApplyId');
  const { mutate } = useMutation({
    mutationFn: (id: string) => request(callsOf(capitalApply).get, { id }),
    onSuccess({ projectId, payeeName, displayName, items }) {
      const lines = items?.map(({ budgetItemId, money }) => ({ budgetItemId, money }));
      const values = {
        projectId,
        summary: displayName,
        expenseType: 'BusinessActivityCost',
        ...(payeeName && { payeeName }),
      };
      for (const [name, typed] of Object.entries({ ...values, items: asTyped(expense.fields.items, lines) }))
        form.setValue(name, typed);
    },
  });
  // A link from the application's page names it as a pick would.
  const linked = useLinked().partnerCapitalApplyId;
  useEffect(() => {
    if (linked && !form.getValues('payeeName')) mutate(linked);
  }, [linked, form, mutate]);
  function pick(id: string | number | null): void {
    onChange(id as string);
    form.setValue('payeeKind', id ? 'Apply' : 'Other');
    if (id) mutate(String(id));
  }
  return (
    <Labelled label="用款申请" hint="给伙伴拨款时选择" error={error} disabled={isAmending}>
      <RecordPicker to={capitalApply.name} value={value} onChange={pick} />
    </Labelled>
  );
}

/** The application names the account that the partner had then, so only a saved expense's is shown. */
function PartnerAccount({ application }: { application: Dto<typeof capitalApply> }): ReactNode {
  const dto = useFormState().dto as Dto<typeof expense> | undefined;
  const isSaved = dto?.partnerCapitalApplyId === application.id;
  const words = isSaved ? [dto.payeeName, dto.payeeBankName, dto.payeeBankAccount] : [application.payeeName];
  return (
    <dl>
      <Fact label="收款方（付到机构现在已通过审批的账户）">{words.filter(Boolean).join(' ')}</Fact>
    </dl>
  );
}

function Fields(): ReactNode {
  const { dto } = useFormState();
  const [projectId, id] = [useField(expense, 'projectId').value, useField(expense, 'partnerCapitalApplyId').value];
  const isProgramme = useField(expense, 'expenseType').value === 'BusinessActivityCost';
  const application = useQuery({ ...query(callsOf(capitalApply).get, { id }, QUIET), enabled: Boolean(id) }).data;
  // A top-up takes no more of the budget, since its settlement holds the amount.
  const isTopUp = Boolean(dto?.settlementId);
  return (
    <>
      <FieldGrid title="用途">
        <DeclaredInputs of={expense} names={['summary', 'expenseType', 'projectId']} />
        {!isProgramme && <DeclaredInputs of={expense} names={['departmentId']} />}
        <ContractInput />
        <ApplicationInput />
        <DeclaredInputs of={expense} names={['fundId']} />
      </FieldGrid>
      <BudgetLines name="items" projectId={projectId} replacing={isTopUp ? undefined : [dto?.id as string, id]} />
      {!id && <AnnualRoom />}
      <FieldGrid title="收款与付款">
        {application?.payeeName ? (
          <PartnerAccount application={application} />
        ) : (
          <DeclaredInputs of={expense} names={['payeeName', 'payeeBankName', 'payeeBankAccount', 'payeeKind']} />
        )}
        <DeclaredInputs of={expense} names={['payType', 'dueDate']} />
        <AccountSelect />
      </FieldGrid>
      <Inputs
        of={expense}
        title="凭据"
        names={['invoiceNo', 'travelId', 'isForStock', 'bankSerialNo', 'voucherNo', 'remark']}
      />
    </>
  );
}

export const Form = (): ReactNode => {
  const linked = useLinked();
  return (
    <FormPage record={expense} preset={{ ...(linked.projectId && { expenseType: 'BusinessActivityCost' }), ...linked }}>
      <Fields />
    </FormPage>
  );
};
