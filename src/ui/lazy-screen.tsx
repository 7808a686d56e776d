import { Suspense, type ComponentType } from 'react';
import { lazily, type Load } from './feature';
import { Loading } from './states';

/** For a type whose facts should load without its list and its form. */
export function lazyScreen(load: Load): ComponentType {
  const Screen = lazily(load);
  return () => (
    <Suspense fallback={<Loading />}>
      <Screen />
    </Suspense>
  );
}
