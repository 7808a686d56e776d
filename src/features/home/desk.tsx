import { Box, Center, Flex, SimpleGrid, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ChevronRight, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { getDeskItems, type DeskItem, type Urgency } from '@/domain/desk/calls';
import { Panel } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';

const COLOURS: Record<Urgency, string> = { Alarm: 'red', Awaited: 'blue', Late: 'orange', Routine: 'gray' };

function Item({ item: { title, count, url, urgency, hint } }: { item: DeskItem }): ReactNode {
  return (
    <Flex
      asChild
      align="center"
      gap={3}
      px={2}
      py={2}
      height="full"
      rounded="l2"
      focusVisibleRing="inside"
      _hover={{ bg: 'bg.subtle' }}
    >
      <Link to={url}>
        <Center
          minW={12}
          height={11}
          px={1}
          flexShrink={0}
          rounded="l2"
          fontSize="lg"
          fontWeight="semibold"
          colorPalette={COLOURS[urgency]}
          bg="colorPalette.subtle"
          color="colorPalette.fg"
        >
          {count.toLocaleString('zh-CN')}
        </Center>
        <Box flex={1} minW={0}>
          <Text fontWeight="medium">{title}</Text>
          {hint && (
            <Text color="fg.muted" fontSize="xs">
              {hint}
            </Text>
          )}
        </Box>
        <Box color="fg.subtle">
          <ChevronRight size={16} />
        </Box>
      </Link>
    </Flex>
  );
}

export function Desk(): ReactNode {
  const desk = useQuery(query(getDeskItems, {}));
  return (
    <Panel title="待办">
      <Loaded query={desk}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty icon={CircleCheck} title="现在没有等您处理的事" />
          ) : (
            <SimpleGrid as="ul" aria-label="待办" columns={{ base: 1, md: 2 }} columnGap={4} mx={-2}>
              {items.map((item) => (
                <li key={item.url}>
                  <Item item={item} />
                </li>
              ))}
            </SimpleGrid>
          )
        }
      </Loaded>
    </Panel>
  );
}
