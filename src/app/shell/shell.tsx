import { Box, Drawer, Flex, Portal } from '@chakra-ui/react';
import { useEffect, useState, type ReactNode } from 'react';
import { Outlet, ScrollRestoration, useLocation, useNavigation } from 'react-router-dom';
import { trailTo, type MenuEntry } from '@/domain/catalog/arrange-menu';
import type { Screen } from '@/ui/feature';
import { useScreen } from '@/ui/page';
import { setPreference, useIsMobile, usePreference } from '@/ui/preferences';
import { Failed } from '@/ui/states';
import { useViewer, ViewerContext } from '@/ui/viewer';
import { PasswordGate } from './change-password';
import { Forbidden } from './dead-ends';
import { EntryTabs } from './entry-tabs';
import { useMenu } from './menu';
import { Sidebar } from './sidebar';
import { TopBar, type Crumb } from './top-bar';
import { TwoStepGate } from './two-step-gate';
import { useLogin } from './use-login';

const HOME: Crumb = { label: '首页', to: '/dashboard' };

function crumbsOf(screen: Screen | undefined, parent: Screen | undefined, trail: MenuEntry[]): Crumb[] {
  if (!screen || screen.title === HOME.label) return [HOME];
  const page = trail.at(-1);
  // An entry that is named after the page would only repeat it.
  const groups = trail.slice(0, -1).flatMap(({ label }) => (label === page?.label ? [] : [{ label }]));
  return [HOME, ...groups, ...(parent ? [{ label: parent.title, to: parent.path }] : []), { label: screen.title }];
}

function Frame({ screens }: { screens: Screen[] }): ReactNode {
  const { permissions } = useViewer();
  const may = (target?: Screen): boolean => !target?.permission || permissions.includes(target.permission);
  const screen = useScreen();
  const parent = screens.find(({ path }) => path === screen?.parent);
  const entries = useMenu();
  const trail = trailTo(entries, screen?.parent ?? screen?.aliasOf ?? screen?.path);
  const tabs = screen?.parent ? [] : (trail.at(-2)?.tabs ?? []);
  const { key, pathname } = useLocation();
  const isMobile = useIsMobile();
  const isRail = usePreference('sidebar') === 'closed';
  // Tied to the visit in which it was opened, so going anywhere closes it.
  const [drawerVisit, setDrawerVisit] = useState<string>();

  if (screen?.bare)
    return (
      <Box as="main" p={{ base: 3, md: 6 }}>
        <Outlet />
      </Box>
    );
  return (
    <Flex minH="100dvh">
      {isMobile ? (
        <Drawer.Root open={drawerVisit === key} onOpenChange={() => setDrawerVisit(undefined)} placement="start">
          <Portal>
            <Drawer.Backdrop />
            <Drawer.Positioner>
              <Drawer.Content maxW="240px" aria-label="菜单">
                <Sidebar entries={entries} trail={trail} isRail={false} onExpand={() => {}} />
              </Drawer.Content>
            </Drawer.Positioner>
          </Portal>
        </Drawer.Root>
      ) : (
        <Box position="sticky" top={0} height="100dvh" width={isRail ? '58px' : '216px'} flexShrink={0}>
          <Sidebar entries={entries} trail={trail} isRail={isRail} onExpand={() => setPreference('sidebar', 'open')} />
        </Box>
      )}
      <Box flex={1} minW={0}>
        <TopBar
          screens={screens}
          crumbs={crumbsOf(screen, may(parent) ? parent : undefined, trail)}
          onToggleMenu={() => (isMobile ? setDrawerVisit(key) : setPreference('sidebar', isRail ? 'open' : 'closed'))}
        />
        {tabs.length > 1 && <EntryTabs tabs={tabs} current={trail.at(-1)} />}
        <Box as="main" key={pathname} p={{ base: 3, md: 6 }}>
          {may(screen) ? <Outlet /> : <Forbidden />}
        </Box>
      </Box>
    </Flex>
  );
}

export function Shell({ screens }: { screens: Screen[] }): ReactNode {
  const { data: viewer, error, refetch } = useLogin();
  const title = useScreen()?.title;
  const isNavigating = useNavigation().state !== 'idle';
  useEffect(() => void (document.title = title ? `${title} - 善录` : '善录'), [title]);

  if (!viewer) return error ? <Failed error={error} retry={refetch} /> : <div className="gate-progress" />;
  return (
    <ViewerContext value={viewer}>
      {isNavigating && <div className="gate-progress" role="progressbar" aria-label="正在打开页面" />}
      <PasswordGate>
        <TwoStepGate>
          <Frame screens={screens} />
        </TwoStepGate>
      </PasswordGate>
      {/* Every page that is loaded afresh has the key "default", and would open at another's scroll position. */}
      <ScrollRestoration getKey={({ key, pathname }) => (key === 'default' ? pathname : key)} />
    </ViewerContext>
  );
}
