import { Button, Flex, Menu, Portal, Span, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { f } from '@/domain/records/fields';
import { filtersOf } from '@/domain/records/filters';
import { MAX_VIEW_NAME, savedViewCalls as calls, usableParams, type SavedView } from '@/domain/records/saved-views';
import { CommandDialog } from '../form/command-dialog';
import { Confirm, Modal } from '../modal';
import { QuietButton, useScreen } from '../page';
import { toastError } from '../toaster';
import { RowButton } from '../tree';
import type { Filtering } from './use-list';

const FIELDS = { name: f.text('视图名称', { required: true, maxLength: MAX_VIEW_NAME }) };
const QUIET = { quiet: true };

const asText = (params: SavedView['params']): string =>
  String(Object.entries(params).toSorted((a, b) => (a[0] < b[0] ? -1 : 1)));
const thenRefresh = (write: Promise<unknown>): Promise<void> => write.then(() => refreshService('SavedView'));

function ManageViews({ views, onClose }: { views: SavedView[]; onClose: () => void }): ReactNode {
  const [editing, edit] = useState<{ view: SavedView; isDeleting?: boolean }>();
  const back = (): void => edit(undefined);
  if (editing?.isDeleting)
    return (
      <Confirm
        title={`删除视图“${editing.view.name}”`}
        label="删除"
        size="sm"
        danger
        action={() => thenRefresh(request(calls.delete, { id: editing.view.id }, QUIET))}
        onClose={back}
      >
        <Text color="fg.muted">只删除这组筛选条件，不影响记录。</Text>
      </Confirm>
    );
  if (editing)
    return (
      <CommandDialog
        title="给视图改名"
        fields={FIELDS}
        start={{ name: editing.view.name }}
        send={({ name }) => thenRefresh(request(calls.rename, { id: editing.view.id, name: String(name) }, QUIET))}
        onClose={back}
      />
    );
  return (
    <Modal title="管理视图" size="sm" onClose={onClose} footer={<Button onClick={onClose}>完成</Button>}>
      {views.length === 0 && <Text color="fg.muted">这个列表没有视图。</Text>}
      {views.map((view) => (
        <Flex key={view.id} align="center">
          <Text flex={1} overflowWrap="anywhere">
            {view.name}
          </Text>
          <RowButton verb="改名" of={view.name} onClick={() => edit({ view })} />
          <RowButton verb="删除" of={view.name} color="fg.error" onClick={() => edit({ view, isDeleting: true })} />
        </Flex>
      ))}
    </Modal>
  );
}

/** The person's saved filters for this list. */
export function ViewMenu({ state }: { state: Filtering }): ReactNode {
  const { record, filters, params } = state;
  const screen = useScreen();
  const list = screen?.aliasOf ?? screen?.path ?? record.name;
  const views = useQuery(query(calls.getAll, { list }, QUIET)).data?.items ?? [];
  const [dialog, setDialog] = useState<'save' | 'manage'>();
  const close = (): void => setDialog(undefined);
  const current = { ...filters, ...(params.sorting && { sorting: params.sorting }) };
  const isPlain = Object.keys(current).length === 0;
  const shown = views.find((view) => !isPlain && asText(usableParams(record, view.params)) === asText(current));

  function apply(view: SavedView): void {
    const usable = usableParams(record, view.params);
    const cleared = Object.fromEntries(filtersOf(record).map(({ param }) => [param, '']));
    state.set({ ...cleared, sorting: '', ...usable });
    const lost = Object.keys(view.params).length - Object.keys(usable).length;
    if (lost > 0) toastError(`“${view.name}”有 ${lost} 个条件已不存在`, '只按其余的条件筛选，列出的记录可能比以前多。');
  }

  return (
    <>
      <Menu.Root lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
        <Menu.Trigger asChild>
          <QuietButton color={shown && 'brand.fg'}>
            <Span truncate maxW="10em">
              {shown?.name ?? '视图'}
            </Span>
            <ChevronDown />
          </QuietButton>
        </Menu.Trigger>
        <Portal>
          <Menu.Positioner>
            <Menu.Content css={{ '& [role=menuitem]': { py: 2.5 } }}>
              {views.map((view) => (
                <Menu.Item
                  key={view.id}
                  value={view.id}
                  color={view === shown ? 'brand.fg' : undefined}
                  onSelect={() => apply(view)}
                >
                  {view.name}
                </Menu.Item>
              ))}
              {views.length > 0 && <Menu.Separator />}
              {!shown && (
                <Menu.Item value="save" disabled={isPlain} onSelect={() => setDialog('save')}>
                  {isPlain ? '筛选后可以存为视图' : '把当前筛选存为视图'}
                </Menu.Item>
              )}
              {views.length > 0 && (
                <Menu.Item value="manage" onSelect={() => setDialog('manage')}>
                  管理视图
                </Menu.Item>
              )}
            </Menu.Content>
          </Menu.Positioner>
        </Portal>
      </Menu.Root>
      {dialog === 'save' && (
        <CommandDialog
          title="存为视图"
          note="记住现在的筛选条件和排序。视图只有您自己看得到，换一台设备也在。"
          fields={FIELDS}
          send={({ name }) => thenRefresh(request(calls.create, { list, name: String(name), params: current }, QUIET))}
          onClose={close}
        />
      )}
      {dialog === 'manage' && <ManageViews views={views} onClose={close} />}
    </>
  );
}
