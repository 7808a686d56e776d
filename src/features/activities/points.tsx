import { pointLog } from '@/domain/activities/points';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: pointLog, title: '积分', names: ['volunteerId', 'userId', 'points', 'reason'] },
  {
    columns: ['reason', 'name', 'points', 'creationTime', 'creatorUserId'],
    filters: ['volunteerId', 'userId'],
    description: '活动结束时自动记入。奖励和兑换在这里手工登记。',
  },
);
