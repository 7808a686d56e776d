import { Box, Button, Flex, Span, Stack, Text, Textarea } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { comment, commentHosts, replyToComment, type CommentHost } from '@/domain/cms/comment';
import { cmsPages } from '@/domain/cms/pages';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { treeOf, type TreeNode } from '@/domain/records/tree';
import { pathTo } from '@/ui/feature';
import { FilterBar } from '@/ui/list/filter-bar';
import { Pager } from '@/ui/list/pager';
import { useList } from '@/ui/list/use-list';
import { Page, Panel, QuietButton, TextLink } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Empty, Loaded, RefusalNotice } from '@/ui/states';
import { FromNow } from '@/ui/values';
import { useMay, useViewer } from '@/ui/viewer';
import { albumPaths } from './paths';

type Comment = Dto<typeof comment>;

const calls = callsOf(comment);
const QUIET = { quiet: true };
const SMALL = { variant: 'ghost', size: 'xs', px: 1.5, minW: 0 } as const;

interface ComposerProps {
  label: string;
  start?: string;
  send: (content: string) => Promise<unknown>;
  onClose?: () => void;
}

function Composer({ label, start = '', send, onClose }: ComposerProps): ReactNode {
  const [text, setText] = useState(start);
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => send(text).then(() => refreshService(comment.service)),
    onSuccess() {
      setText('');
      onClose?.();
    },
  });
  return (
    <Stack>
      <Textarea
        aria-label={label}
        placeholder={label}
        rows={2}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <RefusalNotice error={error} />
      <Flex gap={2} justify="end">
        {onClose && <QuietButton onClick={onClose}>取消</QuietButton>}
        <Button variant="subtle" loading={isPending} disabled={!text.trim()} onClick={() => mutate()}>
          发送
        </Button>
      </Flex>
    </Stack>
  );
}

function Entry({ item, about }: { item: Comment; about?: ReactNode }): ReactNode {
  const { id, version, content, titles } = item;
  const may = useMay(comment);
  const isOwn = item.creatorUserId === useViewer().user.id;
  const [writing, setWriting] = useState<'reply' | 'edit'>();
  const close = (): void => setWriting(undefined);
  return (
    <Stack gap={1}>
      <Flex align="center" columnGap={2} wrap="wrap">
        <Span fontWeight="medium">{titles.creatorUserId}</Span>
        {about}
        <Span color="fg.muted" fontSize="xs" me="auto">
          <FromNow time={item.creationTime} />
          {version > 1 && '（改过）'}
        </Span>
        {may('Create') && (
          <Button {...SMALL} onClick={() => setWriting('reply')}>
            回复
          </Button>
        )}
        {isOwn && may('Edit') && (
          <Button {...SMALL} onClick={() => setWriting('edit')}>
            修改
          </Button>
        )}
        {may('Delete') && (isOwn || may('Moderate')) && (
          <DeleteButton {...SMALL} bg="none" record={comment} dto={item} />
        )}
      </Flex>
      {writing === 'edit' ? (
        <Composer
          label="修改评论"
          start={content}
          onClose={close}
          send={(text) => request(calls.update, { id, version, content: text }, QUIET)}
        />
      ) : (
        <Text whiteSpace="pre-wrap" overflowWrap="anywhere">
          {content}
        </Text>
      )}
      {writing === 'reply' && (
        <Composer
          label={`回复${titles.creatorUserId ?? ''}`}
          onClose={close}
          send={(text) => request(replyToComment, { parentId: id, content: text }, QUIET)}
        />
      )}
    </Stack>
  );
}

/** Replies stand one step in, however deep they go, each naming whom it answers. */
function repliesTo(parent: TreeNode<Comment>): ReactNode[] {
  return parent.children.flatMap((reply) => [
    <Box as="li" key={reply.id} ms={4} ps={3} borderStartWidth={2}>
      <Entry item={reply} about={<Span color="fg.muted">回复 {parent.titles.creatorUserId}</Span>} />
    </Box>,
    ...repliesTo(reply),
  ]);
}

export function Comments(host: { hostType: CommentHost; hostId: string }): ReactNode {
  const may = useMay(comment);
  const all = useQuery({
    ...query(calls.getAll, { ...host, sorting: 'id', maxResultCount: 1000 }, QUIET),
    enabled: may('List'),
  });
  if (!may('List')) return null;
  return (
    <Panel title="同事的评论" aria-label="同事的评论">
      <Loaded query={all}>
        {({ items }) => (
          <Stack as="ul" gap={3} mb={4} _empty={{ display: 'none' }}>
            {treeOf(items).flatMap((root) => [
              <li key={root.id}>
                <Entry item={root} />
              </li>,
              ...repliesTo(root),
            ])}
          </Stack>
        )}
      </Loaded>
      {may('Create') && (
        <Composer
          label="写评论，只有同事能看到"
          send={(content) => request(calls.create, { ...host, content }, QUIET)}
        />
      )}
    </Panel>
  );
}

function HostLink({ item: { hostType, hostId, hostTitle, parentId } }: { item: Comment }): ReactNode {
  return (
    <Span color="fg.muted" overflowWrap="anywhere">
      {parentId ? '回复于' : '评论了'}
      {commentHosts[hostType]}{' '}
      <TextLink
        variant="underline"
        display="inline"
        to={pathTo((hostType === 'Album' ? albumPaths : cmsPages.content.paths).detail, hostId)}
      >
        {hostTitle}
      </TextLink>
    </Span>
  );
}

export function CommentList(): ReactNode {
  const list = useList(comment);
  return (
    <Page narrow description="同事对文章和相册的评论，最新的在前。网站上看不到它们。">
      <Panel py={{ base: 3, md: 4 }} px={4}>
        <FilterBar list={list} names={['keyword', 'hostType']} />
      </Panel>
      <Panel p={0}>
        <Loaded query={list.rows}>
          {({ items, totalCount }) => (
            <>
              {totalCount === 0 && (
                <Empty title={Object.keys(list.filters).length > 0 ? '没有符合条件的评论' : '还没有评论'} />
              )}
              <ul>
                {(items as Comment[]).map((item) => (
                  <Box as="li" key={item.id} px={4} py={3} borderBottomWidth={1} borderColor="border.muted">
                    <Entry item={item} about={<HostLink item={item} />} />
                  </Box>
                ))}
              </ul>
              <Pager state={list} total={totalCount} />
            </>
          )}
        </Loaded>
      </Panel>
    </Page>
  );
}
