import { Flex } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { MenuEntry } from '@/domain/catalog/arrange-menu';
import { forgetList } from '@/ui/list/list-memory';
import { revealTab } from '@/ui/list/tab-strip';
import { useLanguage } from './language';

const TAB = {
  py: 2.5,
  flexShrink: 0,
  color: 'fg.muted',
  borderBottomWidth: 2,
  borderColor: 'transparent',
  focusVisibleRing: 'inside',
  _hover: { color: 'fg' },
  _currentPage: { color: 'brand.fg', fontWeight: 'medium', borderColor: 'brand.fg' },
};

/** The pages that share the current menu entry. Like the menu, a tab opens its list afresh. */
export function EntryTabs({ tabs, current }: { tabs: MenuEntry[]; current?: MenuEntry }): ReactNode {
  return (
    <Flex
      as="nav"
      aria-label="相关页面"
      lang={useLanguage()}
      position="relative"
      gap={{ base: 5, md: 7 }}
      px={{ base: 4, md: 6 }}
      overflowX="auto"
      scrollbarWidth="none"
      bg="bg.panel"
      borderBottomWidth={1}
      borderColor="border.muted"
      css={{ '& a': TAB }}
      _print={{ display: 'none' }}
    >
      {tabs.map(({ name, label, url }) => (
        <Link
          key={name}
          ref={name === current?.name ? revealTab : undefined}
          aria-current={name === current?.name ? 'page' : undefined}
          to={url ?? ''}
          onClick={() => forgetList(url ?? '')}
        >
          {label}
        </Link>
      ))}
    </Flex>
  );
}
