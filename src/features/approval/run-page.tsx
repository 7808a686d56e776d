import { SimpleGrid, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { use, type ReactNode } from 'react';
import { useParams } from 'react-router-dom';
import { query } from '@/api/queries';
import { auditCallsOf } from '@/domain/approval/calls';
import { hostTypeOf, titleOf } from '@/domain/records/declaration';
import { pathTo, RecordViews, type RecordView } from '@/ui/feature';
import { LinkButton, Page, Panel } from '@/ui/page';
import { statusQuery } from '@/ui/record/status';
import { Trail } from '@/ui/record/trail';
import { readId, useRecord } from '@/ui/record/use-record';
import { Empty, Loaded } from '@/ui/states';
import { PhaseBadge } from '@/ui/values';

function Run({ view: { record, paths }, hostId }: { view: RecordView; hostId?: string }): ReactNode {
  const id = readId(record, hostId);
  const dto = useRecord(record, id).data;
  const status = useQuery(statusQuery(record, id));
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
      <Loaded query={status}>
        {({ flowDesc, nodes, auditPhase }) => (
          <SimpleGrid columns={{ base: 1, md: 2 }} gap={4} alignItems="start">
            <Panel title={flowDesc ?? '审批流程'} actions={<PhaseBadge phase={auditPhase} />}>
              {nodes.length > 0 ? (
                <Trail label="审批节点" steps={nodes} />
              ) : (
                <Text color="fg.muted">这条记录还没有提交审批。</Text>
              )}
            </Panel>
            {log.length > 0 && (
              <Panel title="审批记录">
                <Trail label="审批记录" log={log} steps={[]} />
              </Panel>
            )}
          </SimpleGrid>
        )}
      </Loaded>
    </Page>
  );
}

/** Every node of a record's flow, with where its run stands. The run itself says which flow that is. */
export function RunPage(): ReactNode {
  const { hostType = '', hostId } = useParams();
  const view = use(RecordViews).find(({ record }) => hostTypeOf(record).toLowerCase() === hostType.toLowerCase());
  return view ? (
    <Run view={view} hostId={hostId} />
  ) : (
    <Page narrow>
      <Empty title="系统中没有这类单据" />
    </Page>
  );
}
