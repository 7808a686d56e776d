import { lazy, Suspense, useState, type ReactNode } from 'react';
import { refreshService } from '@/api/queries';
import { useViewer } from '@/ui/viewer';
import { useSignOut } from './session';

const TwoStepSetUp = lazy(async () => ({ default: (await import('./two-step-set-up')).TwoStepSetUp }));

/** Stands in for the app while someone's role requires two-step sign-in and they have not set it up. */
export function TwoStepGate({ children }: { children: ReactNode }): ReactNode {
  const { mustSetUpTwoStep } = useViewer().user;
  const signOut = useSignOut();
  // The server is satisfied as soon as the code is right, while the recovery codes have still to be read.
  const [isFinishing, setFinishing] = useState(false);
  if (!mustSetUpTwoStep && !isFinishing) return children;
  return (
    <div className="gate">
      <Suspense>
        <TwoStepSetUp
          status={{ isOn: false, isRequired: true, recoveryCodesLeft: 0 }}
          onCancel={signOut}
          onEnabling={() => setFinishing(true)}
          onDone={() => void refreshService('Session').then(() => setFinishing(false))}
        />
      </Suspense>
    </div>
  );
}
