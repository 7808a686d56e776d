import { STAFF, type DefaultRole } from '@/domain/terms/default-roles';
import type { PageDefinition } from '../identity/permissions';

const BOTH = ['Foundation', 'Partner'] as const;
const OFFICERS = ['项目官员', '秘书长'] as const;
const LEADERS = ['理事长', '秘书长'] as const;
const TEAM = [...OFFICERS, '员工'] as const;
const FIELD_WORKERS = [...TEAM, '伙伴'] as const;
const EVERYONE = [...STAFF, '伙伴'] as const;

const written = (authors: readonly DefaultRole[]) => ({ Create: authors, Edit: authors, Delete: authors });

const BENEFICIARY_PAGE = { scopes: BOTH, roles: [...FIELD_WORKERS, '理事长', '财务'] } as const;
const BENEFICIARY_ACTIONS = { ...written(FIELD_WORKERS), Export: OFFICERS, OpenFile: OFFICERS, Audit: LEADERS };

export const peoplePages: readonly PageDefinition[] = [
  {
    name: 'Pages.Beneficiaries',
    label: '受益人与服务',
    icon: 'users',
    scopes: BOTH,
    children: [
      {
        name: 'Pages.Beneficiary',
        label: '受益人档案',
        url: '/project/internalProjectBeneficiary/list',
        ...BENEFICIARY_PAGE,
        actions: { ...BENEFICIARY_ACTIONS, Reveal: [...OFFICERS, '财务'], Erase: ['秘书长'] },
      },
      {
        name: 'Pages.ProjectBeneficiary',
        label: '项目受益人',
        url: '/project/internalProjectProposalBeneficiary/list',
        ...BENEFICIARY_PAGE,
        actions: { ...BENEFICIARY_ACTIONS, Import: FIELD_WORKERS, OrganizationUnitMapping: OFFICERS },
      },
      {
        name: 'Pages.ServiceRecord',
        label: '服务记录',
        url: '/project/internalProjectBeneficiaryServiceRecord/list',
        ...BENEFICIARY_PAGE,
        actions: { ...BENEFICIARY_ACTIONS, Export: [...OFFICERS, '财务', '伙伴'], OpenFile: [...OFFICERS, '财务'] },
      },
      {
        name: 'Pages.AccessLog',
        label: '敏感信息访问记录',
        url: '/admin/accessLog',
        roles: LEADERS,
        actions: { Export: LEADERS },
      },
    ],
  },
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
        actions: { ...written(FIELD_WORKERS), Audit: [...OFFICERS, '伙伴'], Export: OFFICERS, Erase: ['秘书长'] },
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
