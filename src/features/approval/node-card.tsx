import { Center, Flex, IconButton, Input, SimpleGrid, Spacer, Text } from '@chakra-ui/react';
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  conditionError,
  conditionFields,
  conditionOps,
  isQuantity,
  nodeScopes,
  type Condition,
  type FlowNode,
} from '@/domain/approval/flow';
import type { Declaration } from '@/domain/records/declaration';
import { Labelled, Select } from '@/ui/inputs/controls';
import { FieldInput } from '@/ui/inputs/field-input';
import { Panel } from '@/ui/page';
import { SubjectsInput } from './subjects-input';

const MODES = { AuditOne: '或签：一人同意即可', AuditAll: '会签：每个人都要同意' };

function ConditionInput({
  record,
  condition,
  onChange,
}: {
  record: Declaration;
  condition?: Condition;
  onChange: (condition?: Condition) => void;
}): ReactNode {
  const fields = Object.fromEntries(conditionFields(record));
  const field = condition && fields[condition.field];
  const choose = (name: string): void =>
    onChange(fields[name] && { field: name, op: isQuantity(fields[name]) ? 'gte' : 'eq', value: '' });
  return (
    <SimpleGrid gridColumn="1 / -1" columns={{ base: 1, sm: 3 }} gap={3}>
      <Labelled label="什么时候需要">
        <Select
          blank="总是需要"
          choices={Object.fromEntries(Object.entries(fields).map(([name, { label }]) => [name, `看${label}`]))}
          value={condition?.field ?? ''}
          onChange={choose}
        />
      </Labelled>
      {field && (
        <>
          <Labelled label="比较">
            <Select
              choices={isQuantity(field) ? conditionOps : { eq: conditionOps.eq }}
              value={condition.op}
              onChange={(op) => onChange({ ...condition, op: op as Condition['op'] })}
            />
          </Labelled>
          <Labelled label={field.label} error={condition.value === '' ? undefined : conditionError(record, condition)}>
            <FieldInput
              field={field}
              value={condition.value}
              onChange={(value) => onChange({ ...condition, value: String(value) })}
            />
          </Labelled>
        </>
      )}
    </SimpleGrid>
  );
}

interface NodeCardProps {
  node: FlowNode;
  no: number;
  isLast: boolean;
  /** The type that the flow is for, once one is chosen. */
  record?: Declaration;
  showsErrors: boolean;
  onChange: (changes: Partial<FlowNode>) => void;
  onMove: (by: -1 | 1) => void;
  onRemove: () => void;
}

export function NodeCard({
  node,
  no,
  isLast,
  record,
  showsErrors,
  onChange,
  onMove,
  onRemove,
}: NodeCardProps): ReactNode {
  const tool = { variant: 'ghost', colorPalette: 'gray', size: 'xs' } as const;
  return (
    <Panel
      role="group"
      aria-label={`节点 ${no}`}
      width="full"
      borderTopWidth={3}
      borderTopColor="brand.solid"
      pt={{ base: 3, md: 3 }}
    >
      <Flex align="center" gap={2} mb={3}>
        <Center boxSize={6} rounded="full" bg="brand.solid" color="brand.contrast" fontSize="xs">
          {no}
        </Center>
        <Text fontWeight="semibold" truncate>
          {node.desc || '新节点'}
        </Text>
        <Spacer />
        <IconButton {...tool} aria-label="上移" disabled={no === 1} onClick={() => onMove(-1)}>
          <ArrowUp />
        </IconButton>
        <IconButton {...tool} aria-label="下移" disabled={isLast} onClick={() => onMove(1)}>
          <ArrowDown />
        </IconButton>
        <IconButton {...tool} aria-label="删除节点" onClick={onRemove}>
          <Trash2 />
        </IconButton>
      </Flex>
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
          <ConditionInput
            record={record}
            condition={node.condition}
            onChange={(condition) => onChange({ condition })}
          />
        )}
        {[...node.subjects, ...node.fallback].some(({ kind }) => kind === 'Role') && (
          <Labelled label="角色成员来自">
            <Select
              choices={nodeScopes}
              value={node.scope}
              onChange={(scope) => onChange({ scope: scope as FlowNode['scope'] })}
            />
          </Labelled>
        )}
      </SimpleGrid>
    </Panel>
  );
}
