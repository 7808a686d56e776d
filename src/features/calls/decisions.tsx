import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { callDecision } from '@/domain/calls/decision';
import { FormPage } from '@/ui/form/form-page';
import { Inputs, useField } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { LineFacts } from '@/ui/record/line-facts';
import { LinkedFact } from '@/ui/record/linked';
import { Loaded } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { Money } from '@/ui/values';
import { AwardsInput } from './awards-input';
import { RankingTable, standingAward, useRanking } from './ranking';

export const List = (): ReactNode => (
  <ListPage
    record={callDecision}
    description="决议通过的那一刻，申请方才知道结果。"
    columns={['displayName', 'auditPhase', 'openCallId', 'totalMoney', 'creatorUserId', 'code']}
    filters={['openCallId']}
  />
);

const AwardsOf = ({ callId }: { callId: string }): ReactNode => (
  <Loaded query={useRanking(callId)}>{(ranking) => <AwardsInput ranking={ranking} />}</Loaded>
);

function Awards(): ReactNode {
  const callId = useField(callDecision, 'openCallId').value;
  return callId && <AwardsOf callId={callId} />;
}

export function Form(): ReactNode {
  const [search] = useSearchParams();
  return (
    <FormPage
      record={callDecision}
      preset={{ openCallId: search.get('openCallId'), displayName: search.get('displayName') }}
      description="提交审批后，专家不能再改分，排名和分数随决议一起封存。"
    >
      <Inputs of={callDecision} title="决议" names={['displayName', 'openCallId', 'remark']} />
      <Awards />
    </FormPage>
  );
}

export function RecordFacts(): ReactNode {
  const { ranking, awards, totalMoney } = useShown(callDecision).dto;
  return (
    <>
      <Facts
        of={callDecision}
        title="决议"
        lead={<LinkedFact of={callDecision} name="openCallId" />}
        names={['totalMoney', 'remark']}
      />
      {awards?.length ? (
        <LineFacts of={callDecision} name="awards" />
      ) : (
        <Panel title="资助名单">不资助任何申请。</Panel>
      )}
      {ranking && (
        <Panel title="提交时的排名">
          <RankingTable
            ranking={ranking}
            proposed={totalMoney ?? 0}
            award={(row) => {
              const line = awards?.find(({ applicationId }) => applicationId === row.id);
              return line ? <Money yuan={line.money} fontWeight="semibold" /> : standingAward(row);
            }}
          />
        </Panel>
      )}
    </>
  );
}
