import { Flex, Tag } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Option } from '@/ui/inputs/combobox';

/** What has been picked so far, each with a button to take it out. */
export function Chips({ chosen, onRemove }: { chosen: Option[]; onRemove: (index: number) => void }): ReactNode {
  return (
    <Flex gap={1.5} wrap="wrap" _empty={{ display: 'none' }}>
      {chosen.map(({ value, label }, index) => (
        <Tag.Root key={value} size="lg" variant="subtle" minH={7} pe={0.5}>
          <Tag.Label>{label}</Tag.Label>
          <Tag.CloseTrigger
            type="button"
            aria-label={`移除 ${label}`}
            boxSize={6}
            cursor="pointer"
            onClick={() => onRemove(index)}
          />
        </Tag.Root>
      ))}
    </Flex>
  );
}
