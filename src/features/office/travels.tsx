import type { ReactNode } from 'react';
import { travel } from '@/domain/office/travel';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Facts, type Section } from '@/ui/record/facts';
import { useViewer } from '@/ui/viewer';

const TRIP: Section<typeof travel> = {
  of: travel,
  title: '行程',
  names: [
    'destination',
    'travelTime',
    'returnTime',
    'travelers',
    'transport',
    'estimatedMoney',
    'projectId',
    'reason',
    'remark',
  ],
};

export const List = (): ReactNode => (
  <ListPage
    record={travel}
    columns={['destination', 'auditPhase', 'travelers', 'travelTime', 'returnTime', 'estimatedMoney', 'code']}
    moreColumns={['reason', 'transport', 'creatorUserId']}
    filters={['travelTime', 'travelers', 'projectName']}
  />
);

export function Form(): ReactNode {
  return (
    <FormPage record={travel} preset={{ travelers: [useViewer().user.id] }}>
      <Inputs {...TRIP} />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => <Facts {...TRIP} />;
