import {
  Box,
  Button,
  Flex,
  Heading,
  Link,
  Stack,
  Text,
  type BoxProps,
  type ButtonProps,
  type LinkProps,
} from '@chakra-ui/react';
import type { ComponentProps, ReactNode } from 'react';
import { Link as RouterLink, useMatches } from 'react-router-dom';
import type { Screen } from './feature';

export const useScreen = (): Screen | undefined => useMatches().at(-1)?.handle as Screen | undefined;

interface PageProps {
  /** The screen's own title if left out. */
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** For forms and records, whose lines should not run across a wide screen. */
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, description, actions, narrow, children }: PageProps): ReactNode {
  const screen = useScreen();
  return (
    <Stack gap={4} width="full" maxW={narrow ? '1120px' : undefined} mx="auto">
      <Flex gap={3} align="center" justify="space-between" wrap="wrap">
        <Box minW={0}>
          <Heading as="h1" size="xl" overflowWrap="anywhere">
            {title ?? screen?.title}
          </Heading>
          {description && (
            <Text color="fg.muted" mt={0.5}>
              {description}
            </Text>
          )}
        </Box>
        {actions && (
          <Flex gap={2} wrap="wrap">
            {actions}
          </Flex>
        )}
      </Flex>
      {children}
    </Stack>
  );
}

export function Panel({
  title,
  actions,
  children,
  ...props
}: Omit<BoxProps, 'title'> & { title?: string; actions?: ReactNode }): ReactNode {
  return (
    <Box
      as="section"
      bg="bg.panel"
      borderWidth={1}
      borderColor="border.muted"
      rounded="l3"
      p={{ base: 4, md: 5 }}
      minW={0}
      {...props}
    >
      {title ? (
        <>
          <Flex align="center" justify="space-between" gap={3} mb={4}>
            <Heading as="h2" size="md">
              {title}
            </Heading>
            {actions}
          </Flex>
          {children}
        </>
      ) : (
        children
      )}
    </Box>
  );
}

/** A page's buttons, in view however long the page is. While a message is written they stay below it, or 同意 would cover 发送. */
export function ActionBar({ children }: { children: ReactNode }): ReactNode {
  return (
    <Flex
      role="group"
      aria-label="操作"
      position="sticky"
      bottom={{ base: 2, md: 3 }}
      zIndex={4}
      gap={2}
      wrap="wrap"
      align="center"
      justify="end"
      px={4}
      py={3}
      bg="bg.panel"
      borderWidth={1}
      rounded="l3"
      shadow="md"
      data-action-bar
      _empty={{ display: 'none' }}
    >
      {children}
    </Flex>
  );
}

/** Any button but the one that the screen is for. */
export const QuietButton = (props: ComponentProps<typeof Button>): ReactNode => (
  <Button variant="outline" colorPalette="gray" bg="bg.panel" {...props} />
);

export function LinkButton({
  to,
  quiet,
  children,
  ...props
}: ButtonProps & { to: string; quiet?: boolean }): ReactNode {
  const Look = quiet ? QuietButton : Button;
  return (
    <Look asChild {...props}>
      <RouterLink to={to}>{children}</RouterLink>
    </Look>
  );
}

export function TextLink({ to, children, ...props }: LinkProps & { to: string }): ReactNode {
  return (
    <Link asChild {...props}>
      <RouterLink to={to}>{children}</RouterLink>
    </Link>
  );
}
