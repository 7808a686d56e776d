import { Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { ONCE, query, refreshService } from '@/api/queries';
import { twoStepCalls as calls } from '@/domain/identity/two-step';
import type { OutputOf } from '@/domain/wire/call';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice, RefusalNotice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';
import { CodeInput, PasswordInput, RecoveryCodes, TwoStepSetUp } from './two-step-set-up';

const FEW_CODES = 3;

interface ManageProps {
  status: OutputOf<typeof calls.getStatus>;
  onClose: () => void;
}

function Manage({ status: { isRequired, recoveryCodesLeft }, onClose }: ManageProps): ReactNode {
  const [chosen, choose] = useState<'renew' | 'disable'>();
  const [password, setPassword] = useState('');
  const [code, setCode] = useState('');
  const [codes, setCodes] = useState<string[]>();
  const leaving = isRequired ? '更换手机' : '关闭两步验证';

  async function renew(): Promise<void> {
    setCodes((await request(calls.renewRecoveryCodes, { password, code }, { quiet: true })).recoveryCodes);
  }
  async function disable(): Promise<void> {
    await request(calls.disable, { password, code }, { quiet: true });
    if (!isRequired) toastSuccess('已关闭两步验证');
    await refreshService('Session');
  }

  if (codes) return <RecoveryCodes codes={codes} onDone={onClose} />;
  if (chosen) {
    const [title, note, action] =
      chosen === 'renew'
        ? (['换一组恢复码', '原来的恢复码将全部失效。', renew] as const)
        : ([leaving, `原来的验证器和恢复码将失效。${isRequired ? '接着用新手机重新设置。' : ''}`, disable] as const);
    return (
      <Confirm title={title} label="确定" size="sm" staysOpen={chosen === 'renew'} action={action} onClose={onClose}>
        <Text color="fg.muted">{note}</Text>
        <PasswordInput value={password} onChange={setPassword} />
        <CodeInput value={code} onChange={setCode} hint="验证器显示的 6 位数字，或一个恢复码" />
      </Confirm>
    );
  }
  const footer = (
    <>
      <QuietButton onClick={() => choose('renew')}>换一组恢复码</QuietButton>
      <QuietButton onClick={() => choose('disable')}>{leaving}</QuietButton>
    </>
  );
  return (
    <Modal title="两步验证" size="sm" footer={footer} onClose={onClose}>
      <Notice status={recoveryCodesLeft > FEW_CODES ? 'success' : 'warning'}>
        两步验证已开启，还有 {recoveryCodesLeft} 个恢复码。
      </Notice>
      {isRequired && <Text color="fg.muted">您担任的角色必须使用两步验证。</Text>}
    </Modal>
  );
}

/** A person's own two-step sign-in. */
export function TwoStep({ onClose }: { onClose: () => void }): ReactNode {
  const { hasIdentityServer } = useViewer().application;
  // Read once: switching it on must not take the recovery codes off the screen.
  const { data: status, error } = useQuery({ ...query(calls.getStatus, {}), ...ONCE });
  if (hasIdentityServer || error)
    return (
      <Modal title="两步验证" size="sm" onClose={onClose}>
        {error ? <RefusalNotice error={error} /> : '您通过单位统一的身份服务器登录，请到那里设置两步验证。'}
      </Modal>
    );
  if (!status) return null;
  return status.isOn ? (
    <Manage status={status} onClose={onClose} />
  ) : (
    <TwoStepSetUp onCancel={onClose} onDone={onClose} />
  );
}
