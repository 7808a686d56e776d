import type { ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { pathsOf } from '@/domain/pages/page';
import { intention, projectInvite } from '@/domain/projects/intention';
import { proposals } from '@/domain/projects/proposal';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Facts, type Section } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';

const INVITE: Section<typeof projectInvite> = {
  of: projectInvite,
  title: '邀请',
  names: [
    'displayName',
    'organizationUnitId',
    'projectSeriesId',
    'year',
    'deadline',
    'maxMoney',
    'isInternal',
    'content',
  ],
};

export function List(): ReactNode {
  const { type } = useParams();
  return (
    <ListPage
      record={projectInvite}
      fixedFilters={type ? { isInternal: String(type === 'internal') } : {}}
      columns={['displayName', 'organizationUnitId', 'projectSeriesId', 'year', 'deadline', 'maxMoney']}
      moreColumns={['isInternal', 'creatorUserId']}
      filters={['orgName', 'year', 'projectSeriesId']}
    />
  );
}

export function Form(): ReactNode {
  return (
    <FormPage
      record={projectInvite}
      preset={{ year: useToday().slice(0, 4) }}
      description="保存后，受邀机构的成员会收到通知。"
    >
      <Inputs {...INVITE} />
    </FormPage>
  );
}

export const RecordFacts = (): ReactNode => <Facts {...INVITE} />;

function Answer(): ReactNode {
  const { id, isInternal, deadline, displayName, projectSeriesId, year } = useShown(projectInvite).dto;
  const isOpen = deadline >= useToday();
  if (!useMay(isInternal ? proposals.Internal.record : intention)('Create') || !isOpen) return null;
  const proposal = new URLSearchParams({
    projectInviteId: id,
    displayName,
    projectSeriesId,
    year: String(year),
  }).toString();
  return (
    <LinkButton
      to={
        isInternal
          ? `${pathsOf(proposals.Internal.record).create}?${proposal}`
          : `${pathsOf(intention).create}?projectInviteId=${id}`
      }
    >
      {isInternal ? '填写立项书' : '填写意向书'}
    </LinkButton>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={projectInvite} actions={<Answer />}>
    <RecordFacts />
  </RecordPage>
);
