import { Badge, Breadcrumb, Flex, IconButton, Spacer } from '@chakra-ui/react';
import { PanelLeft } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { isLoopback } from '@/domain/identity/sign-in';
import { useViewer } from '@/ui/viewer';
import type { Screen } from '@/ui/feature';
import { NoticeBell } from './bell';
import { SearchButton } from './search-button';
import { InboxCount } from './inbox-count';
import { JobsButton } from './jobs-button';
import { DisplayMenu, UserMenu } from './user-menu';

export interface Crumb {
  label: string;
  to?: string;
}

const isExposed = location.protocol === 'http:' && !isLoopback(location.hostname);

export function TopBar({
  crumbs,
  screens,
  onToggleMenu,
}: {
  crumbs: Crumb[];
  screens: Screen[];
  onToggleMenu: () => void;
}): ReactNode {
  const { application, auditor } = useViewer();
  return (
    <Flex
      as="header"
      position="sticky"
      top={0}
      zIndex="docked"
      align="center"
      gap={{ base: 1, md: 2 }}
      height={14}
      px={{ base: 2, md: 3 }}
      bg="bg.panel"
      borderBottomWidth={1}
      borderColor="border.muted"
    >
      <IconButton variant="ghost" colorPalette="gray" aria-label="展开或收起菜单" onClick={onToggleMenu}>
        <PanelLeft />
      </IconButton>
      <Breadcrumb.Root aria-label="当前位置" minW={0} overflow="hidden">
        <Breadcrumb.List whiteSpace="nowrap" flexWrap="nowrap">
          {crumbs.map(({ label, to }, index) => {
            const isLast = index === crumbs.length - 1;
            // A phone has room only for the way back up.
            const hideBelow =
              index === crumbs.findLastIndex((crumb, at) => crumb.to && at < crumbs.length - 1) ? undefined : 'md';
            return (
              <Fragment key={`${index}${label}`}>
                {index > 0 && <Breadcrumb.Separator hideBelow="md" />}
                <Breadcrumb.Item hideBelow={hideBelow}>
                  {isLast && <Breadcrumb.CurrentLink>{label}</Breadcrumb.CurrentLink>}
                  {!isLast &&
                    (to ? (
                      <Breadcrumb.Link asChild py={1}>
                        <Link to={to}>{label}</Link>
                      </Breadcrumb.Link>
                    ) : (
                      label
                    ))}
                </Breadcrumb.Item>
              </Fragment>
            );
          })}
        </Breadcrumb.List>
      </Breadcrumb.Root>
      <Spacer />
      {isExposed && (
        <Badge colorPalette="orange" title="密码和数据可能被同一网络中的其他人看到。请管理员启用 HTTPS。">
          连接未加密
        </Badge>
      )}
      {application.isDemo && (
        <Badge colorPalette="yellow" hideBelow="md">
          演示数据，均为虚构
        </Badge>
      )}
      {!auditor && (
        <>
          <SearchButton screens={screens} />
          <JobsButton />
          <NoticeBell />
          <InboxCount />
        </>
      )}
      <DisplayMenu />
      <UserMenu />
    </Flex>
  );
}
