import { Button, Flex, Image, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { QrCode } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { download, request, urlOf } from '@/api/client';
import { refreshService } from '@/api/queries';
import { activity as record, activityCalls, periodFields, type Activity } from '@/domain/activities/activity';
import { getMiniProgramCode } from '@/domain/services/mini-program';
import { activityLife, activityMoves, movesOf, type ActivityMove } from '@/machines/activity/machine';
import { CommandDialog } from '@/ui/form/command-dialog';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Fact } from '@/ui/record/facts';

const CONSEQUENCES: Record<ActivityMove, string> = {
  Close: '此后不能自行报名。已报名的人仍可签到，组织者仍可添加名单。',
  Reopen: '大家又可以自行报名了。',
  Finish:
    '已签到的人会得到积分，其中的志愿者还会记上服务时长；提前结束的，时长只算到现在。此后更正名单，积分和时长会跟着变。',
  Cancel: '已报名的用户会收到通知，没有账号的志愿者请另行告知。取消后不能恢复。',
};

function CheckInCode({ activity: { id, title }, onClose }: { activity: Activity; onClose: () => void }): ReactNode {
  const { mutate, isPending } = useMutation({
    mutationFn: async () =>
      download(getMiniProgramCode, { scene: await request(activityCalls.getCheckInCode, { id }) }),
  });
  const footer = (
    <>
      <QuietButton loading={isPending} onClick={() => mutate()}>
        下载小程序码
      </QuietButton>
      <Button asChild>
        <a href={urlOf(activityCalls.getQr, { id })} download>
          下载二维码
        </a>
      </Button>
    </>
  );
  return (
    <Modal title={`签到码：${title}`} size="sm" footer={footer} onClose={onClose}>
      <Image src={urlOf(activityCalls.getQr, { id })} alt="签到二维码" boxSize={64} mx="auto" />
      <Text color="fg.muted">请在现场出示。从开始前 2 小时到结束，用手机扫码即可签到，志愿者不需要账号。</Text>
    </Modal>
  );
}

/** One button for each move that the machine accepts. */
export function Running({ activity }: { activity: Activity }): ReactNode {
  const [open, setOpen] = useState<ActivityMove | 'code' | 'date'>();
  const moves = movesOf(activity.status);
  const chosen = moves.find(({ move }) => move === open);
  const close = (): void => setOpen(undefined);
  if (moves.length === 0) return null;
  return (
    <Fact label="组织" wide>
      <Flex gap={2} wrap="wrap" mt={1}>
        {activityLife.can(activity, 'CheckIn') && (
          <Button onClick={() => setOpen('code')}>
            <QrCode />
            签到码
          </Button>
        )}
        <QuietButton onClick={() => setOpen('date')}>改期</QuietButton>
        {moves.map(({ move }) => (
          <QuietButton key={move} color={move === 'Cancel' ? 'fg.error' : undefined} onClick={() => setOpen(move)}>
            {activityMoves[move]}
          </QuietButton>
        ))}
      </Flex>
      {open === 'code' && <CheckInCode activity={activity} onClose={close} />}
      {open === 'date' && (
        <CommandDialog
          title={`改期：${activity.title}`}
          note="已报名的用户会收到通知，没有账号的志愿者请另行告知。"
          fields={periodFields}
          start={activity}
          send={(values) => request(activityCalls.reschedule, { ...values, id: activity.id }, { quiet: true })}
          onClose={close}
        />
      )}
      {chosen && (
        <Confirm
          title={`${activityMoves[chosen.move]}：${activity.title}`}
          label={activityMoves[chosen.move]}
          cancelLabel="先不"
          size="sm"
          danger={chosen.move === 'Cancel'}
          action={async () => {
            await request(activityCalls.changeStatus, { id: activity.id, status: chosen.to }, { quiet: true });
            await refreshService(record.service);
          }}
          onClose={close}
        >
          <Text>{CONSEQUENCES[chosen.move]}</Text>
        </Confirm>
      )}
    </Fact>
  );
}
