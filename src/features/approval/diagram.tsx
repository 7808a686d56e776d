import { Badge, Box, Flex, Stack, type BoxProps } from '@chakra-ui/react';
import type { ReactNode } from 'react';

// The parts of a flow's vertical diagram, for the designer and for a run's page.

export const Diagram = ({ children }: { children: ReactNode }): ReactNode => (
  <Stack
    role="group"
    aria-label="流程图"
    align="center"
    gap={0}
    px={4}
    py={6}
    minW={0}
    rounded="l3"
    borderWidth={1}
    borderColor="border.muted"
    bg="bg.subtle"
    backgroundImage="radial-gradient({colors.border} 1px, transparent 1px)"
    backgroundSize="16px 16px"
  >
    {children}
  </Stack>
);

export const Terminal = ({ colour = 'gray', children }: { colour?: string; children: ReactNode }): ReactNode => (
  <Badge size="lg" rounded="full" colorPalette={colour} variant="surface" px={4}>
    {children}
  </Badge>
);

const Line = (): ReactNode => <Box height={3} borderStartWidth={2} borderColor="border.emphasized" />;

/** An arrow down to the next box, with room for a control half-way. */
export const Arrow = ({ children }: { children?: ReactNode }): ReactNode => (
  <Stack align="center" gap={0} color="border.emphasized">
    <Line />
    {children}
    <Line />
    <Box borderTopWidth={6} borderXWidth={5} borderColor="transparent" borderTopColor="currentColor" />
  </Stack>
);

interface NodeBoxProps extends Omit<BoxProps, 'title'> {
  title: ReactNode;
  colour: string;
  isMarked?: boolean;
  /** At the end of the title line. */
  tools?: ReactNode;
  tags?: (string | false | null | undefined)[];
}

export function NodeBox({ title, colour, isMarked, tools, tags = [], children, ...props }: NodeBoxProps): ReactNode {
  return (
    <Box
      position="relative"
      width="full"
      maxW="360px"
      colorPalette={colour}
      bg="bg.panel"
      rounded="l3"
      borderWidth={1}
      shadow="xs"
      outline={isMarked ? '2px solid' : undefined}
      outlineColor="colorPalette.solid"
      {...props}
    >
      <Flex
        align="center"
        gap={1}
        ps={3}
        pe={1.5}
        minH={10}
        roundedTop="inherit"
        bg="colorPalette.subtle"
        color="colorPalette.fg"
      >
        <Box flex={1} minW={0} fontWeight="semibold" overflowWrap="anywhere">
          {title}
        </Box>
        {tools}
      </Flex>
      <Stack gap={2} px={3} py={2.5} overflowWrap="anywhere">
        <div>{children}</div>
        <Flex gap={1.5} wrap="wrap" _empty={{ display: 'none' }}>
          {tags.filter(Boolean).map((tag) => (
            <Badge key={String(tag)} colorPalette="gray" whiteSpace="normal">
              {tag}
            </Badge>
          ))}
        </Flex>
      </Stack>
    </Box>
  );
}
