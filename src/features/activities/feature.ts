import { activity, CHECK_IN_PATH } from '@/domain/activities/activity';
import { pointLog } from '@/domain/activities/points';
import { BOARD_PERMISSION, signUp } from '@/domain/activities/sign-up';
import { store } from '@/domain/activities/store';
import { OPEN_CHECK_IN_PATH, PASS_PATH } from '@/domain/identity/sign-in';
import { recordView, type Feature } from '@/ui/feature';
import { recordScreens } from '@/ui/record-screens';
import { activityPaths, BOARD_PATH, pointPaths, signUpPaths, storePaths } from './paths';

const permission = BOARD_PERMISSION;

export const activities: Feature = {
  screens: [
    { path: BOARD_PATH, title: '参加活动', permission, load: async () => (await import('./board')).Board },
    {
      path: CHECK_IN_PATH,
      title: '活动签到',
      permission,
      parent: BOARD_PATH,
      load: async () => (await import('./check-in')).CheckIn,
    },
    ...recordScreens(activity, activityPaths, () => import('./activities')),
    ...recordScreens(signUp, signUpPaths, () => import('./sign-ups')),
    ...recordScreens(pointLog, pointPaths, () => import('./points')),
    ...recordScreens(store, storePaths, () => import('./stores')),
  ],
  publicScreens: [
    { path: PASS_PATH, title: '我的志愿服务', load: async () => (await import('./visitors')).PassPage },
    { path: OPEN_CHECK_IN_PATH, title: '活动签到', load: async () => (await import('./visitors')).OpenCheckIn },
  ],
  views: [recordView(activity, activityPaths, async () => (await import('./activities')).RecordFacts)],
};
