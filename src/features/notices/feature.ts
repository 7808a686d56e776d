import { NOTICES_PATH, noticeTemplate } from '@/domain/notices/notice';
import { recordScreens, type Feature } from '@/ui/feature';
import { templatePaths } from './paths';

export const notices: Feature = {
  screens: [
    { path: NOTICES_PATH, title: '通知', load: async () => (await import('./centre')).NoticeCentre },
    ...recordScreens(noticeTemplate, templatePaths, () => import('./templates')),
  ],
};
