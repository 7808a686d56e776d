import { activityMenu } from '@/domain/activities/pages';
import { callMenu } from '@/domain/calls/pages';
import { cmsMenu } from '@/domain/cms/pages';
import { financeMenu } from '@/domain/finance/pages';
import { formMenu } from '@/domain/forms/pages';
import type { Gathering, PageDefinition } from '@/domain/identity/permissions';
import { officeMenu } from '@/domain/office/pages';
import { payrollMenu } from '@/domain/payroll/pages';
import { peopleMenus } from '@/domain/people/pages';
import { projectMenus } from '@/domain/projects/pages';
import type { DefaultRole } from '@/domain/terms/default-roles';
import { menu } from './menu';

/** Groups that are shown as one, for someone who sees the first of them. */
export const joinedGroups: readonly Gathering[] = [
  { of: [...projectMenus, callMenu], label: '项目管理', names: ['Projects', 'Proyectos', '事業管理'] },
  {
    of: [...peopleMenus.slice(1), activityMenu],
    label: '志愿服务',
    names: ['Volunteer service', 'Servicio voluntario', 'ボランティア支援'],
  },
  { of: [officeMenu, formMenu] },
  { of: [financeMenu, payrollMenu] },
];

export const tabSets: readonly Gathering[] = menu.flatMap(({ tabs }) => (typeof tabs === 'object' ? tabs : []));

/** A gathering has no permission, so its translations go by this name. */
export const nameOfGathering = ({ of }: Gathering): string => `Gathered.${of[0]?.name}`;

/** The group that a role sees first. For someone with several roles, the earliest here decides. */
export const ownAreas: readonly [DefaultRole, PageDefinition | undefined][] = [
  ['财务', financeMenu],
  ['项目官员', projectMenus[0]],
  ['秘书长', projectMenus[0]],
  ['理事长', projectMenus[0]],
  ['网站编辑', cmsMenu],
  ['员工', officeMenu],
];
