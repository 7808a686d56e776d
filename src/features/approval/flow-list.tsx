import { Badge, Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { areaRecords, matterTypes } from '@/domain/catalog/areas';
import { auditFlow, flowCalls } from '@/domain/catalog/flows';
import { callsOf } from '@/domain/records/calls';
import { hostTypeOf, type Dto } from '@/domain/records/declaration';
import { pathTo, RecordViews } from '@/ui/feature';
import { Confirm, DialogButton } from '@/ui/modal';
import { LinkButton, Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { HistoryButton } from '@/ui/record/history';
import { Loaded, Notice, Notices } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { FlowLine } from './flow-line';
import { flowPaths } from './paths';

function Activation({
  flow: { id, desc, hostType },
  onClose,
}: {
  flow: Dto<typeof auditFlow>;
  onClose: () => void;
}): ReactNode {
  const warnings = useQuery({ ...query(flowCalls.getWarnings, { id }, { quiet: true }), ...ONCE });
  return (
    <Confirm
      title={`启用“${desc}”`}
      label={warnings.data?.items.length ? '仍然启用' : '启用'}
      disabled={warnings.isPending}
      action={() => request(flowCalls.active, { id }, { quiet: true })}
      onClose={onClose}
    >
      <Text>此后提交的{matterTypes[hostType]}都按这个流程审批。已经在审批中的记录仍走原来的流程。</Text>
      <Loaded query={warnings}>
        {({ items }) =>
          items.length > 0 ? (
            <Warnings items={items} />
          ) : (
            <Notice status="success">已检查：每位申请人在每个节点都有审批人。</Notice>
          )
        }
      </Loaded>
    </Confirm>
  );
}

const Warnings = ({ items }: { items: string[] }): ReactNode => <Notices texts={items.map((text) => `${text}。`)} />;

function FlowRow({ flow }: { flow: Dto<typeof auditFlow> }): ReactNode {
  const may = useMay(auditFlow);
  // People come and go, and an edit to the flow in use takes effect with no activation.
  const warnings =
    useQuery({ ...query(flowCalls.getWarnings, { id: flow.id }, { quiet: true }), enabled: flow.isActive }).data
      ?.items ?? [];
  const record = use(RecordViews).find((view) => hostTypeOf(view.record) === flow.hostType)?.record;
  return (
    <Flex
      as="li"
      align="center"
      gap={3}
      wrap="wrap"
      py={3}
      borderTopWidth={1}
      borderColor="border.muted"
      _last={{ pb: 0 }}
    >
      <Box flex="1 1 280px" minW={0}>
        <Text fontWeight="medium" mb={1.5} overflowWrap="anywhere">
          {flow.desc}{' '}
          <Badge colorPalette={flow.isActive ? 'green' : 'gray'} ms={1}>
            {flow.isActive ? '使用中' : '未启用'}
          </Badge>
        </Text>
        <FlowLine nodes={flow.nodes} record={record} />
      </Box>
      <Flex gap={2}>
        <HistoryButton record={auditFlow} id={flow.id} />
        {!flow.isActive && may('Delete') && <DeleteButton record={auditFlow} dto={flow} size="xs" />}
        {may('Edit') && (
          <LinkButton quiet size="xs" to={pathTo(flowPaths.edit, flow.id)}>
            编辑
          </LinkButton>
        )}
        {!flow.isActive && may('Edit') && (
          <DialogButton size="xs" color="brand.fg" dialog={(close) => <Activation flow={flow} onClose={close} />}>
            启用
          </DialogButton>
        )}
      </Flex>
      {flow.isActive && (
        <Stack flexBasis="full" gap={2} _empty={{ display: 'none' }}>
          <Warnings items={warnings} />
        </Stack>
      )}
    </Flex>
  );
}

export function FlowList(): ReactNode {
  const flows = useQuery(query(callsOf(auditFlow).getAll, { sorting: 'isActive desc, id', maxResultCount: 1000 }));
  const may = useMay(auditFlow);
  return (
    <Page
      narrow
      description="每类单据同时只有一个流程在使用。"
      actions={
        may('Create') && (
          <LinkButton to={flowPaths.create}>
            <Plus />
            新建
          </LinkButton>
        )
      }
    >
      <Loaded query={flows}>
        {({ items }) =>
          areaRecords.map(hostTypeOf).map((hostType) => {
            const own = items.filter((flow) => flow.hostType === hostType);
            return (
              own.length > 0 && (
                <Panel key={hostType} title={matterTypes[hostType]}>
                  <ul>
                    {own.map((flow) => (
                      <FlowRow key={flow.id} flow={flow} />
                    ))}
                  </ul>
                </Panel>
              )
            );
          })
        }
      </Loaded>
    </Page>
  );
}
