import { Suspense, type ReactNode } from 'react';
import { lazily } from '../feature';
import type { Filtering } from './use-list';

const ViewMenu = lazily(async () => (await import('./view-menu')).ViewMenu);

/** Saved views, among a list's buttons. The rows do not wait for them. */
export const Views = ({ state }: { state: Filtering }): ReactNode => (
  <Suspense>
    <ViewMenu state={state} />
  </Suspense>
);
