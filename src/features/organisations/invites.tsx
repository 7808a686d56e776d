import { Badge, Flex, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { partnerApplication } from '@/domain/organisations/application';
import { hasExpired, inviteCalls, inviteLink, partnerInvite } from '@/domain/organisations/invite';
import { pathsOf } from '@/domain/pages/page';
import type { Dto } from '@/domain/records/declaration';
import { RequestButton } from '@/ui/commands';
import { CopyField } from '@/ui/controls/copy-field';
import { FormPage } from '@/ui/form/form-page';
import { Inputs } from '@/ui/form/inputs';
import { ListPage } from '@/ui/list/list-page';
import { Panel, QuietButton, TextLink } from '@/ui/page';
import { Fact, Facts } from '@/ui/record/facts';
import { RecordPage } from '@/ui/record/record-page';
import { Notice, RefusalNotice } from '@/ui/states';
import { toastError, toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { useMay } from '@/ui/viewer';

type Invite = Dto<typeof partnerInvite>;

function standingOf(invite: Invite): { label: string; colour: string; isOpen?: boolean } {
  if (invite.hasUsed) return { label: '已申请', colour: 'green' };
  if (hasExpired(invite, new Date())) return { label: '已过期', colour: 'gray' };
  return { label: invite.organizationUnitId === null ? '未使用' : '填写中', colour: 'blue', isOpen: true };
}

const standing = (invite: Invite): ReactNode => (
  <Badge colorPalette={standingOf(invite).colour}>{standingOf(invite).label}</Badge>
);

async function testQueue(): Promise<void> {
  if ((await request(inviteCalls.testQueue, {})).isHandled) toastSuccess('发送队列工作正常');
  else toastError('发送队列没有处理测试任务', '邮件会延迟发出，请联系管理员。');
}

export function List(): ReactNode {
  return (
    <ListPage
      record={partnerInvite}
      actions={
        <RequestButton hideBelow="md" request={testQueue}>
          测试发送队列
        </RequestButton>
      }
      description="每个邀请码只能用于一份加入申请。"
      columns={[
        'organizationName',
        { id: 'standing', label: '状态', width: 90, cell: standing },
        'emailAddress',
        'mobile',
        'expiryDate',
        'inviteCode',
      ]}
      moreColumns={['sentDate', 'creatorUserId', 'creationTime']}
      filters={['hasUsed', 'emailAddress', 'mobile']}
    />
  );
}

export function Form(): ReactNode {
  return (
    <FormPage record={partnerInvite}>
      <Inputs
        of={partnerInvite}
        title="邀请"
        names={['organizationName', 'emailAddress', 'mobile', 'expiryDate', 'content']}
      />
    </FormPage>
  );
}

function Unused({ invite }: { invite: Invite }): ReactNode {
  const may = useMay(partnerInvite);
  const send = useMutation({
    mutationFn: () => request(inviteCalls.send, { id: invite.id }, { quiet: true }),
    onSuccess: () => toastSuccess('邮件已排队发送'),
  });
  return (
    <>
      <CopyField
        label="邀请链接"
        text={location.origin + inviteLink(invite.inviteCode)}
        hint="可以用微信或短信发给对方，在手机上就能填写。拿到链接的人都能用它申请，请不要公开。"
      />
      {invite.emailAddress && (
        <Flex align="center" gap={3} wrap="wrap">
          {may('Edit') && (
            <QuietButton loading={send.isPending} onClick={() => send.mutate()}>
              {invite.sentDate ? '再发一次邮件' : '发送邮件'}
            </QuietButton>
          )}
          <Text color="fg.muted">
            {invite.sentDate ? `已于 ${invite.sentDate} 发往 ${invite.emailAddress}` : '还没有发过邮件'}
          </Text>
        </Flex>
      )}
      <RefusalNotice error={send.error} />
    </>
  );
}

function Used({ invite }: { invite: Invite }): ReactNode {
  const may = useMay(partnerInvite);
  const reissue = useMutation({
    mutationFn: () => request(inviteCalls.reissueLink, { id: invite.id }, { quiet: true }),
  });
  return (
    <>
      <Text>
        对方已经提交申请。
        <TextLink to={`${pathsOf(partnerApplication).list}?organizationUnitId=${invite.organizationUnitId}`}>
          查看申请
        </TextLink>
      </Text>
      {reissue.data ? (
        <CopyField label="申请链接" text={reissue.data.link} hint="请只发给申请人。以前的链接已经失效。" />
      ) : (
        may('Edit') && (
          <QuietButton alignSelf="start" loading={reissue.isPending} onClick={() => reissue.mutate()}>
            对方找不到申请链接？重新生成
          </QuietButton>
        )
      )}
      <RefusalNotice error={reissue.error} />
    </>
  );
}

function InviteFacts(): ReactNode {
  const { dto } = useShown(partnerInvite);
  return (
    <>
      <Panel title={dto.hasUsed ? '申请' : '发给对方'}>
        <Stack gap={4}>
          {dto.hasUsed && <Used invite={dto} />}
          {!dto.hasUsed &&
            (standingOf(dto).isOpen ? (
              <Unused invite={dto} />
            ) : (
              <Notice status="warning">邀请已过期。编辑有效期后，原来的链接可以继续使用。</Notice>
            ))}
        </Stack>
      </Panel>
      <Facts of={partnerInvite} title="邀请" names={['inviteCode', 'expiryDate', 'emailAddress', 'mobile', 'content']}>
        <Fact label="状态">{standing(dto)}</Fact>
      </Facts>
    </>
  );
}

export const Detail = (): ReactNode => (
  <RecordPage record={partnerInvite}>
    <InviteFacts />
  </RecordPage>
);
