import { engagement } from '@/domain/identity/engagement';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: engagement, title: '委托', names: ['firm', 'userId', 'fromYear', 'toYear', 'endDate', 'remark'] },
  {
    description: '审计师只能在期限之内查阅所列年度的账簿和凭据。要提前结束，把日期改到昨天，或删除委托。',
    columns: ['firm', 'userId', 'fromYear', 'toYear', 'endDate'],
    filters: ['endDate'],
  },
);
