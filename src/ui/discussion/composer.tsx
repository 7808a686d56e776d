import { Button, Flex, IconButton, Span, Stack, Text } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useIsMutating, useMutation } from '@tanstack/react-query';
import { AtSign, Eye, Lock, Paperclip, X } from 'lucide-react';
import { useId, type ReactNode, type RefObject } from 'react';
import { request } from '@/api/client';
import { refreshService } from '@/api/queries';
import { discussionCalls, type Host, type Message, type Named, type Thread } from '@/domain/discussion/calls';
import { excerptOf, splitAtMentions } from '@/domain/discussion/text';
import { AttachmentsInput, UPLOADING } from '../controls/attachments';
import { Check } from '../controls/controls';
import { QuietButton } from '../page';
import { RefusalNotice } from '../states';
import { toastSuccess } from '../toaster';
import { useIsStaff } from '../viewer';
import { MentionInput, type MentionInputHandle } from './mention-input';
import { Quote } from './message';
import type { DraftState, Typed } from './use-draft';

/** Not a `:has()` on the bar, which would restyle a long form for each key. */
const ACTIONS_BELOW = { 'main [data-action-bar]': { position: 'static' } } as const;

const QUIET = { variant: 'ghost', colorPalette: 'gray', size: 'xs' } as const;

function mentionedIn({ text, picked }: Typed): number[] {
  const names = picked.map(({ name }) => name);
  const pieces = splitAtMentions(text, names);
  return [...new Set(picked.filter(({ name }) => pieces.includes(`@${name}`)).map(({ id }) => id))];
}

function sentText(toldNames: string[] | null): string {
  if (!toldNames) return '已发送';
  if (toldNames.length === 0) return '已发送，没有通知别人';
  return `已发送，并通知了${toldNames.slice(0, 3).join('、')}${toldNames.length > 3 ? `等 ${toldNames.length} 人` : ''}`;
}

type WhoSeesProps = { id: string; partner?: Named; isStaff: boolean; thread: Thread };

function WhoSees({ id, partner, isStaff, thread }: WhoSeesProps): ReactNode {
  const isInternal = isStaff && !partner;
  const own = thread.isPartnersDraft ? '这是草稿，提交之后基金会才能看到这条留言' : '基金会和贵机构能看到这条留言';
  const readers = partner ? `${partner.name}能看到这条留言` : own;
  return (
    <Flex id={id} aria-live="polite" gap={1.5} fontWeight="medium" color={partner ? 'orange.fg' : 'fg.muted'}>
      <Span mt={0.5} flexShrink={0}>
        {isInternal ? <Lock size={15} /> : <Eye size={15} />}
      </Span>
      {isInternal ? '内部留言，只有基金会的同事能看到' : readers}
    </Flex>
  );
}

/** A reply may go to no partner but the one that saw what it answers. */
const partnersFor = ({ partners }: Thread, answered?: Message): Named[] =>
  partners.filter(({ id }) => !answered || answered.partner?.id === id);

interface ComposerProps extends DraftState {
  host: Host;
  thread: Thread;
  typed: Typed;
  input: RefObject<MentionInputHandle | null>;
}

export function Composer({ host, thread, typed, change, discard, input }: ComposerProps): ReactNode {
  const [isStaff, whoSeesId] = [useIsStaff(), useId()];
  const { text, files } = typed;
  const answered = thread.items.find(({ id }) => id === typed.replyToId);
  const offered = partnersFor(thread, answered);
  const partner = offered.find(({ id }) => id === typed.partnerId);
  const audience = { ...host, organizationUnitId: partner?.id };
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      const said = { text, replyToId: answered?.id, mentionedUserIds: mentionedIn(typed) };
      const attachmentIds = files?.map(({ id }) => id);
      const { toldNames } = await request(
        discussionCalls.send,
        { ...audience, ...said, attachmentIds },
        { quiet: true },
      );
      await refreshService('Discussion');
      discard();
      toastSuccess(sentText(toldNames));
    },
  });
  const isUploading = useIsMutating({ mutationKey: UPLOADING }) > 0;
  const isEmpty = text.trim() === '' && !files?.length;
  const send = (): void => (isEmpty || isUploading || isPending ? undefined : mutate());

  return (
    <Stack
      data-composer
      role="group"
      aria-label="写留言"
      gap={2.5}
      p={3}
      borderWidth={1}
      rounded="l2"
      bg={partner ? 'orange.subtle' : 'bg.subtle'}
      borderColor={partner ? 'orange.solid' : 'border'}
    >
      <Global styles={ACTIONS_BELOW} />
      <WhoSees thread={thread} id={whoSeesId} partner={partner} isStaff={isStaff} />
      {answered && (
        <Flex align="center" justify="space-between" gap={2}>
          <Quote authorName={answered.authorName} excerpt={excerptOf(answered)} />
          <IconButton {...QUIET} aria-label="不再引用" onClick={() => change({ replyToId: undefined })}>
            <X />
          </IconButton>
        </Flex>
      )}
      <MentionInput
        ref={input}
        audience={audience}
        text={text}
        placeholder="输入 @ 可以提醒某个人"
        describedBy={whoSeesId}
        readOnly={isPending}
        onChange={(next, person) =>
          change(({ picked }) => ({ text: next, picked: person ? [...picked, person] : picked }))
        }
        onSend={send}
      />
      {files && (
        <AttachmentsInput
          files={files}
          canRemove={() => true}
          onRemove={(file) => change({ files: files.filter((other) => other !== file) })}
          onAdd={(added) => change((before) => ({ files: [...(before.files ?? []), ...added] }))}
        />
      )}
      {offered.map(({ id, name }) => (
        <Check
          key={id}
          alignSelf="start"
          colorPalette="orange"
          checked={id === partner?.id}
          onChange={(isMarked) => change({ partnerId: isMarked ? id : undefined })}
        >
          让{name}也看到
        </Check>
      ))}
      <RefusalNotice error={error} />
      <Flex align="center" gap={1} wrap="wrap">
        <IconButton {...QUIET} aria-label="提醒某个人" title="提醒某个人" onClick={() => input.current?.beginMention()}>
          <AtSign />
        </IconButton>
        {!files && (
          <IconButton {...QUIET} aria-label="附上文件" title="附上文件" onClick={() => change({ files: [] })}>
            <Paperclip />
          </IconButton>
        )}
        <Flex ms="auto" align="center" gap={2}>
          <Text color="fg.muted" fontSize="xs" hideBelow="lg">
            Ctrl+Enter 发送
          </Text>
          <QuietButton onClick={discard}>{isEmpty ? '取消' : '放弃'}</QuietButton>
          <Button loading={isPending} disabled={isEmpty || isUploading} onClick={send}>
            {partner ? '发给伙伴' : '发送'}
          </Button>
        </Flex>
      </Flex>
    </Stack>
  );
}
