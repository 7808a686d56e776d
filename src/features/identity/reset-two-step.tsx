import { Input, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { twoStepCalls } from '@/domain/identity/two-step';
import { user } from '@/domain/identity/user';
import { Labelled } from '@/ui/controls/controls';
import { Confirm, DialogButton } from '@/ui/modal';
import { toastSuccess } from '@/ui/toaster';
import { useShown } from '@/ui/use-record';
import { useViewer } from '@/ui/viewer';

function Dialog({ onClose }: { onClose: () => void }): ReactNode {
  const { dto } = useShown(user);
  const [adminPassword, setAdminPassword] = useState('');
  async function reset(): Promise<void> {
    await request(twoStepCalls.reset, { adminPassword, userId: dto.id }, { quiet: true });
    toastSuccess('已重置两步验证');
  }
  return (
    <Confirm title={`重置${dto.fullName}的两步验证`} label="重置" size="sm" danger action={reset} onClose={onClose}>
      <Text color="fg.muted">
        请先当面或打电话确认是本人的要求。重置后，对方现有的登录立即失效，只凭密码就能登录，然后重新设置两步验证。
      </Text>
      <Labelled label="您自己的密码" required>
        <Input
          type="password"
          autoComplete="current-password"
          value={adminPassword}
          onChange={({ target }) => setAdminPassword(target.value)}
        />
      </Labelled>
    </Confirm>
  );
}

export function ResetTwoStep(): ReactNode {
  const { dto } = useShown(user);
  const viewer = useViewer();
  if (!dto.hasTwoStep || dto.id === viewer.user.id) return null;
  return <DialogButton dialog={(close) => <Dialog onClose={close} />}>重置两步验证</DialogButton>;
}
