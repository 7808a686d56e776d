import { Badge, Button, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { linkCalls, MAX_INVITED } from '@/domain/identity/password-links';
import { linkWays, user } from '@/domain/identity/user';
import type { Dto } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import { SelectionBar, type Selection } from '@/ui/list/selection';
import { Confirm } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';
import { InviteDialog } from './invite';

/** With an identity server there are no passwords to set. */
export function useMayInvite(): boolean {
  const { application } = useViewer();
  return useMay(user)('ResetPassword') && !application.hasIdentityServer;
}

export function Standing({
  isActive,
  hasPassword,
  invitation,
}: Pick<Dto<typeof user>, 'isActive' | 'hasPassword' | 'invitation'>): ReactNode {
  const { application } = useViewer();
  if (!isActive) return <Badge colorPalette="gray">已停用</Badge>;
  if (invitation?.problem) return <Badge colorPalette="red">邀请未发出</Badge>;
  if (hasPassword || application.hasIdentityServer) return <Badge colorPalette="green">在用</Badge>;
  return invitation ? <Badge colorPalette="blue">已邀请</Badge> : <Badge colorPalette="orange">待邀请</Badge>;
}

export function InviteSelected({ selection }: { selection: Selection }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <SelectionBar selection={selection} unit="人" most={MAX_INVITED}>
        <Button onClick={() => setOpen(true)}>邀请</Button>
      </SelectionBar>
      {isOpen && <InviteDialog names={selection.names} onDone={selection.remove} onClose={() => setOpen(false)} />}
    </>
  );
}

export function InviteButtons(): ReactNode {
  const { id, fullName, isActive, hasPassword, invitation } = useShown(user).dto;
  const [dialog, setDialog] = useState<'invite' | 'cancel'>();
  const close = (): void => setDialog(undefined);
  if (!useMayInvite() || !isActive) return null;
  const Invite = hasPassword || invitation ? QuietButton : Button;
  return (
    <>
      {invitation && <QuietButton onClick={() => setDialog('cancel')}>撤销邀请</QuietButton>}
      <Invite onClick={() => setDialog('invite')}>{invitation ? '重新邀请' : '邀请'}</Invite>
      {dialog === 'invite' && <InviteDialog names={{ [id]: fullName }} onClose={close} />}
      {dialog === 'cancel' && (
        <Confirm
          title={`撤销对${fullName}的邀请`}
          label="撤销"
          size="sm"
          danger
          action={() => request(linkCalls.cancel, { id }, { quiet: true })}
          onClose={close}
        >
          <Text color="fg.muted">链接立即失效。对方仍然可以用“忘记密码”；不想让对方登录，请停用账号。</Text>
        </Confirm>
      )}
    </>
  );
}

export function InvitationNotice(): ReactNode {
  const { isActive, hasPassword, invitation } = useShown(user).dto;
  const { application } = useViewer();
  if (invitation?.problem) return <Notice status="error">邀请没有发出：{invitation.problem}</Notice>;
  if (invitation)
    return (
      <Notice status="info">
        已用{linkWays[invitation.way]}邀请，链接在 {chinaTime(invitation.expiresAt).slice(0, 16)} 之前有效。
      </Notice>
    );
  if (hasPassword || !isActive || application.hasIdentityServer) return null;
  return <Notice status="warning">还没有密码，也没有有效的邀请。邀请之后，对方就可以自己设置密码。</Notice>;
}
