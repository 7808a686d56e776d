import { chakra, Flex, Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';

export interface Tab {
  value: string;
  label: string;
  count?: number;
}

/** A ref for the current tab, since on a phone its row is wider than the screen. The row must be positioned. */
export function revealTab(tab: HTMLElement | null): void {
  const row = tab?.parentElement;
  if (row) row.scrollLeft = tab.offsetLeft - (row.clientWidth - tab.offsetWidth) / 2;
}

/** Looks like tabs and filters one list, so to a screen reader it is a row of toggle buttons. */
export function TabStrip({
  label,
  tabs,
  value,
  onChange,
}: {
  label: string;
  tabs: Tab[];
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <Flex
      role="group"
      aria-label={label}
      position="relative"
      gap={{ base: 4, md: 5 }}
      overflowX="auto"
      scrollbarWidth="none"
      minW={0}
    >
      {tabs.map((tab) => (
        <chakra.button
          key={tab.value}
          ref={tab.value === value ? revealTab : undefined}
          aria-pressed={tab.value === value}
          onClick={() => onChange(tab.value)}
          py={3}
          flexShrink={0}
          cursor="pointer"
          color="fg.muted"
          borderBottomWidth={2}
          borderColor="transparent"
          focusVisibleRing="inside"
          _hover={{ color: 'fg' }}
          _pressed={{ color: 'brand.fg', fontWeight: 'medium', borderColor: 'brand.fg' }}
        >
          {tab.label}{' '}
          {tab.count !== undefined && (
            <Span fontSize="xs" fontVariantNumeric="tabular-nums">
              {tab.count}
            </Span>
          )}
        </chakra.button>
      ))}
    </Flex>
  );
}
