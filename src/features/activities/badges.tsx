import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { activityStatuses, type ActivityStatus } from '@/domain/activities/activity';
import { signUpStatuses, type SignUpStatus } from '@/domain/activities/sign-up';

const COLOURS = {
  Open: 'blue',
  Closed: 'orange',
  Finished: 'green',
  Cancelled: 'gray',
  SignedUp: 'blue',
  CheckedIn: 'green',
};

export const StatusBadge = ({ status }: { status: ActivityStatus | SignUpStatus }): ReactNode => (
  <Badge colorPalette={COLOURS[status]}>{{ ...activityStatuses, ...signUpStatuses }[status]}</Badge>
);
