import { Badge, Box, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ChevronRight, Plus } from 'lucide-react';
import { Fragment, use, useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { flowCalls } from '@/domain/approval/calls';
import { matterTypes } from '@/domain/approval/enums';
import { auditFlow, describeCondition } from '@/domain/approval/flow';
import { callsOf } from '@/domain/records/calls';
import { hostTypeOf, type Dto } from '@/domain/records/declaration';
import { pathTo, RecordViews } from '@/ui/feature';
import { Confirm } from '@/ui/modal';
import { LinkButton, Page, Panel, QuietButton } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { HistoryButton } from '@/ui/record/history';
import { Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { flowPaths } from './paths';

function FlowRow({ flow }: { flow: Dto<typeof auditFlow> }): ReactNode {
  const may = useMay(auditFlow);
  const [isActivating, setActivating] = useState(false);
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
        <Flex align="center" gap={1.5} wrap="wrap" color="fg.muted">
          提交
          {flow.nodes.map(({ desc, auditMode, condition }, index) => (
            <Fragment key={`${index}${desc}`}>
              <ChevronRight size={14} />
              <Text px={2} py={0.5} bg="bg.muted" color="fg" rounded="l1">
                {desc}
                {auditMode === 'AuditAll' && '（会签）'}
                {condition && record && `（${describeCondition(record, condition)}）`}
              </Text>
            </Fragment>
          ))}
        </Flex>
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
          <QuietButton size="xs" color="brand.fg" onClick={() => setActivating(true)}>
            启用
          </QuietButton>
        )}
      </Flex>
      {isActivating && (
        <Confirm
          title={`启用“${flow.desc}”`}
          label="启用"
          action={() => request(flowCalls.active, { id: flow.id }, { quiet: true })}
          onClose={() => setActivating(false)}
        >
          <Text>此后提交的{matterTypes[flow.hostType]}都按这个流程审批。已经在审批中的记录仍走原来的流程。</Text>
        </Confirm>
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
          Object.entries(matterTypes).map(([hostType, label]) => {
            const own = items.filter((flow) => flow.hostType === hostType);
            return (
              own.length > 0 && (
                <Panel key={hostType} title={label}>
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
