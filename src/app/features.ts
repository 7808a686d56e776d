import { activities } from '@/features/activities/feature';
import { approval } from '@/features/approval/feature';
import { calls } from '@/features/calls/feature';
import { cms } from '@/features/cms/feature';
import { finance } from '@/features/finance/feature';
import { forms } from '@/features/forms/feature';
import { help } from '@/features/help/feature';
import { home } from '@/features/home/feature';
import { identity } from '@/features/identity/feature';
import { longJobs } from '@/features/long-jobs/feature';
import { notices } from '@/features/notices/feature';
import { office } from '@/features/office/feature';
import { organisations } from '@/features/organisations/feature';
import { payroll } from '@/features/payroll/feature';
import { people } from '@/features/people/feature';
import { projects } from '@/features/projects/feature';
import { reference } from '@/features/reference/feature';
import { services } from '@/features/services/feature';
import { statecharts } from '@/features/statecharts/feature';
import { upkeep } from '@/features/upkeep/feature';

export const features = [
  home,
  notices,
  longJobs,
  services,
  upkeep,
  approval,
  office,
  projects,
  calls,
  people,
  finance,
  cms,
  organisations,
  forms,
  help,
  activities,
  payroll,
  identity,
  reference,
  statecharts,
];

export const screens = features.flatMap((feature) => feature.screens);
export const homePanels = features.flatMap((feature) => feature.homePanels ?? []);
export const projectTabs = features.flatMap((feature) => feature.projectTabs ?? []);
export const recordViews = features.flatMap((feature) => feature.views);
