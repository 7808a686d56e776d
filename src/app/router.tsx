import { createBrowserRouter, replace, type RouteObject } from 'react-router-dom';
import { loadChunk } from '@/api/chunks';
import { LOGIN_PATH } from '@/domain/identity/sign-in';
import { isAppPath } from '@/domain/values/text';
import { approval } from '@/features/approval/feature';
import { finance } from '@/features/finance/feature';
import { home } from '@/features/home/feature';
import { identity } from '@/features/identity/feature';
import { notices } from '@/features/notices/feature';
import { reference } from '@/features/reference/feature';
import { services } from '@/features/services/feature';
import { office } from '@/features/office/feature';
import type { Screen } from '@/ui/feature';
import { Crashed, NotFound } from './shell/dead-ends';
import { Shell } from './shell/shell';

const features = [home, notices, services, approval, office, finance, identity, reference];

const screens = features.flatMap((feature) => feature.screens);
export const recordViews = features.flatMap((feature) => feature.views ?? []);

const REDIRECTS = { '/': '/welcome', [LOGIN_PATH]: '/welcome', '/admin': '/admin/roles', '*': '/404' };

function routeOf(screen: Screen): RouteObject {
  return { path: screen.path, handle: screen, lazy: async () => ({ Component: await loadChunk(screen.load) }) };
}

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
