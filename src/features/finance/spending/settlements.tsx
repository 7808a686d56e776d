import { Grid, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { expense } from '@/domain/finance/expense';
import { draftTopUp, getSettlementBasis, settlement } from '@/domain/finance/grants';
import { refund } from '@/domain/finance/refund';
import { pathsOf } from '@/domain/pages/page';
import { toYuan } from '@/domain/values/money';
import { RequestButton } from '@/ui/commands';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Panel } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact } from '@/ui/record/linked';
import { toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { BudgetLines, typedTotal } from './budget-lines';
import { ProjectFact, useKind, useLinked } from './grant-parts';
import { Related } from './related';

export const List = (): ReactNode => (
  <ListPage
    {...useKind(pathsOf(settlement).list.replace('/external', ''))}
    keepsState
    record={settlement}
    columns={[
      'displayName',
      'projectId',
      'spentMoney',
      'balanceMoney',
      'balanceHandling',
      'auditPhase',
      'endDate',
      'code',
    ]}
    moreColumns={['organizationUnitId', 'partnerCapitalApplyId', 'paidMoney', 'carriedInMoney', 'startDate']}
    filters={['projectName', 'orgName', 'startDate', 'endDate']}
  />
);

function Spending(): ReactNode {
  const partnerCapitalApplyId = useField(settlement, 'partnerCapitalApplyId').value;
  const projectId = useField(settlement, 'projectId').value;
  const spent = typedTotal(useField(settlement, 'details').value);
  const basis = useQuery({
    ...query(getSettlementBasis, partnerCapitalApplyId ? { partnerCapitalApplyId } : { projectId }),
    enabled: Boolean(partnerCapitalApplyId || projectId),
  }).data;
  if (!basis) return <Text color="fg.muted">选择用款申请后，填写这笔钱花在了哪里。</Text>;
  const balance = Math.round((basis.paidMoney + basis.carriedInMoney) * 100) - spent;
  const figures = {
    本期拨款: basis.paidMoney,
    上期结转: basis.carriedInMoney,
    实支: toYuan(spent),
    [balance < 0 ? '超支，须补付' : '结余']: toYuan(Math.abs(balance)),
  };
  return (
    <>
      <BudgetLines name="details" projectId={basis.projectId} />
      <Panel title="结余">
        <Grid as="dl" templateColumns="repeat(auto-fit, minmax(130px, 1fr))" gap={4} mb={4}>
          {Object.entries(figures).map(([label, yuan]) => (
            <Fact key={label} label={label}>
              <Money yuan={yuan} fontSize="lg" fontWeight="semibold" />
            </Fact>
          ))}
        </Grid>
        <Inputs of={settlement} names={['balanceHandling', 'remark']} />
      </Panel>
    </>
  );
}

function Subject(): ReactNode {
  const [projectId, applicationId] = [
    useField(settlement, 'projectId').value,
    useField(settlement, 'partnerCapitalApplyId').value,
  ];
  const isEarlier = Boolean(projectId) && !applicationId;
  return (
    <Inputs
      of={settlement}
      title={isEarlier ? '结算启用前的拨款' : '结算'}
      names={[isEarlier ? 'projectId' : 'partnerCapitalApplyId', 'displayName', 'startDate', 'endDate']}
    />
  );
}

export const Form = (): ReactNode => (
  <FormPage record={settlement} preset={useLinked()} description="发票和凭证请作为附件上传。">
    <Subject />
    <Spending />
  </FormPage>
);

function Outcome(): ReactNode {
  const { id } = useShown(settlement).dto;
  return (
    <>
      <Related record={refund} filter={{ sourceFormId: id }} />
      <Related record={expense} filter={{ settlementId: id }} />
    </>
  );
}

/** For when the drafted top-up was deleted or voided, or came back. */
function NewTopUp(): ReactNode {
  const { id, uncoveredMoney } = useShown(settlement).dto;
  if (!useMay(expense)('Create') || !uncoveredMoney) return null;
  async function draft(): Promise<void> {
    await request(draftTopUp, { id });
    await Promise.all([settlement, expense].map(({ service }) => refreshService(service)));
    toastSuccess('已生成补付的支出草稿');
  }
  return (
    <RequestButton size="xs" request={draft}>
      另建补付
    </RequestButton>
  );
}

export const RecordFacts = (): ReactNode => (
  <>
    <Facts
      of={settlement}
      title="结算"
      names={['organizationUnitId', 'startDate', 'endDate', 'remark']}
      lead={
        <>
          <ProjectFact of={settlement} />
          <LinkedFact of={settlement} name="partnerCapitalApplyId" />
        </>
      }
    />
    <Facts
      of={settlement}
      title="结余"
      names={['paidMoney', 'carriedInMoney', 'spentMoney', 'balanceMoney', 'balanceHandling']}
      actions={<NewTopUp />}
    >
      <Outcome />
    </Facts>
    <LineFacts of={settlement} name="details" />
  </>
);
