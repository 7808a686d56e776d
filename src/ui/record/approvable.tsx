import { Box, Flex, Grid, Heading, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Printer } from 'lucide-react';
import { Suspense, useMemo, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { auditCallsOf, type AuditStatusReply, type LogEntry } from '@/domain/approval/calls';
import { linkTo, SHEET_PATH } from '@/domain/approval/links';
import { hostTypeOf, titleOf, type Dto } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { chinaTime } from '@/domain/values/dates';
import { OverrunNotice } from '../approval/overrun';
import { Seal } from '../approval/seal';
import { statusQuery } from '../approval/status';
import { Trail } from '../approval/trail';
import { AttachmentList } from '../controls/attachments';
import { Discussion, DiscussionButton } from '../discussion/slots';
import type { RecordView } from '../feature';
import { LinkButton, Panel, TextLink } from '../page';
import { Loaded, Loading, Notice, Notices } from '../states';
import { ShownRecord, useRecord } from '../use-record';
import { PhaseBadge } from '../values';
import { ApprovalActions, type ApprovalActionsProps } from './approval-actions';
import { BatchPanel } from './batch-panel';
import { Briefing } from './briefing';
import { WasBefore } from './facts';
import { HistoryButton } from './history';

function Alerts({
  status: { auditPhase, warnings, seal, changes, run },
  log,
}: {
  status: AuditStatusReply;
  log: LogEntry[];
}): ReactNode {
  const stop =
    auditPhase === 'Returned' || auditPhase === 'Rejected'
      ? log.findLast(({ kind }) => kind === 'Back' || kind === 'Reject')
      : undefined;
  return (
    <>
      {seal?.problem && <Notice status="error">核验未通过：{seal.problem}。请联系管理员。</Notice>}
      {stop && (
        <Notice status="warning">
          {stop.userName}
          {stop.kind === 'Back' ? '退回' : '拒绝'}了这条记录：{stop.opinion}
        </Notice>
      )}
      {auditPhase === 'Blocked' && (
        <Notice status="warning">当前节点缺少审批人，需要管理员或有监督权限的同事改派。其余审批人可以照常审批。</Notice>
      )}
      {auditPhase === 'Returned' && run.applicantHasLeft && (
        <Notice status="warning">申请人已停用或无权再办，需要有监督权限的同事把它交接给别人，或者撤回。</Notice>
      )}
      {auditPhase === 'Draft' && run.applicantHasLeft && (
        <Notice status="info">起草人已停用或无权再办。有监督权限的同事可以把这份草稿交接给别人。</Notice>
      )}
      {auditPhase === 'Reviewing' && changes.length > 0 && (
        <Notice status="info">重新提交时修改了：{changes.map(({ label }) => label).join('、')}</Notice>
      )}
      <Notices texts={warnings} />
    </>
  );
}

function Progress({
  view,
  dto,
  status,
  log,
}: Omit<ApprovalActionsProps, 'onDecided'> & { log: LogEntry[] }): ReactNode {
  const ahead =
    status.auditPhase === 'Reviewing' || status.auditPhase === 'Blocked'
      ? status.nodes.filter(({ state }) => state === 'Current' || state === 'Upcoming')
      : [];
  const routeLink = status.flowId && (
    <TextLink to={`/audit/auditFlowDetail/${hostTypeOf(view.record)}/${dto.id}/${status.flowId}`} fontSize="xs" py={1}>
      完整流程
    </TextLink>
  );
  // A record that has a flow has a log too, which may still be on its way.
  const nothing = status.flowId ? <Loading /> : <Text color="fg.muted">还没有提交审批。</Text>;
  return (
    <Panel title="审批进度" actions={routeLink}>
      {log.length === 0 ? nothing : <Trail label="审批进度" log={log} steps={ahead} view={view} />}
      {status.copyNames.length > 0 && (
        <Text mt={4} color="fg.muted" fontSize="xs">
          已抄送：{status.copyNames.join('、')}
        </Text>
      )}
      <Seal status={status} />
    </Panel>
  );
}

function Content({ level, ...props }: ApprovalActionsProps & { level: 'h1' | 'h2' }): ReactNode {
  const {
    view: { record, Facts },
    dto,
    status,
  } = props;
  const log = useQuery(query(auditCallsOf(record).getLogs, { id: dto.id }, { quiet: true })).data?.items ?? [];
  const shown = useMemo(
    () => ({ dto, changes: status.auditPhase === 'Reviewing' ? status.changes : [] }),
    [dto, status],
  );
  const isBatch = status.batchSize > 1;
  // The inbox shows a batch as its rows. A record's own page is about that record.
  const isBatchOnly = isBatch && level === 'h2';
  const filesChange = shown.changes.find(({ field }) => field === 'attachments');
  return (
    <Stack gap={4} containerType="inline-size">
      <Box>
        <Flex align="center" gap={3}>
          <Heading as={level} size="xl" overflowWrap="anywhere">
            {titleOf(record, dto)}
            {isBatchOnly && ` 等 ${status.batchSize} 条`}
          </Heading>
          <PhaseBadge phase={status.auditPhase} />
        </Flex>
        <Flex align="center" justify="space-between" wrap="wrap" columnGap={3}>
          <Text color="fg.muted">
            {record.label} {dto.code} · {dto.titles.creatorUserId ?? '系统'}创建于{' '}
            <Span whiteSpace="nowrap">{chinaTime(dto.creationTime)}</Span>
          </Text>
          <Flex>
            <DiscussionButton record={record} id={dto.id} />
            <LinkButton
              variant="ghost"
              colorPalette="gray"
              size="xs"
              to={linkTo(SHEET_PATH, hostTypeOf(record), dto.id)}
            >
              <Printer /> 审批单
            </LinkButton>
            <HistoryButton record={record} id={dto.id} />
          </Flex>
        </Flex>
      </Box>
      <Alerts status={status} log={log} />
      {!(isBatch && status.auditStatus === 'Pending') && <OverrunNotice dto={dto} />}
      <Briefing points={status.briefing} />
      {isBatch && status.auditStatus === 'Pending' && (
        <Notice status="info">这 {status.batchSize} 条记录合为一次审批：同意、退回、拒绝和撤回都对整批生效。</Notice>
      )}
      <Grid
        gap={4}
        alignItems="start"
        templateColumns="minmax(0, 1fr)"
        css={{
          '@container (min-width: 780px)': {
            gridTemplate: 'auto 1fr / minmax(0, 1fr) 290px',
            '& > section:first-of-type': { gridRow: 'span 2' },
          },
        }}
      >
        <Stack gap={4}>
          {!isBatchOnly && (
            <ShownRecord value={shown}>
              <Suspense fallback={<Loading />}>
                <Facts />
              </Suspense>
            </ShownRecord>
          )}
          {isBatch && <BatchPanel view={props.view} id={dto.id} />}
          {(Boolean(dto.attachments?.length) || filesChange) && (
            <Panel title="附件">
              <AttachmentList files={dto.attachments ?? []} />
              {filesChange && <WasBefore text={filesChange.from} />}
            </Panel>
          )}
        </Stack>
        <Progress {...props} log={log} />
        <Discussion record={record} id={dto.id} />
      </Grid>
      <ApprovalActions {...props} />
    </Stack>
  );
}

interface ApprovableProps extends Pick<ApprovalActionsProps, 'onDecided'> {
  view: RecordView;
  id: RecordId;
  level: 'h1' | 'h2';
}

/** An approvable record, on its own page or beside the inbox: facts, attachments, timeline and buttons. */
export function Approvable({ id, ...props }: ApprovableProps): ReactNode {
  const { record } = props.view;
  const [reading, status] = [useRecord(record, id), useQuery(statusQuery(record, id))];
  return (
    <>
      {props.level === 'h1' && (reading.isError || status.isError) && (
        <Heading as="h1" size="xl">
          {record.label}详情
        </Heading>
      )}
      <Loaded query={reading}>
        {(dto: Dto) => <Loaded query={status}>{(reply) => <Content {...props} dto={dto} status={reply} />}</Loaded>}
      </Loaded>
    </>
  );
}
