import { createBrowserRouter, replace, type RouteObject } from 'react-router-dom';
import { LOGIN_PATH } from '@/domain/identity/sign-in';
import { isAppPath } from '@/domain/values/text';
import { screens } from './features';
import { routeOf } from './route-of';
import { Crashed, NotFound } from './shell/dead-ends';
import { Shell } from './shell/shell';

const REDIRECTS = { '/': '/welcome', [LOGIN_PATH]: '/welcome', '/admin': '/admin/roles', '*': '/404' };

const forwarding: RouteObject = {
  path: '/redirect/*',
  Component: null,
  loader: ({ params, request }) =>
    replace(isAppPath(`/${params['*']}`) ? `/${params['*']}${new URL(request.url).search}` : '/404'),
};

export type Router = ReturnType<typeof createBrowserRouter>;

/** A router starts navigating as it is made, and the public pages load this file too. */
export const startRouter = (): Router =>
  createBrowserRouter([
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
