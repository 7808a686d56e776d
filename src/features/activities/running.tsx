import { Button, Flex, Image, Text } from '@chakra-ui/react';
import { QrCode } from 'lucide-react';
import type { ReactNode } from 'react';
import { download, request, urlOf } from '@/api/client';
import { refreshService } from '@/api/queries';
import { activity as record, activityCalls, periodFields, type Activity } from '@/domain/activities/activity';
import { getMiniProgramCode } from '@/domain/services/mini-program';
import { activityLife, movesOf, type ActivityMove } from '@/machines/activity/machine';
import { Commands, RequestButton, type Offer } from '@/ui/commands';
import { CommandDialog } from '@/ui/form/command-dialog';
import { Confirm, DialogButton, Modal } from '@/ui/modal';
import { Fact } from '@/ui/record/facts';

const CONSEQUENCES: Record<ActivityMove, string> = {
  Close: '此后不能自行报名。已报名的人仍可签到，组织者仍可添加名单。',
  Reopen: '大家又可以自行报名了。',
  Finish:
    '已签到的人会得到积分，其中的志愿者还会记上服务时长；提前结束的，时长只算到现在。此后更正名单，积分和时长会跟着变。',
  Cancel: '已报名的用户会收到通知，没有账号的志愿者请另行告知。取消后不能恢复。',
};

function CheckInCode({ activity: { id, title }, onClose }: { activity: Activity; onClose: () => void }): ReactNode {
  const save = async (): Promise<void> =>
    download(getMiniProgramCode, { scene: await request(activityCalls.getCheckInCode, { id }) });
  const footer = (
    <>
      <RequestButton request={save}>下载小程序码</RequestButton>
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

function offerOf(activity: Activity, move: ActivityMove): Offer {
  async function send(): Promise<void> {
    const status = activityLife.after(activity, move) ?? activity.status;
    await request(activityCalls.changeStatus, { id: activity.id, status }, { quiet: true });
    await refreshService(record.service);
  }
  const [label, danger] = [activityLife.verbOf(move), move === 'Cancel'];
  return {
    color: danger ? 'fg.error' : undefined,
    dialog: (onClose) => (
      <Confirm
        {...{ label, danger, onClose }}
        title={`${label}：${activity.title}`}
        cancelLabel="先不"
        size="sm"
        action={send}
      >
        <Text>{CONSEQUENCES[move]}</Text>
      </Confirm>
    ),
  };
}

export function Running({ activity }: { activity: Activity }): ReactNode {
  if (movesOf(activity.status).length === 0) return null;
  const offers = Object.fromEntries(
    (Object.keys(CONSEQUENCES) as ActivityMove[]).map((move) => [move, offerOf(activity, move)]),
  );
  const rescheduling = (close: () => void): ReactNode => (
    <CommandDialog
      title={`改期：${activity.title}`}
      note="已报名的用户会收到通知，没有账号的志愿者请另行告知。"
      fields={periodFields}
      start={activity}
      send={(values) => request(activityCalls.reschedule, { ...values, id: activity.id }, { quiet: true })}
      onClose={close}
    />
  );
  return (
    <Fact label="组织" wide>
      <Flex gap={2} wrap="wrap" mt={1}>
        {activityLife.can(activity, 'CheckIn') && (
          <DialogButton main dialog={(close) => <CheckInCode activity={activity} onClose={close} />}>
            <QrCode />
            签到码
          </DialogButton>
        )}
        <DialogButton dialog={rescheduling}>改期</DialogButton>
        <Commands life={activityLife} of={activity} offers={offers} />
      </Flex>
    </Fact>
  );
}
