import { Badge, Box, SimpleGrid, Stack } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { Fragment, use, type ReactNode } from 'react';
import { matterTypes, type MatterType } from '@/domain/approval/enums';
import { auditFlow, type FlowNode } from '@/domain/approval/flow';
import { hostTypeOf } from '@/domain/records/declaration';
import { RecordViews } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { Labelled, Select } from '@/ui/inputs/controls';
import { Panel, QuietButton } from '@/ui/page';
import { NodeCard } from './node-card';
import { flowPaths } from './paths';

const NEW_NODE: FlowNode = { desc: '', auditMode: 'AuditOne', subjects: [], fallback: [], scope: 'Foundation' };

const Connector = (): ReactNode => <Box height={4} borderStartWidth={2} borderColor="border.emphasized" />;

function Designer(): ReactNode {
  const { dto } = useFormState();
  const hostType = useField(auditFlow, 'hostType');
  const { value: nodes, onChange, error } = useField(auditFlow, 'nodes');
  const records = use(RecordViews).map(({ record }) => record);
  const offered = Object.entries(matterTypes).filter(
    ([name]) => name === hostType.value || records.some((record) => hostTypeOf(record) === name),
  );
  function chooseType(name: string): void {
    hostType.onChange(name as MatterType);
    // A condition names a field of the type that it was written for.
    if (nodes.some(({ condition }) => condition)) onChange(nodes.map(({ condition: _dropped, ...node }) => node));
  }
  const addAt = (index: number): ReactNode => (
    <>
      <Connector />
      <QuietButton size="xs" rounded="full" onClick={() => onChange(nodes.toSpliced(index, 0, NEW_NODE))}>
        <Plus />
        添加节点
      </QuietButton>
      <Connector />
    </>
  );
  return (
    <>
      <Panel>
        <SimpleGrid columns={{ base: 1, sm: 2 }} columnGap={6} rowGap={4}>
          <DeclaredInput name="desc" />
          <Labelled label="适用单据" required error={hostType.error} disabled={dto?.isActive === true}>
            <Select blank="请选择" choices={Object.fromEntries(offered)} value={hostType.value} onChange={chooseType} />
          </Labelled>
        </SimpleGrid>
      </Panel>
      <Stack align="center" gap={0} width="full" maxW="720px" mx="auto" py={2}>
        <Badge size="lg" rounded="full" colorPalette="gray" variant="surface" px={4}>
          申请人提交
        </Badge>
        {nodes.map((node, index) => (
          <Fragment key={index}>
            {addAt(index)}
            <NodeCard
              node={node}
              no={index + 1}
              isLast={index === nodes.length - 1}
              record={records.find((record) => hostTypeOf(record) === hostType.value)}
              showsErrors={error !== undefined}
              onChange={(changes) => onChange(nodes.with(index, { ...node, ...changes }))}
              onMove={(by) => onChange(nodes.toSpliced(index, 1).toSpliced(index + by, 0, node))}
              onRemove={() => onChange(nodes.toSpliced(index, 1))}
            />
          </Fragment>
        ))}
        {addAt(nodes.length)}
        <Badge size="lg" rounded="full" colorPalette="green" variant="surface" px={4}>
          审批通过
        </Badge>
      </Stack>
    </>
  );
}

export function FlowForm(): ReactNode {
  return (
    <FormPage
      record={auditFlow}
      paths={flowPaths}
      preset={{ nodes: [NEW_NODE] }}
      description="新流程保存后还需要启用。修改不影响已经在审批中的记录。"
    >
      <Designer />
    </FormPage>
  );
}
