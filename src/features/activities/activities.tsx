import type { ReactNode } from 'react';
import { activity, type Activity } from '@/domain/activities/activity';
import { signUp } from '@/domain/activities/sign-up';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Fact, Facts, type Section } from '@/ui/record/facts';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { StatusBadge } from './badges';
import { Roster } from './roster';
import { Running } from './running';

const EVENT: Section<typeof activity> = {
  of: activity,
  title: '活动',
  names: ['title', 'startTime', 'endTime', 'place', 'content'],
};
const TERMS: Section<typeof activity> = {
  of: activity,
  title: '报名与积分',
  names: ['capacity', 'points', 'isOpenToPartners'],
};

const STATUS = {
  id: 'status',
  label: '进展',
  width: 110,
  cell: ({ isApproved, status }: Activity) => isApproved && <StatusBadge status={status} />,
};

export const List = (): ReactNode => (
  <ListPage
    record={activity}
    columns={['title', 'auditPhase', STATUS, 'startTime', 'place', 'capacity']}
    moreColumns={['endTime', 'points', 'creatorUserId', 'code']}
    filters={['startTime', 'status']}
  />
);

export const Form = (): ReactNode => (
  <FormPage record={activity}>
    <Inputs {...EVENT} />
    <Inputs {...TERMS} />
  </FormPage>
);

export function RecordFacts(): ReactNode {
  const { dto } = useShown(activity);
  const [may, mayOnRoster] = [useMay(activity), useMay(signUp)];
  const status = dto.isApproved && (
    <Fact label="进展">
      <StatusBadge status={dto.status} />
    </Fact>
  );
  return (
    <>
      <Facts
        of={activity}
        title="活动"
        lead={status}
        names={[
          'startTime',
          'endTime',
          ...(dto.finishTime ? (['finishTime'] as const) : []),
          'place',
          ...TERMS.names,
          'content',
        ]}
      >
        {dto.isApproved && may('Process') && <Running activity={dto} />}
      </Facts>
      {dto.isApproved && mayOnRoster('List') && <Roster activity={dto} />}
    </>
  );
}
