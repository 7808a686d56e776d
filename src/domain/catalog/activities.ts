import { STAFF } from '@/domain/terms/default-roles';
import { BOARD_PERMISSION } from '../activities/sign-up';
import type { PageDefinition } from '../identity/permissions';

const ORGANISERS = ['秘书长', '项目官员'] as const;
const LEADERS = ['理事长', '秘书长'] as const;
const UPKEEP = { Create: ORGANISERS, Edit: ORGANISERS, Delete: ORGANISERS };
const LISTED = { roles: [...ORGANISERS, '理事长'], actions: { ...UPKEEP, Export: ORGANISERS } } as const;
const scopes = ['Foundation', 'Partner'] as const;

export const activityPages: PageDefinition = {
  name: 'Pages.Activities',
  label: '志愿活动',
  icon: 'calendar',
  scopes,
  children: [
    { name: BOARD_PERMISSION, label: '参加活动', url: '/activities/board', scopes, roles: [...STAFF, '伙伴'] },
    {
      name: 'Pages.Activity',
      label: '活动',
      url: '/activities/activity/list',
      roles: LISTED.roles,
      actions: { ...LISTED.actions, Process: ORGANISERS, Audit: LEADERS },
    },
    { name: 'Pages.ActivityApply', label: '活动报名', url: '/activities/signUp/list', ...LISTED },
    { name: 'Pages.UserPointLog', label: '积分记录', url: '/activities/points/list', ...LISTED },
    { name: 'Pages.Store', label: '服务点', url: '/activities/store/list', roles: ORGANISERS, actions: UPKEEP },
  ],
};
