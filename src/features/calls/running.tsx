import { Flex, Image, Link, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request, urlOf } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { applicationStatuses, callApplication, type ApplicationStatus } from '@/domain/calls/application';
import {
  cancelFields,
  openCall,
  openCallCalls,
  reopenFields,
  type CallStatus,
  type OpenCall,
} from '@/domain/calls/open-call';
import { pathsOf } from '@/domain/pages/page';
import { callLife, type CallEvent } from '@/machines/call/call';
import { Commands, RequestButton, type Offer } from '@/ui/commands';
import { CopyField } from '@/ui/controls/copy-field';
import { FigureStrip } from '@/ui/figure';
import { CommandDialog } from '@/ui/form/command-dialog';
import { Confirm } from '@/ui/modal';
import { Panel, TextLink } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';
import { CALL_STATUS } from './statuses';

const QUIET = { quiet: true };

const NEXT: Record<CallStatus, string> = {
  Draft: '还没有发布，外面看不到。发布后会得到链接和二维码。',
  Open: '把链接或二维码发出去。收到的申请随时可以初审，到截止时间自动截止。',
  Screening: '申请已经截止。给每份申请一个初审结论，请好专家，然后开始评审。',
  Scoring: '申请已均分给专家。分数到齐后，在排名上起草决议。',
  Decided: '结果已经告诉每一家申请方。中选的机构已有通过的意向书，接着做尽职调查和立项。',
  Cancelled: '征集已经取消：',
};

export function CallCommands(): ReactNode {
  const { dto: call } = useShown(openCall);
  const { id, displayName, isResultPublic } = call;
  if (!useMay(openCall)('RunCall')) return null;
  const titleOf = (event: CallEvent): string => `${callLife.verbOf(event)}：${displayName}`;
  const confirmed = (event: CallEvent, send: typeof openCallCalls.close, consequence: string): Offer => ({
    dialog: (onClose) => (
      <Confirm
        title={titleOf(event)}
        label={callLife.verbOf(event)}
        size="sm"
        action={() => request(send, { id }, QUIET).then(() => refreshService(openCall.service))}
        onClose={onClose}
      >
        <Text>{consequence}</Text>
      </Confirm>
    ),
  });
  const offers: Partial<Record<CallEvent, Offer>> = {
    Cancel: {
      color: 'fg.error',
      me: 'auto',
      dialog: (onClose) => (
        <CommandDialog
          title={titleOf('Cancel')}
          label="取消征集"
          note="申请方会收到通知，专家的链接失效。取消后不能恢复。"
          danger
          fields={cancelFields}
          send={({ cancelReason }) => request(openCallCalls.cancel, { id, cancelReason: String(cancelReason) }, QUIET)}
          onClose={onClose}
        />
      ),
    },
    Reopen: {
      dialog: (onClose) => (
        <CommandDialog
          title={titleOf('Reopen')}
          label="重新开放"
          note="到新的截止时间以前，任何机构都可以申请，已提交的也可以更正。"
          fields={reopenFields}
          send={({ deadline }) => request(openCallCalls.reopen, { id, deadline: String(deadline) }, QUIET)}
          onClose={onClose}
        />
      ),
    },
    Close: confirmed('Close', openCallCalls.close, '截止时间会改成现在。还没有提交的机构不能再提交。'),
    Publish: {
      main: true,
      ...confirmed(
        'Publish',
        openCallCalls.publish,
        '任何人都能通过链接和网站看到它。此后必交材料和附加问题不能再改，资助总额和单项上限只能提高。',
      ),
    },
    StartScoring: {
      main: true,
      ...confirmed(
        'StartScoring',
        openCallCalls.startScoring,
        '通过初审的申请会均分给专家。此后不能重新开放申请，评分标准也不能再改。',
      ),
    },
  };
  return (
    <>
      <Commands life={callLife} of={call} offers={offers} />
      {call.status === 'Decided' && (
        <RequestButton request={() => request(openCallCalls.setResultPublic, { id, isPublic: !isResultPublic })}>
          {isResultPublic ? '撤下名单' : '公布名单'}
        </RequestButton>
      )}
    </>
  );
}

function Counts({ callId, counts }: { callId: string; counts: Record<string, number> }): ReactNode {
  const figures = (Object.keys(applicationStatuses) as ApplicationStatus[])
    .filter((status) => counts[status] ?? status === 'Submitted')
    .map((status): [string, ReactNode] => [
      applicationStatuses[status],
      status === 'Draft' ? (
        counts[status]
      ) : (
        <TextLink
          key={status}
          aria-label={`${applicationStatuses[status]} ${counts[status] ?? 0} 份`}
          to={`${pathsOf(callApplication).list}?openCallId=${callId}&status=${status}`}
        >
          {counts[status] ?? 0}
        </TextLink>
      ),
    ]);
  return <FigureStrip label="申请的份数" figures={figures} />;
}

export function Progress({ call }: { call: OpenCall }): ReactNode {
  const { id, status, cancelReason, isResultPublic } = call;
  const isPublished = !callLife.can(call, 'Publish');
  const progress = useQuery({
    ...query(openCallCalls.getProgress, { id }, { alsoOn: [callApplication.service] }),
    enabled: isPublished,
  });
  const code = urlOf(openCallCalls.getQrCode, { id });
  const next = (
    <Text whiteSpace="pre-line" overflowWrap="anywhere">
      {NEXT[status]}
      {cancelReason}
      {isResultPublic && '名单已在公开页面和网站上公布。'}
    </Text>
  );
  return (
    <Panel title="进展" actions={CALL_STATUS.cell(call)}>
      {isPublished ? (
        <Loaded query={progress}>
          {({ link, counts }) => (
            <Flex gap={6} wrap="wrap" justify="center">
              <Stack gap={4} flex="1 1 280px" minW={0}>
                {next}
                <Counts callId={id} counts={counts} />
                <CopyField label="公开页面" text={link} />
              </Stack>
              {callLife.can(call, 'Close') && (
                <Stack align="center" gap={1}>
                  <Image src={code} alt="公开页面的二维码" boxSize={40} />
                  <Link href={code} download>
                    下载二维码
                  </Link>
                </Stack>
              )}
            </Flex>
          )}
        </Loaded>
      ) : (
        next
      )}
    </Panel>
  );
}
