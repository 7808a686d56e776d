import { Badge, Button, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { callsOf } from '@/domain/records/calls';
import { treeOf, type TreeNode } from '@/domain/records/tree';
import { dataDictionary, dictionaryCalls, SYNC_PERMISSION, type DictionaryEntry } from '@/domain/reference/dictionary';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs } from '@/ui/form/inputs';
import { Confirm } from '@/ui/modal';
import { Page, Panel, QuietButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { RowButton, Tree } from '@/ui/tree';
import { useMay, useViewer } from '@/ui/viewer';

type Node = TreeNode<DictionaryEntry>;
type Editing = { entry: Node } | { parent?: Node; isParent: boolean };

const kindOf = ({ isParent }: { isParent: boolean }): 'Node' | 'Value' => (isParent ? 'Node' : 'Value');

function EntryDialog({ editing, onClose }: { editing: Editing; onClose: () => void }): ReactNode {
  if ('entry' in editing) {
    const { entry } = editing;
    return (
      <FormDialog title={`编辑“${entry.displayName}”`} record={dataDictionary} dto={entry} onClose={onClose}>
        <Inputs
          of={dataDictionary}
          names={['displayName', 'displayOrder', ...(entry.isParent ? [] : (['isActive'] as const))]}
        />
        <Text color="fg.muted" fontSize="xs">
          接口调用时使用的键：{entry.key}
        </Text>
      </FormDialog>
    );
  }
  const { parent, isParent } = editing;
  const displayOrder = (parent?.children.at(-1)?.displayOrder ?? (parent ? 0 : 90)) + 10;
  const noun = isParent ? '字典' : '选项';
  return (
    <FormDialog
      title={parent ? `在“${parent.displayName}”下添加${noun}` : '新建字典'}
      record={dataDictionary}
      preset={{ parentId: parent?.id, isParent, displayOrder }}
      onClose={onClose}
    >
      <Inputs of={dataDictionary} names={['displayName', 'displayOrder', 'key']} />
    </FormDialog>
  );
}

function RemoveDialog({
  entry: { id, displayName, isParent },
  onClose,
}: {
  entry: Node;
  onClose: () => void;
}): ReactNode {
  return (
    <Confirm
      title={`删除“${displayName}”`}
      label="删除"
      size="sm"
      danger
      onClose={onClose}
      action={() => request(callsOf(dataDictionary).delete, { id }, { quiet: true })}
    >
      <Text>{isParent ? '只有空的字典可以删除。' : '如果已有记录用过它，它只会停用，那些记录照常显示。'}</Text>
    </Confirm>
  );
}

function SyncDialog({ onClose }: { onClose: () => void }): ReactNode {
  async function sync(): Promise<void> {
    const { tenantCount, addedCount } = await request(dictionaryCalls.syncToTenant, {}, { quiet: true });
    toastSuccess(tenantCount === 0 ? '还没有其他租户' : `已同步到 ${tenantCount} 个租户，共新增 ${addedCount} 项`);
  }
  return (
    <Confirm title="同步到其他租户" label="同步" size="sm" action={sync} onClose={onClose}>
      <Text>把这里启用的字典和选项补给其他租户。它们已有的内容不会被修改或删除。</Text>
    </Confirm>
  );
}

export function DictionariesPage(): ReactNode {
  const may = useMay(dataDictionary);
  const maySync = useViewer().permissions.includes(SYNC_PERMISSION);
  const [dialog, setDialog] = useState<ReactNode>();
  const close = (): void => setDialog(undefined);
  const edit = (editing: Editing) => (): void => setDialog(<EntryDialog editing={editing} onClose={close} />);

  const describe = ({ isParent, isActive, isStatic, children }: Node): ReactNode => (
    <>
      {isParent && (
        <Span color="fg.muted" fontSize="xs">
          {children.length} 项
        </Span>
      )}
      {isStatic && <Badge colorPalette="gray">内置</Badge>}
      {!isActive && <Badge colorPalette="orange">已停用</Badge>}
    </>
  );
  const actions = (entry: Node): ReactNode => (
    <>
      {!entry.isStatic && may(`Delete${kindOf(entry)}`) && (
        <RowButton
          verb="删除"
          of={entry.displayName}
          color="fg.error"
          onClick={() => setDialog(<RemoveDialog entry={entry} onClose={close} />)}
        />
      )}
      {entry.isParent && may('CreateNode') && (
        <RowButton
          verb="添加下级字典"
          of={`：${entry.displayName}`}
          hideBelow="md"
          onClick={edit({ parent: entry, isParent: true })}
        />
      )}
      {entry.isParent && may('CreateValue') && (
        <RowButton verb="添加选项" of={`：${entry.displayName}`} onClick={edit({ parent: entry, isParent: false })} />
      )}
      {may(`Edit${kindOf(entry)}`) && <RowButton verb="编辑" of={entry.displayName} onClick={edit({ entry })} />}
    </>
  );

  return (
    <Page
      narrow
      description="表单中下拉选项的来源。用过的选项只会停用，不会消失。"
      actions={
        <>
          {maySync && (
            <QuietButton onClick={() => setDialog(<SyncDialog onClose={close} />)}>同步到其他租户</QuietButton>
          )}
          {may('CreateNode') && (
            <Button onClick={edit({ isParent: true })}>
              <Plus /> 新建字典
            </Button>
          )}
        </>
      }
    >
      <Panel p={0} overflow="hidden">
        <Loaded query={useQuery(query(dictionaryCalls.getTree, {}))}>
          {({ items }) => (
            <Tree
              nodes={treeOf(items)}
              openDepth={0}
              nameOf={({ displayName }) => displayName}
              describe={describe}
              actions={actions}
            />
          )}
        </Loaded>
      </Panel>
      {dialog}
    </Page>
  );
}
