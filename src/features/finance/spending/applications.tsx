import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef, type ReactNode } from 'react';
import { ONCE, query } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { capitalApply, getNextInstalment, settlement } from '@/domain/finance/grants';
import { pathsOf } from '@/domain/pages/page';
import { project } from '@/domain/projects/project';
import { callsOf } from '@/domain/records/calls';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInputs, FieldGrid, Inputs, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { formValuesOf, type FormValues } from '@/ui/inputs/form-values';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { AnnualRoom } from './annual-room';
import { BudgetLines, typedTotal } from './budget-lines';
import { ProjectFact, useIsStaff, useKind, useLinked } from './grant-parts';
import { Related } from './related';

export const List = (): ReactNode => (
  <ListPage
    {...useKind(pathsOf(capitalApply).list, '全部项目')}
    keepsState
    record={capitalApply}
    columns={[
      'displayName',
      'projectId',
      'totalMoney',
      'auditPhase',
      'settlementStatus',
      'paidMoney',
      'applyDate',
      'code',
    ]}
    moreColumns={['organizationUnitId', 'installmentNo', 'creatorUserId']}
    filters={['applyDate', 'projectName', 'orgName', 'lacksExpense']}
  />
);

/** Fills a new application from the project's payment plan, and leaves alone whatever has been typed. */
function useNextInstalment(projectId: string): void {
  const { dto, form } = useFormState();
  const next = useQuery({
    ...query(getNextInstalment, { projectId }, { quiet: true }),
    ...ONCE,
    enabled: !dto && Boolean(projectId),
  }).data;
  const filled = useRef<FormValues>({});
  useEffect(() => {
    if (next === undefined) return;
    const planned = formValuesOf(capitalApply, undefined, next ?? {});
    const textOf = (value: unknown): string =>
      JSON.stringify(
        Array.isArray(value) ? value.map(({ budgetItemId, money }: FormValues) => [budgetItemId, money]) : value,
      );
    for (const name of ['displayName', 'installmentNo', 'purpose', 'items']) {
      const typed = form.getValues(name);
      const isBlank = Array.isArray(typed) ? typedTotal(typed) === 0 : !typed;
      if ((isBlank && next) || textOf(typed) === textOf(filled.current[name]))
        form.setValue(name, planned[name], { shouldDirty: true });
    }
    filled.current = planned;
  }, [next, form]);
}

function Fields(): ReactNode {
  const projectId = useField(capitalApply, 'projectId').value;
  const { dto } = useFormState();
  useNextInstalment(projectId);
  const isStaff = useIsStaff();
  const [mayOverride, hasLeave] = [useMay(capitalApply)('Override') && isStaff, Boolean(dto?.overrideReason)];
  const chosen = useQuery({
    ...query(callsOf(project).get, { id: projectId }, { quiet: true }),
    enabled: Boolean(projectId),
  }).data;
  return (
    <>
      <FieldGrid title="申请">
        <DeclaredInputs of={capitalApply} names={['projectId', 'displayName', 'applyDate', 'installmentNo']} />
        {isStaff && Boolean(chosen?.assignedUnitIds?.length) && (
          <DeclaredInputs of={capitalApply} names={['organizationUnitId']} />
        )}
        <DeclaredInputs of={capitalApply} names={['purpose']} />
      </FieldGrid>
      {projectId ? (
        <BudgetLines name="items" projectId={projectId} replacing={[dto?.id as string]} />
      ) : (
        <Text color="fg.muted">选择项目后，按它的预算项填写金额。</Text>
      )}
      <AnnualRoom expenseType="BusinessActivityCost" />
      <Inputs
        of={capitalApply}
        title="其他"
        names={mayOverride || hasLeave ? ['overrideReason', 'remark'] : ['remark']}
      />
    </>
  );
}

export const Form = (): ReactNode => (
  <FormPage
    record={capitalApply}
    preset={useLinked()}
    description="提交后就占用预算。款项只会付到机构已通过审批的账户。"
  >
    <Fields />
  </FormPage>
);

export function RecordFacts(): ReactNode {
  const { dto } = useShown(capitalApply);
  const maySettle = useMay(settlement)('Create') && dto.settlementStatus === 'Unsettled';
  const mayPay = useMay(expense)('Create') && dto.settlementStatus === 'Unpaid';
  return (
    <>
      <Facts
        of={capitalApply}
        title="申请"
        names={['totalMoney', 'organizationUnitId', 'applyDate', 'installmentNo', 'purpose', 'remark']}
        lead={<ProjectFact of={capitalApply} />}
      >
        {dto.overrideReason && (
          <Fact wide label="特批理由">
            {dto.overrideReason}
          </Fact>
        )}
      </Facts>
      <LineFacts of={capitalApply} name="items" />
      {dto.payeeName && (
        <Facts of={capitalApply} title="收款账户" names={['payeeName', 'payeeBankName', 'payeeBankAccount']} />
      )}
      {dto.isApproved && (
        <Facts
          of={capitalApply}
          title="拨款与结算"
          names={['settlementStatus', 'paidMoney']}
          actions={
            (maySettle && (
              <LinkButton to={`${pathsOf(settlement).create}?partnerCapitalApplyId=${dto.id}`}>填写结算</LinkButton>
            )) ||
            (mayPay && (
              <LinkButton
                quiet
                size="xs"
                to={`${pathsOf(expense).create}?payeeKind=Apply&projectId=${dto.projectId}&partnerCapitalApplyId=${dto.id}`}
              >
                新建支出
              </LinkButton>
            ))
          }
        >
          <Related record={expense} filter={{ partnerCapitalApplyId: dto.id }} />
          <Related record={settlement} filter={{ partnerCapitalApplyId: dto.id }} />
        </Facts>
      )}
    </>
  );
}
