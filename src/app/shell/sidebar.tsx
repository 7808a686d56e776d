import { Box, chakra, Flex, Icon, Image, Span, Text } from '@chakra-ui/react';
import { ChevronDown, Circle, ExternalLink } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { MenuEntry } from '@/domain/catalog/arrange-menu';
import { isExternalLink } from '@/domain/values/text';
import { forgetList } from '@/ui/list/list-memory';
import { menuIcons } from '@/ui/menu-icons';
import { useViewer } from '@/ui/viewer';
import { useLanguage } from './language';

const Row = chakra('button', {
  base: {
    display: 'flex',
    alignItems: 'center',
    gap: 3,
    width: 'full',
    minH: 11,
    px: 5,
    textAlign: 'start',
    cursor: 'pointer',
    _hover: { color: 'white', bg: 'whiteAlpha.100' },
    _focusVisible: { outline: '2px solid', outlineColor: 'sidebar.active', outlineOffset: '-2px' },
    _currentPage: { color: 'sidebar.active', fontWeight: 'medium', _hover: { color: 'sidebar.active' } },
  },
});

/** Scrolls the menu, and nothing else, to the current page's entry. */
function reveal(link: HTMLElement | null): void {
  const menu = link?.closest('nav > div');
  if (!link || !menu) return;
  const [row, frame] = [link.getBoundingClientRect(), menu.getBoundingClientRect()];
  if (row.top < frame.top || row.bottom > frame.bottom) menu.scrollTop += row.top - frame.top - frame.height / 2;
}

interface BranchProps {
  entries: MenuEntry[];
  /** From this level down to the current page. */
  trail: MenuEntry[];
  depth: number;
  /** Icons only. */
  isRail: boolean;
  onExpand: () => void;
}

function Branch({ entries, trail, depth, isRail, onExpand }: BranchProps): ReactNode {
  const current = trail[0]?.name;
  // A branch that someone opened by hand stays open until they go to another part of the app.
  const [chosen, choose] = useState<{ name?: string; while?: string }>();
  const open = chosen && chosen.while === current ? chosen.name : current;

  return (
    <Box as="ul" bg={depth > 0 ? 'sidebar.raised' : undefined}>
      {entries.map(({ name, label, icon, url, children }) => {
        const isOpen = name === open && !isRail;
        const row = { ps: depth > 0 ? `${depth * 16 + 34}px` : undefined, title: isRail ? label : undefined };
        const face = (
          <>
            {depth === 0 && <Icon as={menuIcons[icon ?? '']?.icon ?? Circle} boxSize="18px" />}
            <Span flex={1} srOnly={isRail}>
              {label}
            </Span>
          </>
        );
        const toggle = (): void => {
          choose({ name: isOpen ? undefined : name, while: current });
          onExpand();
        };
        return (
          <li key={name}>
            {children.length > 0 || url === null ? (
              <Row
                {...row}
                aria-expanded={isOpen}
                onClick={toggle}
                color={isRail && name === current ? 'sidebar.active' : undefined}
              >
                {face}
                {!isRail && (
                  <Icon as={ChevronDown} boxSize={4} rotate={isOpen ? '180deg' : undefined} transition="rotate 0.15s" />
                )}
              </Row>
            ) : (
              <Row {...row} asChild aria-current={name === current ? 'page' : undefined}>
                {isExternalLink(url) ? (
                  <a href={url} target="_blank" rel="noreferrer">
                    {face}
                    {!isRail && <ExternalLink size={14} />}
                  </a>
                ) : (
                  <Link ref={name === current ? reveal : undefined} to={url} onClick={() => forgetList(url)}>
                    {face}
                  </Link>
                )}
              </Row>
            )}
            {isOpen && children.length > 0 && (
              <Branch
                entries={children}
                trail={name === current ? trail.slice(1) : []}
                depth={depth + 1}
                isRail={false}
                onExpand={onExpand}
              />
            )}
          </li>
        );
      })}
    </Box>
  );
}

export function Sidebar(props: Omit<BranchProps, 'depth'>): ReactNode {
  const { organizationUnit, tenant } = useViewer();
  const language = useLanguage();
  return (
    <Flex as="nav" aria-label="主菜单" direction="column" height="full" bg="sidebar.bg" color="sidebar.fg">
      <Flex align="center" gap={2.5} minH={14} px="14px" mb={2}>
        <Image src={organizationUnit.logoImageUrl ?? '/logo.svg'} alt="" boxSize="30px" rounded="l2" />
        {!props.isRail && (
          <Text color="white" fontWeight="semibold" lineHeight="short" lineClamp={2}>
            {organizationUnit.displayName || tenant.name}
          </Text>
        )}
      </Flex>
      <Box flex={1} overflowY="auto" overflowX="hidden" lang={language}>
        <Branch {...props} depth={0} />
      </Box>
    </Flex>
  );
}
