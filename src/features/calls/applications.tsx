import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { callApplication, screeningCalls } from '@/domain/calls/application';
import { expertCalls } from '@/domain/calls/experts';
import { openCall } from '@/domain/calls/open-call';
import { pathsOf } from '@/domain/pages/page';
import { ListPage } from '@/ui/list/list-page';
import { PlainTable } from '@/ui/list/plain-table';
import { Panel } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { LinkedFact } from '@/ui/record/linked';
import { RecordPage } from '@/ui/record/record-page';
import { Notices } from '@/ui/states';
import { useRecordId, useShown } from '@/ui/use-record';
import { useIsStaff, useMay } from '@/ui/viewer';
import { ApplicationFacts } from './application-facts';
import { OpenToPartner, PartnersApplication } from './partner';
import { BulkScreening, ScreeningCommands } from './screening';
import { APPLICATION_STATUS, REVIEW_STATUS } from './statuses';

const { detail } = pathsOf(callApplication);

function StaffList(): ReactNode {
  const mayScreen = useMay(openCall)('RunCall');
  return (
    <ListPage
      record={callApplication}
      paths={{ detail }}
      description="各次征集收到的申请。还没有提交的看不到。"
      columns={['displayName', APPLICATION_STATUS, 'projectName', 'applyMoney', 'openCallId', 'submitTime']}
      moreColumns={['code', 'awardMoney', 'regionName', 'creditCode', 'contactName']}
      filters={['openCallId', 'status', 'regionName', 'isLive']}
      bulkActions={mayScreen && ((selection) => <BulkScreening selection={selection} />)}
    />
  );
}

const PartnersList = (): ReactNode => (
  <ListPage
    record={callApplication}
    paths={{ detail }}
    columns={['openCallId', APPLICATION_STATUS, 'projectName', 'applyMoney', 'awardMoney', 'submitTime']}
    filters={['status']}
    emptyTitle="还没有申请过公开征集"
    bulkActions={false}
    lead={<OpenToPartner />}
  />
);

export const List = (): ReactNode => (useIsStaff() ? <StaffList /> : <PartnersList />);

function Reviews({ id }: { id: string }): ReactNode {
  const reviews = useQuery(query(expertCalls.getReviews, { applicationId: id }, { alsoOn: [openCall.service] })).data;
  if (!reviews?.items.length) return null;
  return (
    <Panel title="专家评分">
      <PlainTable
        label="专家评分"
        items={reviews.items}
        columns={[
          { label: '专家', cell: ({ expertName }) => expertName },
          REVIEW_STATUS,
          { label: '总分', alignEnd: true, cell: ({ score }) => score },
          { label: '各项', cell: ({ marks }) => marks },
          { label: '评语', cell: ({ comment }) => comment },
        ]}
      />
    </Panel>
  );
}

function Standing(): ReactNode {
  const { dto } = useShown(callApplication);
  const seesCalls = useMay(openCall)('List');
  const checks = useQuery({ ...query(screeningCalls.getChecks, { id: dto.id }), enabled: seesCalls }).data;
  const lead = (
    <>
      <Fact label="状态">{APPLICATION_STATUS.cell(dto)}</Fact>
      <Fact label="编号">{dto.code}</Fact>
      <LinkedFact of={callApplication} name="openCallId" />
      <LinkedFact of={callApplication} name="intentionId" />
    </>
  );
  return (
    <>
      <Notices texts={checks?.warnings} />
      <Facts of={callApplication} title="申请" lead={lead} names={['submitTime', 'awardMoney', 'erasedDate', 'note']} />
      {seesCalls && <Reviews id={dto.id} />}
    </>
  );
}

export function Detail(): ReactNode {
  const id = useRecordId(callApplication);
  if (!useIsStaff()) return <PartnersApplication id={String(id)} />;
  return (
    <RecordPage
      record={callApplication}
      actions={<ScreeningCommands />}
      allows={() => ({ Edit: false, Delete: false })}
    >
      <Standing />
      <ApplicationFacts />
    </RecordPage>
  );
}

/** An application begins from a call in the list, and is changed on its own page. */
export const Form = (): ReactNode => (useRecordId(callApplication) === undefined ? <List /> : <Detail />);
