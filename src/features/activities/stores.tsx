import { store } from '@/domain/activities/store';
import { plainScreens } from '@/ui/record/plain-screens';

export const { List, Form, Detail } = plainScreens(
  { of: store, title: '服务点', names: ['name', 'address', 'location', 'phone'] },
  {
    columns: ['name', 'address', 'phone'],
    description: '同事和伙伴在“参加活动”页能看到这些服务点。',
  },
);
