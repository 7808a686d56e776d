import { Text } from '@chakra-ui/react';
import { useCallback, useRef, type ReactNode } from 'react';
import { useBeforeUnload, useBlocker } from 'react-router-dom';
import { Confirm } from '../modal';

/** Asks before unsaved changes are left behind, and only then. */
export function LeaveGuard({
  hasChanges,
  onLeave,
}: {
  hasChanges: () => boolean;
  onLeave?: () => Promise<void>;
}): ReactNode {
  const blocker = useBlocker(hasChanges);
  const isLeaving = useRef(false);
  useBeforeUnload(useCallback((event) => (hasChanges() ? event.preventDefault() : undefined), [hasChanges]));
  if (blocker.state !== 'blocked') return null;
  const { proceed, reset } = blocker;
  return (
    <Confirm
      title="还有没保存的修改"
      label="放弃修改"
      cancelLabel="继续编辑"
      danger
      size="sm"
      action={async () => {
        await onLeave?.();
        isLeaving.current = true;
      }}
      onClose={() => {
        (isLeaving.current ? proceed : reset)();
        isLeaving.current = false;
      }}
    >
      <Text>现在离开，这些修改就不会保留。</Text>
    </Confirm>
  );
}
