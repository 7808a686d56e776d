import { systemPages } from '@/domain/catalog/menu';
import { MESSAGES_PATH } from '@/domain/discussion/places';
import { NOTICES_PATH } from '@/domain/notices/notice';
import { feature } from '@/ui/define-feature';

export const notices = feature(
  { template: systemPages.template },
  { template: () => import('./templates') },
  {
    screens: [
      { path: NOTICES_PATH, title: '通知', load: async () => (await import('./centre')).NoticeCentre },
      { path: MESSAGES_PATH, title: '给我的留言', load: async () => (await import('./messages')).MessagesPage },
    ],
  },
);
