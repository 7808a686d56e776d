import { Badge, Button, Circle, Flex, Span, Stack, Text } from '@chakra-ui/react';
import { Eye, Lock } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { request } from '@/api/client';
import { discussionCalls, type Message } from '@/domain/discussion/calls';
import { splitAtMentions } from '@/domain/discussion/text';
import { AttachmentList } from '../controls/attachments';
import { Confirm, DialogButton } from '../modal';
import { FromNow } from '../values';
import { useIsStaff } from '../viewer';

const ACTION = { variant: 'ghost', colorPalette: 'gray', size: '2xs', color: 'fg.muted', px: 1.5 } as const;

export function Quote({ authorName, excerpt }: NonNullable<Message['quote']>): ReactNode {
  return (
    <Text ps={2} borderStartWidth={2} borderColor="border.emphasized" color="fg.muted" fontSize="xs" minW={0} truncate>
      回复{authorName}：{excerpt}
    </Text>
  );
}

function Words({ text, mentions }: Message): ReactNode {
  const names = mentions.map(({ name }) => name);
  const [first, ...rest] = splitAtMentions(text, names);
  return (
    <Text whiteSpace="pre-wrap" overflowWrap="anywhere" _empty={{ display: 'none' }}>
      {first}
      {rest.map((piece, index) =>
        index % 2 === 1 ? (
          piece
        ) : (
          // oxlint-disable-next-line no-array-index-key -- a message's text never moves
          <Span key={index} color="brand.fg" fontWeight="medium">
            {piece}
          </Span>
        ),
      )}
    </Text>
  );
}

function WhoSaw({ partner, isFromPartner }: Message): ReactNode {
  if (!partner)
    return (
      <Badge colorPalette="gray">
        <Lock size={11} /> 内部
      </Badge>
    );
  return (
    <Badge colorPalette="orange" maxW="full">
      <Eye size={11} />
      <Span truncate>{isFromPartner ? `来自${partner.name}` : `${partner.name}可见`}</Span>
    </Badge>
  );
}

function WithdrawButton({ id }: Message): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Confirm
      title="撤回这条留言"
      label="撤回"
      danger
      action={() => request(discussionCalls.withdraw, { id }, { quiet: true })}
      onClose={close}
    >
      <Text>文字、附件和站内通知都会删除，不能恢复。已经发出的邮件收不回来。</Text>
    </Confirm>
  );
  return (
    <DialogButton main {...ACTION} dialog={dialog}>
      撤回留言
    </DialogButton>
  );
}

interface MessageItemProps {
  message: Message;
  isNew: boolean;
  /** A link led to it. */
  isTarget: boolean;
  /** Staff can answer it where its partner sees the answer. */
  reachesPartner: boolean;
  /** Left out where nothing more can be said. */
  onReply?: (partnerId?: number) => void;
  ref?: Ref<HTMLDivElement>;
}

export function MessageItem({ message, isNew, isTarget, reachesPartner, onReply, ref }: MessageItemProps): ReactNode {
  const { authorName, isFromPartner, partner, quote, time, isMine } = message;
  const isStaff = useIsStaff();
  const frame = { as: 'li', ref, mx: -2, p: 2, rounded: 'l2', bg: isTarget ? 'brand.subtle' : undefined } as const;
  if (message.isWithdrawn)
    return (
      <Flex {...frame} ps={13} gap={2} color="fg.muted" fontSize="xs">
        {authorName}撤回了一条留言 <FromNow time={time} />
      </Flex>
    );
  return (
    <Flex {...frame} gap={3} align="start">
      <Circle
        aria-hidden
        size={8}
        colorPalette={isFromPartner ? 'orange' : 'brand'}
        bg="colorPalette.muted"
        color="fg"
        fontWeight="medium"
      >
        {/^./u.exec(authorName)}
      </Circle>
      <Stack gap={1} flex={1} minW={0}>
        <Flex align="center" columnGap={2} rowGap={0.5} wrap="wrap">
          <Span fontWeight="medium">{authorName}</Span>
          {isStaff ? <WhoSaw {...message} /> : !isFromPartner && <Badge>基金会</Badge>}
          <Span color="fg.muted" fontSize="xs">
            <FromNow time={time} />
          </Span>
          {isNew && <Badge colorPalette="red">新</Badge>}
        </Flex>
        {quote && <Quote {...quote} />}
        <Words {...message} />
        <AttachmentList files={message.attachments} />
        <Flex ms={-1.5} gap={1} _empty={{ display: 'none' }}>
          {onReply && reachesPartner && (
            <Button {...ACTION} onClick={() => onReply(partner?.id)}>
              回复伙伴
            </Button>
          )}
          {onReply && (
            <Button {...ACTION} onClick={() => onReply()}>
              {isStaff && partner ? '内部回复' : '回复'}
            </Button>
          )}
          {isMine && <WithdrawButton {...message} />}
        </Flex>
      </Stack>
    </Flex>
  );
}
