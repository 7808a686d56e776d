import { SimpleGrid, Span, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Fragment, Suspense, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { auditCallsOf, type AuditStatusReply, type RouteStep } from '@/domain/approval/calls';
import { titleOf } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { auditModes, auditPhases } from '@/domain/terms/approval';
import { Seal } from '@/ui/approval/seal';
import { statusQuery } from '@/ui/approval/status';
import { describePeople, Trail } from '@/ui/approval/trail';
import { lazily, pathTo, type RecordView } from '@/ui/feature';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Loaded, Loading } from '@/ui/states';
import { useRecord } from '@/ui/use-record';
import { PhaseBadge } from '@/ui/values';
import { Arrow, Diagram, NodeBox, Terminal } from './diagram';
import { Hosted } from './hosted';
import { SealCheck } from './seal-check';

const RunChart = lazily(async () => (await import('./run-chart')).RunChart);

const LOOKS: Record<RouteStep['state'], [label: string, colour: string]> = {
  Passed: ['已通过', 'green'],
  Current: ['当前节点', 'blue'],
  Stopped: ['停在这里', 'orange'],
  Upcoming: ['未到达', 'gray'],
  Skipped: ['已跳过', 'gray'],
};

function RouteDiagram({
  status: { nodes, auditPhase, applicantName, copyNames },
}: {
  status: AuditStatusReply;
}): ReactNode {
  return (
    <Diagram>
      <Terminal colour="brand">{applicantName}提交</Terminal>
      {nodes.map((step) => {
        const [label, colour] = LOOKS[step.state];
        const isHere = step.state === 'Current' || step.state === 'Stopped';
        return (
          <Fragment key={step.index}>
            <Arrow />
            <NodeBox
              role="group"
              aria-label={step.desc}
              aria-current={isHere ? 'step' : undefined}
              title={step.desc}
              colour={isHere && auditPhase === 'Rejected' ? 'red' : colour}
              isMarked={isHere}
              borderStyle={step.state === 'Skipped' ? 'dashed' : undefined}
              tools={
                <Span fontSize="xs" pe={1.5}>
                  {isHere && auditPhase !== 'Reviewing' ? auditPhases[auditPhase] : label}
                </Span>
              }
              tags={[
                step.people.filter(({ isExtra }) => !isExtra).length > 1 && auditModes[step.auditMode],
                step.state !== 'Skipped' && step.condition,
              ]}
            >
              {describePeople(step)}
            </NodeBox>
          </Fragment>
        );
      })}
      <Arrow />
      <Terminal colour={auditPhase === 'Approved' ? 'green' : 'gray'}>
        {auditPhase === 'Voided' ? '通过后作废' : '审批通过'}
      </Terminal>
      {copyNames.length > 0 && (
        <Text mt={3} color="fg.muted" fontSize="xs">
          已抄送：{copyNames.join('、')}
        </Text>
      )}
    </Diagram>
  );
}

function Run({ view, id }: { view: RecordView; id: RecordId }): ReactNode {
  const { record, paths } = view;
  const dto = useRecord(record, id).data;
  const reading = useQuery(statusQuery(record, id));
  const log = useQuery(query(auditCallsOf(record).getLogs, { id }, { quiet: true })).data?.items ?? [];
  return (
    <Page
      narrow
      description={dto && `${record.label} ${dto.code} · ${titleOf(record, dto)}`}
      actions={
        dto && (
          <LinkButton quiet to={pathTo(paths.detail, id)}>
            查看记录
          </LinkButton>
        )
      }
    >
      <Loaded query={reading}>
        {(status) => (
          <SimpleGrid columns={{ base: 1, md: 2 }} gap={4} alignItems="start">
            <Panel
              title={status.flowDesc ? `${status.flowDesc}（第 ${status.flowVersion} 版）` : '审批流程'}
              actions={<PhaseBadge phase={status.auditPhase} />}
            >
              {status.nodes.length > 0 ? (
                <RouteDiagram status={status} />
              ) : (
                <Text color="fg.muted">
                  {status.auditPhase === 'Draft'
                    ? '这条记录还没有提交审批。'
                    : '这条记录沿用了另一张单据的审批，没有经过自己的节点。'}
                </Text>
              )}
            </Panel>
            {log.length > 0 && (
              <Stack gap={4}>
                <Panel title="审批记录">
                  <Trail label="审批记录" log={log} steps={[]} view={view} />
                  <Seal status={status} />
                </Panel>
                <SealCheck log={log} status={status} />
              </Stack>
            )}
            <Panel title="在状态图上的位置" gridColumn="1 / -1">
              <Suspense fallback={<Loading />}>
                <RunChart phase={status.auditPhase} />
              </Suspense>
            </Panel>
          </SimpleGrid>
        )}
      </Loaded>
    </Page>
  );
}

/** Every node of a record's flow, with where its run stands. The run itself says which flow that is. */
export const RunPage = (): ReactNode => <Hosted>{(view, id) => <Run view={view} id={id} />}</Hosted>;
