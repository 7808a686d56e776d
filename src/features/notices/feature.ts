import { NOTICES_PATH, noticeTemplate } from '@/domain/notices/notice';
import type { Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { templatePaths } from './paths';

export const notices: Feature = {
  screens: [
    { path: NOTICES_PATH, title: '通知', load: async () => (await import('./centre')).NoticeCentre },
    ...recordScreens(noticeTemplate, templatePaths, () => import('./templates')),
  ],
};
