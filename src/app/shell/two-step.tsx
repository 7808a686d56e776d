import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ONCE, query } from '@/api/queries';
import { twoStepCalls as calls } from '@/domain/identity/two-step';
import { Modal } from '@/ui/modal';
import { RefusalNotice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';
import { TwoStepSetUp } from './two-step-set-up';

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
  return status && <TwoStepSetUp status={status} onCancel={onClose} onDone={onClose} />;
}
