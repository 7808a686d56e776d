import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { pathsOf } from '@/domain/pages/page';
import { intention } from '@/domain/projects/intention';
import { proposals } from '@/domain/projects/proposal';
import { callsOf } from '@/domain/records/calls';
import { pathTo } from '@/ui/feature';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { LinkButton } from '@/ui/page';
import { Facts, type Section } from '@/ui/record/facts';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { FilingForm } from './filing-form';

const BASICS = ['displayName', 'projectSeriesId', 'year', 'startDate', 'endDate', 'applyMoney'] as const;
const IDEA: Section<typeof intention> = {
  of: intention,
  title: '项目构想',
  names: ['background', 'goal', 'targetGroup'],
};
const CONTACT: Section<typeof intention> = {
  of: intention,
  title: '联系方式',
  names: ['contactName', 'contactMobilePhone', 'remark'],
};

export const List = (): ReactNode => (
  <ListPage
    record={intention}
    columns={['displayName', 'auditPhase', 'organizationUnitId', 'applyMoney', 'projectSeriesId', 'year', 'code']}
    moreColumns={['startDate', 'endDate', 'contactName']}
    filters={['orgName', 'year', 'projectSeriesId']}
  />
);

export function Form(): ReactNode {
  const { organizationUnit: unit, user } = useViewer();
  const isPartner = unit.organizationType === 'Partner';
  const preset = {
    year: useToday().slice(0, 4),
    ...(isPartner && { organizationUnitId: unit.id, contactName: user.fullName }),
  };
  return (
    <FilingForm record={intention} preset={preset} sources={['projectInviteId']}>
      <Inputs
        of={intention}
        title="基本信息"
        names={['projectInviteId', ...(isPartner ? [] : (['organizationUnitId'] as const)), ...BASICS]}
      />
      <Inputs {...IDEA} />
      <Inputs {...CONTACT} />
    </FilingForm>
  );
}

function NextStep({ id }: { id: string }): ReactNode {
  const { record } = proposals.External;
  const may = useMay(record);
  const written = useQuery({ ...query(callsOf(record).getAll, { intentionId: id }), enabled: may('List') }).data?.items;
  const proposal = written?.find(({ auditPhase }) => auditPhase !== 'Voided');
  if (proposal)
    return (
      <LinkButton quiet size="xs" to={pathTo(pathsOf(proposals.External.record).detail, proposal.id)}>
        查看立项书
      </LinkButton>
    );
  return (
    written &&
    may('Create') && (
      <LinkButton to={`${pathsOf(proposals.External.record).create}?intentionId=${id}`}>填写立项书</LinkButton>
    )
  );
}

export function RecordFacts(): ReactNode {
  const { dto } = useShown(intention);
  return (
    <>
      <Facts
        of={intention}
        title="基本信息"
        names={['organizationUnitId', 'projectInviteId', 'awardedIn', ...BASICS.slice(1)]}
        actions={dto.isApproved && <NextStep id={dto.id} />}
      />
      <Facts {...IDEA} />
      <Facts {...CONTACT} />
    </>
  );
}
