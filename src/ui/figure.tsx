import { Text } from '@chakra-ui/react';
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
        <Text fontSize="2xl" fontWeight="semibold" minH="1.5em" color={isUrgent ? 'orange.fg' : undefined}>
          {children}
        </Text>
      </Link>
    </Panel>
  );
}
