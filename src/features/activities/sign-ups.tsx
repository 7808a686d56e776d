import { signUp, type SignUp } from '@/domain/activities/sign-up';
import { plainScreens } from '@/ui/record/plain-screens';
import { StatusBadge } from './badges';

const ACTIVITY = { id: 'activityId', label: '活动', width: 240, cell: ({ titles }: SignUp) => titles.activityId };
const STATUS = {
  id: 'status',
  label: '状态',
  width: 100,
  cell: ({ status }: SignUp) => <StatusBadge status={status} />,
};

export const { List, Form, Detail } = plainScreens(
  {
    of: signUp,
    title: '报名',
    names: ['activityId', 'volunteerId', 'userId', 'status', 'checkInTime', 'hours', 'remark'],
  },
  {
    columns: ['name', ACTIVITY, STATUS, 'checkInTime', 'hours'],
    filters: ['activityId', 'status', 'volunteerId'],
  },
);
