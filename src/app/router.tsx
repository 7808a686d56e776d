import { createBrowserRouter, replace, type RouteObject } from 'react-router-dom';
import { LOGIN_PATH } from '@/domain/identity/sign-in';
import { isAppPath } from '@/domain/values/text';
import { activities } from '@/features/activities/feature';
import { approval } from '@/features/approval/feature';
import { cms } from '@/features/cms/feature';
import { finance } from '@/features/finance/feature';
import { income } from '@/features/finance/income-feature';
import { forms } from '@/features/forms/feature';
import { help } from '@/features/help/feature';
import { home } from '@/features/home/feature';
import { identity } from '@/features/identity/feature';
import { notices } from '@/features/notices/feature';
import { organisations } from '@/features/organisations/feature';
import { payroll } from '@/features/payroll/feature';
import { people } from '@/features/people/feature';
import { reference } from '@/features/reference/feature';
import { services } from '@/features/services/feature';
import { upkeep } from '@/features/upkeep/feature';
import { projects } from '@/features/projects/feature';
import { office } from '@/features/office/feature';
import { routeOf } from './route-of';
import { Crashed, NotFound } from './shell/dead-ends';
import { Shell } from './shell/shell';

const features = [
  home,
  notices,
  services,
  upkeep,
  approval,
  office,
  projects,
  people,
  finance,
  income,
  cms,
  organisations,
  forms,
  help,
  activities,
  payroll,
  identity,
  reference,
];

const screens = features.flatMap((feature) => feature.screens);
export const homePanels = features.flatMap((feature) => feature.homePanels ?? []);
export const projectTabs = features.flatMap((feature) => feature.projectTabs ?? []);
export const recordViews = features.flatMap((feature) => feature.views ?? []);

const REDIRECTS = { '/': '/welcome', [LOGIN_PATH]: '/welcome', '/admin': '/admin/roles', '*': '/404' };

const forwarding: RouteObject = {
  path: '/redirect/*',
  Component: null,
  loader: ({ params, request }) =>
    replace(isAppPath(`/${params['*']}`) ? `/${params['*']}${new URL(request.url).search}` : '/404'),
};

export const router = createBrowserRouter([
  {
    element: <Shell screens={screens} />,
    errorElement: <Crashed />,
    hydrateFallbackElement: <div className="gate-progress" />,
    children: [
      {
        errorElement: <Crashed />,
        children: [
          ...screens.map(routeOf),
          ...Object.entries(REDIRECTS).map(([path, to]) => ({ path, element: null, loader: () => replace(to) })),
          forwarding,
          { path: '/404', handle: { title: '页面不存在' }, Component: NotFound },
        ],
      },
    ],
  },
]);
