import { ChakraProvider } from '@chakra-ui/react';
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { useSelector } from '@xstate/react';
import { StrictMode, useEffect, useLayoutEffect, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { I18nextProvider } from 'react-i18next';
import { RouterProvider } from 'react-router-dom';
import { bus } from '@/api/bus';
import { credentials } from '@/api/client';
import { followLiveEvents } from '@/api/live';
import { queryClient, refreshOnEvents } from '@/api/queries';
import type { SessionActor } from '@/machines/session/session';
import { RecordViews } from '@/ui/feature';
import { useMedia, usePreference } from '@/ui/preferences';
import { system } from '@/ui/theme';
import { Toasts } from '@/ui/toaster';
import { i18n } from './i18n';
import { recordViews, router } from './router';
import { SessionContext } from './shell/session';

function useAppearance(): void {
  const [theme, size] = [usePreference('theme') ?? 'system', usePreference('size') ?? 'medium'];
  const prefersDark = useMedia('(prefers-color-scheme: dark)');
  useLayoutEffect(() => {
    document.documentElement.className = theme === 'dark' || (theme === 'system' && prefersDark) ? 'dark' : 'light';
    document.documentElement.dataset.size = size;
  }, [theme, size, prefersDark]);
}

/** The screens exist only while the session machine says signed in, so nothing stays on view after a sign-out. */
function App({ session }: { session: SessionActor }): ReactNode {
  const token = useSelector(session, (snapshot) =>
    snapshot.matches('signedIn') ? snapshot.context.token?.accessToken : undefined,
  );
  useAppearance();
  useEffect(() => (token ? followLiveEvents(token) : undefined), [token]);
  return (
    <SessionContext value={session}>
      <RecordViews value={recordViews}>
        {token ? <RouterProvider router={router} /> : <div className="gate-progress" />}
      </RecordViews>
      <Toasts />
    </SessionContext>
  );
}

export function mountApp(session: SessionActor): void {
  const keepToken = (): void => void (credentials.token = session.getSnapshot().context.token?.accessToken);
  keepToken();
  session.subscribe(keepToken);
  bus.on('tokenRefused', () => session.send({ type: 'Refused' }));
  refreshOnEvents();

  // The content security policy admits only styles that carry this page's nonce.
  const styles = createCache({
    key: 'css',
    nonce: document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce,
  });
  createRoot(document.querySelector('#app') ?? document.body).render(
    <StrictMode>
      <CacheProvider value={styles}>
        <ChakraProvider value={system}>
          <I18nextProvider i18n={i18n}>
            <QueryClientProvider client={queryClient}>
              <App session={session} />
            </QueryClientProvider>
          </I18nextProvider>
        </ChakraProvider>
      </CacheProvider>
    </StrictMode>,
  );
}
