import { Center, chakra, IconButton, Menu, Portal, Span } from '@chakra-ui/react';
import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  PointerSensor,
  useSensor,
  useSensors,
  type Announcements,
} from '@dnd-kit/core';
import {
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import { useQuery } from '@tanstack/react-query';
import { GripVertical, Plus, Trash2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { conditionError, describeCondition, nodePreset, type FlowNode } from '@/domain/approval/flow';
import { callsOf } from '@/domain/records/calls';
import type { Declaration } from '@/domain/records/declaration';
import { auditModes } from '@/domain/terms/approval';
import { Arrow, Diagram, NodeBox, Terminal } from './diagram';
import { nodeProblem } from './node-editor';
import type { NameOf } from './subjects-input';

export const NEW_NODE: FlowNode = { desc: '', auditMode: 'AuditOne', subjects: [], fallback: [], scope: 'Foundation' };

// A node's id in a drag is its number, from 1.
const announcements: Announcements = {
  onDragStart: ({ active }) => `已拿起节点 ${active.id}`,
  onDragOver: ({ over }) => (over ? `移到第 ${over.id} 位` : undefined),
  onDragEnd: ({ over }) => (over ? `已放在第 ${over.id} 位` : undefined),
  onDragCancel: () => '已取消移动',
};
const ACCESSIBILITY = {
  announcements,
  screenReaderInstructions: { draggable: '按空格键拿起，用上下方向键移动，再按空格键放下。' },
};

function AddNode({ onAdd }: { onAdd: (node: FlowNode) => void }): ReactNode {
  const presets =
    useQuery(query(callsOf(nodePreset).getAll, { sorting: 'desc', maxResultCount: 1000 })).data?.items ?? [];
  const button = (
    <IconButton
      aria-label="添加节点"
      size="2xs"
      rounded="full"
      onClick={presets.length > 0 ? undefined : () => onAdd(NEW_NODE)}
    >
      <Plus />
    </IconButton>
  );
  if (presets.length === 0) return button;
  return (
    <Menu.Root lazyMount unmountOnExit>
      <Menu.Trigger asChild>{button}</Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content>
            <Menu.Item value="new" onSelect={() => onAdd(NEW_NODE)}>
              空白节点
            </Menu.Item>
            <Menu.ItemGroup>
              <Menu.ItemGroupLabel color="fg.muted" fontWeight="normal" fontSize="xs">
                预定义节点
              </Menu.ItemGroupLabel>
              {presets.map(({ id, desc, auditMode, subjects, fallback, scope, deadlineHours }) => (
                <Menu.Item
                  key={id}
                  value={id}
                  onSelect={() =>
                    onAdd({
                      desc,
                      auditMode,
                      subjects,
                      fallback: fallback ?? [],
                      scope,
                      deadlineHours: deadlineHours ?? undefined,
                    })
                  }
                >
                  {desc}
                </Menu.Item>
              ))}
            </Menu.ItemGroup>
          </Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

interface CanvasProps {
  nodes: FlowNode[];
  record?: Declaration;
  nameOf: NameOf;
  selected: number;
  showsErrors: boolean;
  onSelect: (index: number) => void;
  /** With the node to select afterwards. */
  onChange: (nodes: FlowNode[], selected: number) => void;
  /** Drawn under the selected node. */
  editor?: ReactNode;
}

function DraggableNode({
  node,
  index,
  nodes,
  record,
  nameOf,
  selected,
  showsErrors,
  onSelect,
  onChange,
}: CanvasProps & { node: FlowNode; index: number }): ReactNode {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, isDragging } = useSortable({
    id: index + 1,
    transition: null,
    attributes: { roleDescription: '可拖动的节点' },
  });
  const problem = showsErrors ? nodeProblem(node, record) : undefined;
  const tool = { variant: 'ghost', size: 'xs', zIndex: 1 } as const;
  const hasCondition = record && node.condition && !conditionError(record, node.condition);
  return (
    <Center
      ref={setNodeRef}
      width="full"
      zIndex={isDragging ? 2 : undefined}
      style={{ translate: transform ? `0 ${transform.y}px` : undefined }}
    >
      <NodeBox
        role="group"
        aria-label={`节点 ${index + 1}`}
        colour={problem ? 'red' : 'brand'}
        isMarked={index === selected}
        shadow={isDragging ? 'lg' : 'xs'}
        title={
          <chakra.button
            type="button"
            py={1}
            textAlign="start"
            cursor="pointer"
            aria-pressed={index === selected}
            _before={{ content: '""', position: 'absolute', inset: 0 }}
            onClick={() => onSelect(index)}
          >
            {index + 1}. {node.desc || '新节点'}
          </chakra.button>
        }
        tools={
          <>
            <IconButton
              {...tool}
              ref={setActivatorNodeRef}
              aria-label="拖动排序"
              cursor="grab"
              touchAction="none"
              {...attributes}
              {...listeners}
            >
              <GripVertical />
            </IconButton>
            <IconButton
              {...tool}
              aria-label="删除节点"
              onClick={() => onChange(nodes.toSpliced(index, 1), Math.max(0, selected - Number(selected >= index)))}
            >
              <Trash2 />
            </IconButton>
          </>
        }
        tags={[
          node.auditMode === 'AuditAll' && auditModes.AuditAll,
          hasCondition && node.condition && `仅当${describeCondition(record, node.condition)}`,
          node.deadlineHours !== undefined && `${node.deadlineHours} 小时内`,
          node.fallback.length > 0 && `后备：${node.fallback.map(nameOf).join('、').replaceAll('角色：', '')}`,
        ]}
      >
        {problem ? (
          <Span color="fg.error">{problem}</Span>
        ) : (
          node.subjects.map(nameOf).join('、') || <Span color="fg.muted">还没有选择审批人</Span>
        )}
      </NodeBox>
    </Center>
  );
}

export function moved(nodes: FlowNode[], from: number, to: number): FlowNode[] {
  return nodes.toSpliced(from, 1).toSpliced(to, 0, ...nodes.slice(from, from + 1));
}

/** The nodes as a diagram, to add to, reorder and pick from. */
export function FlowCanvas(props: CanvasProps): ReactNode {
  const { nodes, selected, editor, onChange } = props;
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 4 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );
  const addAt = (index: number): ReactNode => (
    <Arrow>
      <AddNode onAdd={(node) => onChange(nodes.toSpliced(index, 0, node), index)} />
    </Arrow>
  );
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      accessibility={ACCESSIBILITY}
      onDragEnd={({ active, over }) =>
        over && onChange(moved(nodes, Number(active.id) - 1, Number(over.id) - 1), Number(over.id) - 1)
      }
    >
      <SortableContext items={nodes.map((_node, index) => index + 1)} strategy={verticalListSortingStrategy}>
        <Diagram>
          <Terminal>申请人提交</Terminal>
          {nodes.map((node, index) => (
            <Fragment key={index}>
              {addAt(index)}
              <DraggableNode {...props} node={node} index={index} />
              {index === selected && editor}
            </Fragment>
          ))}
          {addAt(nodes.length)}
          <Terminal colour="green">审批通过</Terminal>
        </Diagram>
      </SortableContext>
    </DndContext>
  );
}
