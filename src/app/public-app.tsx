import { Box, Flex, Image } from '@chakra-ui/react';
import { useEffect, useState, type ReactNode } from 'react';
import { createBrowserRouter, Outlet, RouterProvider } from 'react-router-dom';
import { refreshOnEvents } from '@/api/queries';
import { activities } from '@/features/activities/feature';
import { calls } from '@/features/calls/feature';
import { finance } from '@/features/finance/feature';
import { identity } from '@/features/identity/feature';
import { organisations } from '@/features/organisations/feature';
import { people } from '@/features/people/feature';
import { useScreen } from '@/ui/page';
import type { PublicHeading } from '@/ui/public-owner';
import { mount } from './providers';
import { routeOf } from './route-of';
import { Crashed } from './shell/dead-ends';

function Frame(): ReactNode {
  const screen = useScreen();
  const [{ owner = '善录', title = screen?.title }, setHeading] = useState<PublicHeading>({});
  useEffect(() => void (document.title = `${title} - ${owner}`), [title, owner]);
  return (
    <>
      <Flex
        as="header"
        _print={{ display: 'none' }}
        align="center"
        gap={2.5}
        height={14}
        px={4}
        bg="sidebar.bg"
        color="white"
        fontWeight="semibold"
      >
        <Image src="/logo.svg" alt="" boxSize="30px" /> {owner}
      </Flex>
      <Box as="main" maxW="900px" mx="auto" p={{ base: 3, md: 6 }} pb={10}>
        <Outlet context={setHeading} />
      </Box>
    </>
  );
}

/** The pages for people who have no account: no session, no menu. */
export function mountPublicApp(): void {
  const children = [organisations, identity, people, activities, finance, calls]
    .flatMap(({ publicScreens = [] }) => publicScreens)
    .map(routeOf);
  const router = createBrowserRouter([
    {
      element: <Frame />,
      errorElement: <Crashed />,
      hydrateFallbackElement: <div className="gate-progress" />,
      children,
    },
  ]);
  refreshOnEvents();
  mount(<RouterProvider router={router} />);
}
