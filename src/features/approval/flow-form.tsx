import { Box, Flex, IconButton, SimpleGrid, Text } from '@chakra-ui/react';
import { ArrowDown, ArrowUp, Download, Layers, Play } from 'lucide-react';
import { use, useState, type ReactNode } from 'react';
import { saveFile } from '@/api/client';
import { conditionError, subjectsInFlow, type FlowNode, type Subject } from '@/domain/approval/flow';
import { matterTypes } from '@/domain/catalog/areas';
import { auditFlow } from '@/domain/catalog/flows';
import { hostTypeOf } from '@/domain/records/declaration';
import { Check, Labelled, Select } from '@/ui/controls/controls';
import { RecordViews } from '@/ui/feature';
import { FormPage } from '@/ui/form/form-page';
import { DeclaredInput, useField } from '@/ui/form/inputs';
import { useFormState } from '@/ui/form/use-record-form';
import { Panel, QuietButton } from '@/ui/page';
import { useIsMobile } from '@/ui/preferences';
import { FlowCanvas, moved, NEW_NODE } from './flow-canvas';
import { FlowVersions } from './flow-versions';
import { NodeEditor, nodeProblem } from './node-editor';
import { flowPaths } from './paths';
import { SubjectsInput, useSubjectNames } from './subjects-input';
import { TrialRun } from './trial-run';

function CarryChoice({ from }: { from: string }): ReactNode {
  const { value, onChange } = useField(auditFlow, 'carriesApproval');
  return (
    <Box gridColumn="1 / -1">
      <Check checked={value} onChange={onChange}>
        与{from}一致的，财务提交时沿用它的审批
      </Check>
      <Text color="fg.muted" fontSize="xs" mt={1}>
        收款方、账户、资金来源、预算项和金额都没有变，并且下面每个节点的审批人都已在{from}上同意过，才会沿用。
      </Text>
    </Box>
  );
}

function Designer(): ReactNode {
  const { dto, form } = useFormState();
  const hostType = useField(auditFlow, 'hostType');
  const copyTo = useField(auditFlow, 'copyTo');
  const { value: nodes, onChange, error } = useField(auditFlow, 'nodes');
  const [selected, setSelected] = useState(0);
  const [open, setOpen] = useState<'trial' | 'versions'>();
  const [wasTried, setWasTried] = useState(false);
  const isMobile = useIsMobile();
  const nameOf = useSubjectNames(subjectsInFlow({ nodes, copyTo: copyTo.value }));
  const records = use(RecordViews).map(({ record }) => record);
  const record = records.find((candidate) => hostTypeOf(candidate) === hostType.value);
  const showsErrors = wasTried || error !== undefined;

  const carries = useField(auditFlow, 'carriesApproval');
  function chooseType(name: string): void {
    hostType.onChange(name);
    // A condition that the new type cannot meet stays, marked, until the designer decides what becomes of it.
    const chosen = records.find((candidate) => hostTypeOf(candidate) === name);
    carries.onChange(Boolean(chosen?.approval?.carriesFrom));
    const index = nodes.findIndex(({ condition }) => chosen && condition && conditionError(chosen, condition));
    if (index < 0) return;
    setWasTried(true);
    setSelected(index);
  }

  function change(next: FlowNode[], index: number): void {
    onChange(next);
    setSelected(index);
  }

  /** Runs the action on a finished flow, or else opens the first node that needs work. */
  const ifFinished = (act: () => void) => (): void => {
    const index = nodes.findIndex((node) => nodeProblem(node, record));
    if (index < 0) return act();
    setWasTried(true);
    setSelected(index);
  };

  function exportFlow(): void {
    const desc = String(form.getValues('desc')) || '审批流程';
    const named = (subject: Subject): object => ({ ...subject, name: nameOf(subject) });
    const steps = nodes.map((node) => ({
      ...node,
      subjects: node.subjects.map(named),
      fallback: node.fallback.map(named),
    }));
    const flow = { desc, hostType: hostType.value, nodes: steps, copyTo: copyTo.value.map(named) };
    saveFile(new Blob([JSON.stringify(flow, null, 2)], { type: 'application/json' }), `${desc}.json`);
  }

  const node = nodes[selected];
  const move = (label: string, icon: ReactNode, to: number): ReactNode => (
    <IconButton
      variant="ghost"
      colorPalette="gray"
      size="xs"
      aria-label={label}
      disabled={!nodes[to]}
      onClick={() => change(moved(nodes, selected, to), to)}
    >
      {icon}
    </IconButton>
  );
  const editor = node && (
    <Panel
      role="group"
      aria-label="节点设置"
      title={`第 ${selected + 1} 个节点`}
      width="full"
      mt={{ base: 2, lg: 0 }}
      actions={
        <Flex>
          {move('上移', <ArrowUp />, selected - 1)}
          {move('下移', <ArrowDown />, selected + 1)}
        </Flex>
      }
    >
      <NodeEditor
        node={node}
        record={record}
        showsErrors={showsErrors}
        onChange={(changes) => onChange(nodes.with(selected, { ...node, ...changes }))}
      />
    </Panel>
  );
  const isReady = record !== undefined && nodes.length > 0;

  return (
    <>
      <Panel>
        <SimpleGrid columns={{ base: 1, sm: 2, xl: 3 }} columnGap={6} rowGap={4}>
          <DeclaredInput name="desc" />
          <Labelled label="适用单据" required error={hostType.error} disabled={dto?.isActive === true}>
            <Select blank="请选择" choices={matterTypes} value={hostType.value} onChange={chooseType} />
          </Labelled>
          <Labelled label="通过后抄送" error={copyTo.error}>
            <SubjectsInput value={copyTo.value} onChange={copyTo.onChange} />
          </Labelled>
          {record?.approval?.carriesFrom && <CarryChoice from={record.approval.carriesFrom} />}
        </SimpleGrid>
      </Panel>
      <Flex gap={2} wrap="wrap">
        <QuietButton disabled={!isReady} onClick={ifFinished(() => setOpen('trial'))}>
          <Play /> 试运行
        </QuietButton>
        {dto && (
          <QuietButton onClick={() => setOpen('versions')}>
            <Layers /> 版本
          </QuietButton>
        )}
        <QuietButton disabled={!isReady} title="用来生成这个流程的测试步骤" onClick={ifFinished(exportFlow)}>
          <Download /> 导出
        </QuietButton>
      </Flex>
      <SimpleGrid columns={{ base: 1, lg: 2 }} gap={4} alignItems="start">
        <FlowCanvas
          nodes={nodes}
          record={record}
          nameOf={nameOf}
          selected={selected}
          showsErrors={showsErrors}
          onSelect={setSelected}
          onChange={change}
          editor={isMobile && editor}
        />
        {!isMobile && (
          <Box position="sticky" top="72px">
            {editor}
          </Box>
        )}
      </SimpleGrid>
      {open === 'trial' && record && (
        <TrialRun
          record={record}
          flow={{ hostType: hostType.value, nodes, copyTo: copyTo.value }}
          onClose={() => setOpen(undefined)}
        />
      )}
      {open === 'versions' && dto && (
        <FlowVersions
          id={String(dto.id)}
          record={record}
          onLoad={(version) => {
            change(version.nodes, 0);
            copyTo.onChange(version.copyTo);
          }}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}

export function FlowForm(): ReactNode {
  return (
    <FormPage
      record={auditFlow}
      paths={flowPaths}
      preset={{ nodes: [NEW_NODE] }}
      description="新流程保存后还需要启用。每次保存都是一个新版本，不影响已经在审批中的记录。"
    >
      <Designer />
    </FormPage>
  );
}
