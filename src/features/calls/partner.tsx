import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { applicantCalls, callApplication } from '@/domain/calls/application';
import { openCall } from '@/domain/calls/open-call';
import { pathsOf } from '@/domain/pages/page';
import { intention } from '@/domain/projects/intention';
import { RequestButton } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { LoadedTable } from '@/ui/list/plain-table';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { Money } from '@/ui/values';
import { useMay } from '@/ui/viewer';
import { NoticeLink, timeOf } from './notice-facts';
import { Own } from './own';

// A partner applies from its portal.

const pageOf = (id: string): string => pathTo(pathsOf(callApplication).detail, id);

export function OpenToPartner(): ReactNode {
  const calls = useQuery(query(applicantCalls.getOpenCalls, {}, { alsoOn: [openCall.service] }));
  const [navigate, may] = [useNavigate(), useMay(callApplication)];
  const begin = async (openCallId: string): Promise<void> =>
    navigate(pageOf((await request(applicantCalls.begin, { openCallId })).id));
  return (
    <Panel title="正在征集">
      <LoadedTable
        label="正在征集"
        query={calls}
        empty="现在没有接受申请的征集。"
        columns={[
          { label: '征集', cell: (call) => <NoticeLink call={call} /> },
          { label: '单项上限', alignEnd: true, cell: ({ maxMoney }) => <Money yuan={maxMoney} /> },
          { label: '截止时间', cell: ({ deadline }) => timeOf(deadline) },
          {
            label: '申请',
            alignEnd: true,
            cell: ({ id, applicationId, stage, startTime }) => {
              if (applicationId)
                return (
                  <LinkButton quiet size="xs" to={pageOf(applicationId)}>
                    我的申请
                  </LinkButton>
                );
              if (stage === 'Upcoming') return `${timeOf(startTime)} 开始`;
              return may('Create') ? (
                <RequestButton main size="xs" request={() => begin(id)}>
                  开始申请
                </RequestButton>
              ) : null;
            },
          },
        ]}
      />
    </Panel>
  );
}

export function PartnersApplication({ id }: { id: string }): ReactNode {
  const alsoOn = [callApplication.service, openCall.service];
  const own = useQuery(query(applicantCalls.getOwn, { id }, { quiet: true, alsoOn }));
  const intentionId = own.data?.application.status === 'Awarded' && own.data.application.intentionId;
  const next = intentionId && <LinkButton to={pathTo(pathsOf(intention).detail, intentionId)}>去立项</LinkButton>;
  return (
    <Page narrow title={own.data?.call.displayName}>
      <Loaded query={own}>{(reply) => <Own key={id} own={reply} next={next} />}</Loaded>
    </Page>
  );
}
