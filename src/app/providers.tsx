import { ChakraProvider } from '@chakra-ui/react';
import createCache from '@emotion/cache';
import { CacheProvider } from '@emotion/react';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode, useEffect, useLayoutEffect, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { queryClient } from '@/api/queries';
import { useMedia, usePreference } from '@/ui/preferences';
import { system } from '@/ui/theme';
import { Toasts } from '@/ui/toaster';

/** Paper is white, whatever the screen is. */
function usePrintInLight(): void {
  useEffect(() => {
    const [root, stop] = [document.documentElement, new AbortController()];
    function lighten(): void {
      const onScreen = root.className;
      root.className = 'light';
      addEventListener('afterprint', () => (root.className = onScreen), { once: true });
    }
    addEventListener('beforeprint', lighten, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}

function useAppearance(): void {
  const [theme, size] = [usePreference('theme') ?? 'system', usePreference('size') ?? 'medium'];
  const prefersDark = useMedia('(prefers-color-scheme: dark)');
  useLayoutEffect(() => {
    document.documentElement.className = theme === 'dark' || (theme === 'system' && prefersDark) ? 'dark' : 'light';
    document.documentElement.dataset.size = size;
  }, [theme, size, prefersDark]);
}

function Themed({ children }: { children: ReactNode }): ReactNode {
  useAppearance();
  usePrintInLight();
  return (
    <>
      {children}
      <Toasts />
    </>
  );
}

/** Draws the signed-in app or the public pages, inside what both need. */
export function mount(app: ReactNode): void {
  // The content security policy admits only styles that carry this page's nonce.
  const styles = createCache({
    key: 'css',
    nonce: document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce,
  });
  createRoot(document.querySelector('#app') ?? document.body).render(
    <StrictMode>
      <CacheProvider value={styles}>
        <ChakraProvider value={system}>
          <QueryClientProvider client={queryClient}>
            <Themed>{app}</Themed>
          </QueryClientProvider>
        </ChakraProvider>
      </CacheProvider>
    </StrictMode>,
  );
}
