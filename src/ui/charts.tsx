import { Box, Center, chakra, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';

// Plain elements and no chart library: each mark is a link with its figure in text, for the keyboard and screen readers too.

interface Bar {
  label: string;
  value: number;
  text: ReactNode;
  colour?: string;
  to: string;
}

export function BarChart({ bars }: { bars: Bar[] }): ReactNode {
  const most = Math.max(...bars.map(({ value }) => value), 1);
  return (
    <Box as="ul" mx={-2} maxH={64} overflowY="auto">
      {bars.map(({ label, value, text, colour, to }) => (
        <li key={to}>
          <Box
            asChild
            display="block"
            px={2}
            py={1}
            rounded="l2"
            focusVisibleRing="inside"
            _hover={{ bg: 'bg.subtle' }}
          >
            <Link to={to}>
              <Flex justify="space-between" gap={3}>
                <Span truncate>{label}</Span>
                <Span fontWeight="medium" flexShrink={0}>
                  {text}
                </Span>
              </Flex>
              <Box height={1.5} mt={0.5} rounded="full" bg="bg.muted">
                <Box
                  height="full"
                  rounded="full"
                  bg={colour ? `${colour}.500` : 'brand.solid'}
                  style={{ width: `${(value / most) * 100}%` }}
                />
              </Box>
            </Link>
          </Box>
        </li>
      ))}
    </Box>
  );
}

interface Column {
  label: string;
  value: number;
  /** What it is measured against, drawn in grey beside it. */
  compared: number;
  text: string;
  to: string;
}

/** A row of periods. A negative one has no bar, and its figure stands in its text. */
export function ColumnChart({ label, columns }: { label: string; columns: Column[] }): ReactNode {
  const most = Math.max(...columns.flatMap(({ value, compared }) => [value, compared]), 1);
  const bar = (value: number, bg: string): ReactNode => (
    <Box
      flex={1}
      maxW={4}
      roundedTop="xs"
      bg={bg}
      minH={value > 0 ? '2px' : 0}
      style={{ height: `${(Math.max(value, 0) / most) * 100}%` }}
    />
  );
  return (
    <Flex as="ul" aria-label={label}>
      {columns.map((column) => (
        <Box as="li" key={column.to} flex={1} minW={0}>
          <Box asChild display="block" rounded="l1" focusVisibleRing="inside" _hover={{ bg: 'bg.subtle' }}>
            <Link to={column.to} aria-label={column.text} title={column.text}>
              <Flex height={24} align="end" justify="center" gap="1px" px="3px" borderBottomWidth={1}>
                {bar(column.compared, 'gray.400')}
                {bar(column.value, 'brand.solid')}
              </Flex>
              <Box textAlign="center" fontSize="2xs" color="fg.muted" whiteSpace="nowrap">
                {column.label}
              </Box>
            </Link>
          </Box>
        </Box>
      ))}
    </Flex>
  );
}

/** Shares of a whole, around a figure. Its legend carries the numbers. */
export function Ring({
  parts,
  children,
}: {
  parts: { value: number; colour: string }[];
  children: ReactNode;
}): ReactNode {
  const sumOf = (some: typeof parts): number => some.reduce((sum, { value }) => sum + value, 0);
  const circle = { cx: 18, cy: 18, r: 15.5, fill: 'none', strokeWidth: 4 };
  return (
    <Center position="relative" boxSize={32} fontSize="2xl" fontWeight="semibold">
      <chakra.svg viewBox="0 0 36 36" position="absolute" inset={0} rotate="-90deg" color="bg.muted" aria-hidden>
        <circle {...circle} stroke="currentColor" />
        {parts.map(
          ({ value, colour }, index) =>
            value > 0 && (
              <chakra.g key={colour} color={`${colour}.500`}>
                <circle
                  {...circle}
                  stroke="currentColor"
                  pathLength={sumOf(parts)}
                  strokeDasharray={`${value} ${sumOf(parts)}`}
                  strokeDashoffset={-sumOf(parts.slice(0, index))}
                />
              </chakra.g>
            ),
        )}
      </chakra.svg>
      {children}
    </Center>
  );
}
