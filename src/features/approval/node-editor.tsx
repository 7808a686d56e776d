import { Input, SimpleGrid, Stack } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import {
  conditionError,
  DEADLINE_RULE,
  flowNode,
  nodePreset,
  nodeScopes,
  subjectsIn,
  type FlowNode,
} from '@/domain/approval/flow';
import type { Declaration } from '@/domain/records/declaration';
import { foldWidth } from '@/domain/values/reading';
import { Labelled, Select } from '@/ui/controls/controls';
import { ConditionInput } from './condition-input';
import { SubjectsInput } from './subjects-input';

const MODES = { AuditOne: '或签：一人同意即可', AuditAll: '会签：每个人都要同意' };

/** As a form holds it, where a condition's value may still be empty or unreadable. */
export function nodeProblem(node: FlowNode, record?: Declaration): string | undefined {
  if (node.subjects.length === 0) return '请选择审批人';
  return (
    flowNode.safeParse(node).error?.issues[0]?.message ??
    (record && node.condition && conditionError(record, node.condition))
  );
}

interface NodeEditorProps {
  node: FlowNode;
  /** The type that the flow is for, once one is chosen. */
  record?: Declaration;
  showsErrors: boolean;
  onChange: (changes: Partial<FlowNode>) => void;
}

export function NodeEditor({ node, record, showsErrors, onChange }: NodeEditorProps): ReactNode {
  const hasSoundDeadline = flowNode.shape.deadlineHours.safeParse(node.deadlineHours).success;
  // Kept as typed while it is no number, so that the mistake stays in view.
  function setDeadline(typed: string): void {
    const digits = foldWidth(typed);
    onChange({ deadlineHours: /^\d{1,6}$/.test(digits) ? Number(digits) : ((typed || undefined) as undefined) });
  }
  return (
    <Stack gap={4}>
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap={4}>
        <Labelled label="节点名称" required error={showsErrors && !node.desc.trim() ? '请填写节点名称' : undefined}>
          <Input
            maxLength={50}
            placeholder="如：财务复核"
            value={node.desc}
            onChange={({ target }) => onChange({ desc: target.value })}
          />
        </Labelled>
        <Labelled label="有多人时">
          <Select
            choices={MODES}
            value={node.auditMode}
            onChange={(auditMode) => onChange({ auditMode: auditMode as FlowNode['auditMode'] })}
          />
        </Labelled>
      </SimpleGrid>
      <Labelled
        label="审批人"
        required
        error={showsErrors && node.subjects.length === 0 ? '请选择审批人' : undefined}
        hint="申请人不会收到自己的记录"
      >
        <SubjectsInput value={node.subjects} onChange={(subjects) => onChange({ subjects })} />
      </Labelled>
      <Labelled label="后备人选" hint="没有人可以审批时，按顺序改请他们">
        <SubjectsInput value={node.fallback} onChange={(fallback) => onChange({ fallback })} />
      </Labelled>
      {record && (
        <ConditionInput record={record} condition={node.condition} onChange={(condition) => onChange({ condition })} />
      )}
      <SimpleGrid columns={{ base: 1, sm: 2 }} gap={4}>
        <Labelled
          label={nodePreset.fields.deadlineHours.label}
          hint={nodePreset.fields.deadlineHours.hint}
          error={hasSoundDeadline ? undefined : DEADLINE_RULE}
        >
          <Input
            inputMode="numeric"
            placeholder="不限"
            value={node.deadlineHours ?? ''}
            onChange={({ target }) => setDeadline(target.value)}
          />
        </Labelled>
        {subjectsIn(node).some(({ kind }) => kind === 'Role') && (
          <Labelled label="角色成员来自">
            <Select
              choices={nodeScopes}
              value={node.scope}
              onChange={(scope) => onChange({ scope: scope as FlowNode['scope'] })}
            />
          </Labelled>
        )}
      </SimpleGrid>
    </Stack>
  );
}
