import { CHECK_IN_PATH } from '@/domain/activities/activity';
import { activityPages } from '@/domain/activities/pages';
import { OPEN_CHECK_IN_PATH, PASS_PATH } from '@/domain/identity/sign-in';
import { below, feature } from '@/ui/define-feature';

export const activities = feature(
  activityPages,
  {
    board: async () => (await import('./board')).Board,
    activity: () => import('./activities'),
    signUp: () => import('./sign-ups'),
    points: () => import('./points'),
    store: () => import('./stores'),
  },
  {
    screens: [below(activityPages.board, CHECK_IN_PATH, '活动签到', async () => (await import('./check-in')).CheckIn)],
    publicScreens: [
      { path: PASS_PATH, title: '我的志愿服务', load: async () => (await import('./visitors')).PassPage },
      { path: OPEN_CHECK_IN_PATH, title: '活动签到', load: async () => (await import('./visitors')).OpenCheckIn },
    ],
  },
);
