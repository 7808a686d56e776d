import { Badge, Button, Flex, Text, type ButtonProps } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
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
import { possibleCommands } from '@/machines/content/machine';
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

function lookOf(command: ContentCommand, inRow: boolean): ButtonProps {
  const color = command === 'MoveToTrash' || command === 'Delete' ? 'fg.error' : undefined;
  if (inRow) return { variant: 'ghost', size: 'xs', px: 1.5, color };
  if (command === 'Publish' || command === 'RestoreFromTrash') return { order: 1 };
  return { variant: 'outline', colorPalette: 'gray', color, ...(color && { order: -1, me: 'auto' }) };
}

/** One button for each event that the machine accepts from this person. */
export function ContentActions({ article, inRow = false }: { article: Article; inRow?: boolean }): ReactNode {
  const { id, title } = article;
  const { permissions } = useViewer();
  const navigate = useNavigate();
  const [isErasing, setErasing] = useState(false);
  const { mutate, isPending } = useMutation({
    mutationFn: async (move: Move) => {
      await request(moveCalls[move], { id });
      toastSuccess(move === 'RestoreFromTrash' ? '已恢复为草稿' : `已${contentCommands[move]}`);
      await refreshService(content.service);
    },
  });

  function press(command: ContentCommand): void {
    if (command === 'Update') void navigate(pathTo(pathsOf(content).edit, id));
    else if (command === 'Delete') setErasing(true);
    else mutate(command);
  }
  async function erase(): Promise<void> {
    await request(callsOf(content).delete, { id }, { quiet: true });
    toastSuccess('已彻底删除');
    if (!inRow) await navigate(cmsPages.trash.url, { replace: true });
  }

  return (
    <>
      {possibleCommands(article, permissions).map((command) => (
        <Button
          key={command}
          {...lookOf(command, inRow)}
          aria-label={inRow ? `${contentCommands[command]} ${title}` : undefined}
          disabled={isPending}
          onClick={() => press(command)}
        >
          {contentCommands[command]}
        </Button>
      ))}
      {isErasing && (
        <Confirm
          title={`彻底删除“${title}”`}
          label="彻底删除"
          size="sm"
          danger
          action={erase}
          onClose={() => setErasing(false)}
        >
          <Text>文章连同它的图片、附件和评论都会删除，不能恢复。</Text>
        </Confirm>
      )}
    </>
  );
}
