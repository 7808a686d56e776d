import { Badge, Box, Flex, Spacer, Span, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { commentCalls, orgComment, TOP_SCORE } from '@/domain/organisations/comment';
import { callsOf } from '@/domain/records/calls';
import type { Dto } from '@/domain/records/declaration';
import { Labelled, Select } from '@/ui/controls/controls';
import { FormDialog } from '@/ui/form/form-dialog';
import { Inputs, useField } from '@/ui/form/inputs';
import { DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { DeleteButton } from '@/ui/record/delete-button';
import { Loaded } from '@/ui/states';
import { RowButton } from '@/ui/tree';
import { FromNow } from '@/ui/values';
import { useMay } from '@/ui/viewer';

type Comment = Dto<typeof orgComment>;

const stars = (score: number): string => '★'.repeat(score) + '☆'.repeat(TOP_SCORE - score);
const SCORES = Object.fromEntries(
  Array.from({ length: TOP_SCORE }, (_, index) => [index + 1, `${stars(index + 1)} ${index + 1} 分`]),
);

function ScoreInput(): ReactNode {
  const { value, onChange } = useField(orgComment, 'score');
  return (
    <Labelled label="评分" maxW="xs">
      <Select choices={SCORES} blank="不评分" value={String(value)} onChange={onChange} />
    </Labelled>
  );
}

function CommentLine({ comment }: { comment: Comment }): ReactNode {
  const { id, score, content, isHidden, titles, creationTime } = comment;
  const may = useMay(orgComment);
  const toggle = useMutation({ mutationFn: () => request(isHidden ? commentCalls.show : commentCalls.hide, { id }) });
  return (
    <Box as="li" py={3} borderTopWidth={1} borderColor="border.muted">
      <Flex align="center" columnGap={2} wrap="wrap">
        <Span fontWeight="medium">{titles.creatorUserId}</Span>
        {score !== null && (
          <Span role="img" aria-label={`${score} 分`} color="orange.fg">
            {stars(score)}
          </Span>
        )}
        <Span color="fg.muted" fontSize="xs">
          <FromNow time={creationTime} />
        </Span>
        {titles.projectId && <Badge>{titles.projectId}</Badge>}
        {isHidden && <Badge colorPalette="gray">已隐藏</Badge>}
        <Spacer />
        {may('Edit') && <RowButton verb={isHidden ? '显示' : '隐藏'} of="这条评价" onClick={() => toggle.mutate()} />}
        {may('Delete') && <DeleteButton record={orgComment} dto={comment} inRow aria-label="删除这条评价" />}
      </Flex>
      <Text whiteSpace="pre-line" overflowWrap="anywhere" color={isHidden ? 'fg.muted' : undefined}>
        {content}
      </Text>
    </Box>
  );
}

export function Comments({ unitId }: { unitId: number }): ReactNode {
  const may = useMay(orgComment);
  const comments = useQuery(query(callsOf(orgComment).getAll, { organizationUnitId: unitId, maxResultCount: 1000 }));
  const dialog = (close: () => void): ReactNode => (
    <FormDialog title="写评价" record={orgComment} preset={{ organizationUnitId: unitId }} onClose={close}>
      <ScoreInput />
      <Inputs of={orgComment} names={['projectId', 'content']} />
    </FormDialog>
  );
  return (
    <Panel
      title="内部评价"
      actions={
        may('Create') && (
          <DialogButton size="xs" dialog={dialog}>
            <Plus /> 写评价
          </DialogButton>
        )
      }
    >
      <Text color="fg.muted" mb={3}>
        只有基金会的同事能看到。
      </Text>
      <Loaded query={comments}>
        {({ items }) => (
          <ul>
            {items.map((comment) => (
              <CommentLine key={comment.id} comment={comment} />
            ))}
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
