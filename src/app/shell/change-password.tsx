import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { userCalls } from '@/domain/identity/user';
import { PasswordDialog } from '@/ui/form/password-dialog';
import { Modal } from '@/ui/modal';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';
import { useSignOut } from './session';

export function ChangePassword({ onClose, cancelLabel }: { onClose: () => void; cancelLabel?: string }): ReactNode {
  const { user, application } = useViewer();
  const signOut = useSignOut();
  if (application.hasIdentityServer)
    return (
      <Modal title="修改密码" size="sm" onClose={onClose}>
        您通过单位统一的身份服务器登录，请到那里修改密码。
      </Modal>
    );
  return (
    <PasswordDialog
      title="修改密码"
      note={
        user.mustChangePassword
          ? '您用的是一次性密码。请设置自己的密码，再用它重新登录。'
          : user.hasGivenPassword
            ? '您现在的密码是管理员设置的，别人也能用它以您的名义签字。请设置自己的密码，再用它重新登录。'
            : '修改后，所有设备都需要用新密码重新登录。'
      }
      cancelLabel={cancelLabel}
      ownLabel="当前密码"
      onClose={onClose}
      save={async (currentPassword, newPassword) => {
        await request(userCalls.changePassword, { currentPassword, newPassword }, { quiet: true });
        toastSuccess('修改成功');
        signOut();
      }}
    />
  );
}

const POSTPONED = 'shanlu.passwordPostponed';

/** Stands before the app while the password is not the person's own. One that an administrator set may wait until the next sign-in. */
export function PasswordGate({ children }: { children: ReactNode }): ReactNode {
  const { user, application } = useViewer();
  const signOut = useSignOut();
  const [isPostponed, setPostponed] = useState(() => sessionStorage.getItem(POSTPONED) !== null);
  const isAsked = user.hasGivenPassword && !isPostponed && !application.isDemo && !application.hasIdentityServer;
  if (!user.mustChangePassword && !isAsked) return children;
  function postpone(): void {
    sessionStorage.setItem(POSTPONED, 'true');
    setPostponed(true);
  }
  return (
    <div className="gate">
      {user.mustChangePassword ? (
        <ChangePassword onClose={signOut} />
      ) : (
        <ChangePassword onClose={postpone} cancelLabel="下次再说" />
      )}
    </div>
  );
}
