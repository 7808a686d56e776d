import type { PageDefinition } from '@/domain/identity/permissions';
import { BOTH, LEADERS, OFFICERS, OPEN_TO_ALL, writtenBy } from '@/domain/pages/access';
import { recordPage, type Pages } from '@/domain/pages/page';
import { activity, activityStatuses } from './activity';
import { pointLog } from './points';
import { BOARD_PERMISSION, signUp, signUpStatuses } from './sign-up';
import { store } from './store';

const LISTED = { roles: [...OFFICERS, '理事长'], actions: { ...writtenBy(OFFICERS), Export: OFFICERS } } as const;

export const activityPages = {
  board: {
    name: BOARD_PERMISSION,
    label: '参加活动',
    url: '/activities/board',
    ...OPEN_TO_ALL,
    names: ['Take part', 'Participar', '活動に参加'],
  },
  activity: recordPage(activity, '/activities/activity/list', {
    roles: LISTED.roles,
    actions: { ...LISTED.actions, Process: OFFICERS, Audit: LEADERS },
    names: ['Activities', 'Actividades', '活動'],
  }),
  signUp: recordPage(signUp, '/activities/signUp/list', {
    ...LISTED,
    names: ['Sign-ups', 'Inscripciones', '参加申込'],
  }),
  points: recordPage(pointLog, '/activities/points/list', { ...LISTED, names: ['Points', 'Puntos', 'ポイント履歴'] }),
  store: recordPage(store, '/activities/store/list', {
    roles: OFFICERS,
    actions: writtenBy(OFFICERS),
    names: ['Service points', 'Puntos de atención', 'サービス拠点'],
  }),
} satisfies Pages;

export const activityMenu: PageDefinition = {
  name: 'Pages.Activities',
  label: '志愿活动',
  icon: 'calendar',
  scopes: BOTH,
  names: ['Volunteering', 'Voluntariado', 'ボランティア活動'],
  children: Object.values(activityPages),
  tabs: 'all',
};

export const activityEnums = { ActivityApplyStatus: signUpStatuses, ActivityStatus: activityStatuses };
