import { Box, Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { Panel } from './page';

/** A number that opens its rows. */
export function Figure({
  label,
  to,
  isUrgent,
  children,
}: {
  label: string;
  to: string;
  isUrgent?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Panel
      asChild
      flex="1 1 auto"
      minW="120px"
      py={4}
      focusVisibleRing="outside"
      _hover={{ borderColor: 'brand.border' }}
    >
      <Link to={to}>
        <Text color="fg.muted">{label}</Text>
        {/* Four sums of hundreds of millions fit one row of a 1280 px screen. */}
        <Text
          fontSize="clamp(1.125rem, 1.5vw, 1.5rem)"
          fontWeight="semibold"
          minH="1.5em"
          color={isUrgent ? 'orange.fg' : undefined}
        >
          {children}
        </Text>
      </Link>
    </Panel>
  );
}

type Labelled = [label: string, figure: ReactNode, colour?: string];

/** A few figures in a row, above the rows that they sum up. */
export function FigureStrip({ label, figures }: { label: string; figures: (Labelled | false)[] }): ReactNode {
  return (
    <Flex
      role="status"
      aria-label={label}
      wrap="wrap"
      columnGap={10}
      rowGap={2}
      bg="bg.subtle"
      rounded="l2"
      px={4}
      py={3}
    >
      {figures
        .filter((figure) => figure !== false)
        .map(([name, figure, color]) => (
          <Box key={name}>
            <Text color="fg.muted" fontSize="xs">
              {name}
            </Text>
            <Text fontSize="lg" fontWeight="semibold" color={color}>
              {figure}
            </Text>
          </Box>
        ))}
    </Flex>
  );
}
