import { STAFF, type DefaultRole } from '../identity/default-roles';
import type { PageDefinition } from '../identity/permissions';

const BOTH = ['Foundation', 'Partner'] as const;
const OFFICERS = ['项目官员', '秘书长'] as const;
const TEAM = [...OFFICERS, '员工'] as const;
const FIELD_WORKERS = [...TEAM, '伙伴'] as const;
const EVERYONE = [...STAFF, '伙伴'] as const;

const written = (authors: readonly DefaultRole[]) => ({ Create: authors, Edit: authors, Delete: authors });

export const peoplePages: readonly PageDefinition[] = [
  {
    name: 'Pages.Volunteering',
    label: '志愿者与培训',
    icon: 'book',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.Volunteer',
        label: '志愿者',
        url: '/volunteer/list',
        scopes: BOTH,
        roles: [...FIELD_WORKERS, '理事长'],
        actions: { ...written(FIELD_WORKERS), Audit: [...OFFICERS, '伙伴'], Export: OFFICERS },
      },
      {
        name: 'Pages.Train',
        label: '培训',
        url: '/trains/index',
        scopes: BOTH,
        staffActions: true,
        roles: EVERYONE,
        actions: written(TEAM),
      },
      {
        name: 'Pages.TrainRecord',
        label: '培训报名',
        url: '/trains/signUps',
        scopes: BOTH,
        roles: EVERYONE,
        actions: { ...written(EVERYONE), Export: TEAM },
      },
    ],
  },
];
