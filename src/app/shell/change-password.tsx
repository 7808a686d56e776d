import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { userCalls } from '@/domain/identity/user';
import { PasswordDialog } from '@/ui/form/password-dialog';
import { Modal } from '@/ui/modal';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';
import { useSignOut } from './session';

export function ChangePassword({ onClose }: { onClose: () => void }): ReactNode {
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
          : '修改后，所有设备都需要用新密码重新登录。'
      }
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
