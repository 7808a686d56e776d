import { Button, SimpleGrid } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { nodePreset } from '@/domain/approval/flow';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { auditModes } from '@/domain/terms/approval';
import { Labelled } from '@/ui/controls/controls';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs, useField } from '@/ui/form/inputs';
import { Page, Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded } from '@/ui/states';
import { useMay } from '@/ui/viewer';
import { NodeBox } from './diagram';
import { SubjectsInput, useSubjectNames } from './subjects-input';

type Preset = Dto<typeof nodePreset>;

function Reviewers(): ReactNode {
  const [subjects, fallback] = [useField(nodePreset, 'subjects'), useField(nodePreset, 'fallback')];
  return (
    <>
      <Labelled label="审批人" required error={subjects.error}>
        <SubjectsInput value={subjects.value} onChange={subjects.onChange} />
      </Labelled>
      <Labelled label="后备人选" hint="没有人可以审批时，按顺序改请他们" error={fallback.error}>
        <SubjectsInput value={fallback.value} onChange={fallback.onChange} />
      </Labelled>
    </>
  );
}

function Presets({ items, onEdit }: { items: Preset[]; onEdit: (preset: Preset) => void }): ReactNode {
  const may = useMay(nodePreset);
  const nameOf = useSubjectNames(items.flatMap(({ subjects, fallback }) => [...subjects, ...(fallback ?? [])]));
  return (
    <SimpleGrid as="ul" gridTemplateColumns="repeat(auto-fill, minmax(min(300px, 100%), 1fr))" gap={4}>
      {items.map((preset) => (
        <NodeBox
          as="li"
          key={preset.id}
          maxW="none"
          colour="brand"
          title={preset.desc}
          tools={
            <>
              {may('Delete') && <DeleteButton record={nodePreset} dto={preset} inRow />}
              {may('Edit') && (
                <Button variant="ghost" size="xs" aria-label={`编辑${preset.desc}`} onClick={() => onEdit(preset)}>
                  编辑
                </Button>
              )}
            </>
          }
          tags={[
            auditModes[preset.auditMode],
            preset.deadlineHours !== null && `${preset.deadlineHours} 小时内`,
            Boolean(preset.fallback?.length) &&
              `后备：${preset.fallback?.map(nameOf).join('、').replaceAll('角色：', '')}`,
          ]}
        >
          {preset.subjects.map(nameOf).join('、')}
        </NodeBox>
      ))}
    </SimpleGrid>
  );
}

export function PresetsPage(): ReactNode {
  const presets = useQuery(query(callsOf(nodePreset).getAll, { sorting: 'desc', maxResultCount: 1000 }));
  const may = useMay(nodePreset);
  const [editing, setEditing] = useState<{ dto?: Preset }>();
  return (
    <Page
      narrow
      description="常用的节点存在这里，设计流程时直接插入。插入的是副本，以后修改这里不会改变已有的流程。"
      actions={
        may('Create') && (
          <Button onClick={() => setEditing({})}>
            <Plus /> 新建
          </Button>
        )
      }
    >
      <Loaded query={presets}>
        {({ items }) =>
          items.length > 0 ? (
            <Presets items={items} onEdit={(dto) => setEditing({ dto })} />
          ) : (
            <Panel>
              <Empty title="还没有预定义节点" hint="例如“财务复核”“理事会会签”。" />
            </Panel>
          )
        }
      </Loaded>
      {editing && (
        <FormDialog
          title={editing.dto ? `编辑“${editing.dto.desc}”` : '新建预定义节点'}
          record={nodePreset}
          dto={editing.dto}
          onClose={() => setEditing(undefined)}
        >
          <Inputs of={nodePreset} names={['desc', 'auditMode']} />
          <Reviewers />
          <Inputs of={nodePreset} names={['deadlineHours', 'scope']} />
        </FormDialog>
      )}
    </Page>
  );
}
