import { Badge, Flex, Text, type ButtonProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import {
  content,
  contentCommands,
  contentStatuses,
  moveCalls,
  type Article,
  type ContentCommand,
  type Move,
} from '@/domain/cms/content';
import { cmsPages } from '@/domain/cms/pages';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { contentLife } from '@/machines/content/machine';
import type { Offering } from '@/machines/lifecycle';
import { Commands, type Offer } from '@/ui/commands';
import { pathTo } from '@/ui/feature';
import { Confirm } from '@/ui/modal';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';

const COLOURS = { Draft: 'gray', Published: 'green', Deleted: 'red' };

export function StatusBadges({ article: { status, isSticky } }: { article: Article }): ReactNode {
  return (
    <Flex as="span" display="inline-flex" gap={1}>
      <Badge colorPalette={COLOURS[status]}>{contentStatuses[status]}</Badge>
      {isSticky && <Badge colorPalette="orange">已置顶</Badge>}
    </Flex>
  );
}

function lookOf(command: ContentCommand, inRow: boolean): ButtonProps & { main?: boolean } {
  const color = command === 'MoveToTrash' || command === 'Delete' ? 'fg.error' : undefined;
  if (inRow) return { main: true, variant: 'ghost', size: 'xs', px: 1.5, color };
  if (command === 'Publish' || command === 'RestoreFromTrash') return { main: true, order: 1 };
  return { color, ...(color && { order: -1, me: 'auto' }) };
}

/** The article's machine, as it answers one person. */
const lifeFor = (permissions: readonly string[]): Offering<Article, ContentCommand> => ({
  ...contentLife,
  moves: (article, type) => contentLife.step(article, { type, permissions }) !== undefined,
});

export function ContentActions({ article, inRow = false }: { article: Article; inRow?: boolean }): ReactNode {
  const { id, title } = article;
  const navigate = useNavigate();
  async function move(command: Move): Promise<void> {
    await request(moveCalls[command], { id });
    toastSuccess(command === 'RestoreFromTrash' ? '已恢复为草稿' : `已${contentCommands[command]}`);
    await refreshService(content.service);
  }
  async function erase(): Promise<void> {
    await request(callsOf(content).delete, { id }, { quiet: true });
    toastSuccess('已彻底删除');
    if (!inRow) await navigate(cmsPages.trash.url, { replace: true });
  }
  const dialog = (close: () => void): ReactNode => (
    <Confirm title={`彻底删除“${title}”`} label="彻底删除" size="sm" danger action={erase} onClose={close}>
      <Text>文章连同它的图片、附件和评论都会删除，不能恢复。</Text>
    </Confirm>
  );
  function offerOf(command: ContentCommand): Offer {
    const look = {
      ...lookOf(command, inRow),
      'aria-label': inRow ? `${contentCommands[command]} ${title}` : undefined,
    };
    if (command === 'Delete') return { ...look, dialog };
    return {
      ...look,
      request: () => (command === 'Update' ? navigate(pathTo(pathsOf(content).edit, id)) : move(command)),
    };
  }
  const offers = Object.fromEntries(
    (Object.keys(contentCommands) as ContentCommand[]).map((one) => [one, offerOf(one)]),
  );
  return <Commands life={lifeFor(useViewer().permissions)} of={article} offers={offers} />;
}
