import { Box, Grid, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';

import { Suspense, use, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { INBOX_PATH } from '@/domain/approval/links';
import { inboxCalls, type Inbox } from '@/domain/catalog/inbox';
import { donation } from '@/domain/finance/donation';
import { PROFILE_PERMISSION } from '@/domain/organisations/unit-calls';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { HomePanels } from '@/ui/feature';
import { Page, Panel, TextLink } from '@/ui/page';
import { InboxLine } from '@/ui/record/inbox-line';
import { Loaded } from '@/ui/states';
import { useMay, useViewer } from '@/ui/viewer';
import { AuditorHome } from './auditor-home';
import { Checklist } from './checklist';
import { Desk } from './desk';
import { PartnerCard } from './partner-card';
import { Shortcuts } from './shortcuts';

const TODAY = new Intl.DateTimeFormat('zh-CN', { dateStyle: 'full', timeZone: 'Asia/Shanghai' });

/** An empty box is left out, since the desk says whether anything waits. */
function Latest({ box, title }: { box: Inbox; title: string }): ReactNode {
  const page = useQuery(query(inboxCalls.getAll, { box, maxResultCount: 5 }));
  if (page.isPending || page.data?.totalCount === 0) return null;
  return (
    <Panel
      title={title}
      actions={
        <TextLink to={`${INBOX_PATH}?box=${box}`} aria-label={`全部${title}`}>
          全部
        </TextLink>
      }
    >
      <Loaded query={page}>
        {({ items }) => (
          <Box as="ul" mx={-2}>
            {items.map((item) => (
              <li key={item.id}>
                <Box
                  asChild
                  display="block"
                  px={2}
                  py={2.5}
                  rounded="l2"
                  focusVisibleRing="inside"
                  _hover={{ bg: 'bg.subtle' }}
                >
                  <Link to={`${INBOX_PATH}?box=${box}&item=${item.id}`}>
                    <InboxLine item={item} box={box} />
                  </Link>
                </Box>
              </li>
            ))}
          </Box>
        )}
      </Loaded>
    </Panel>
  );
}

export function Home(): ReactNode {
  const { user, roles, permissions, auditor } = useViewer();
  const seesDonations = useMay(donation)('List');
  if (auditor) return <AuditorHome {...auditor} />;

  return (
    <Page narrow title={`${user.fullName}，您好`} description={TODAY.format()} actions={<Shortcuts />}>
      {permissions.includes(PROFILE_PERMISSION) && <PartnerCard />}
      {roles.includes(ADMIN_ROLE) && seesDonations && <Checklist />}
      <Stack gap={4}>
        <Desk />
        <Suspense>
          {use(HomePanels).map(({ name, Panel: Added }) => (
            <Added key={name} />
          ))}
        </Suspense>
        <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: 'repeat(auto-fit, minmax(40%, 1fr))' }} gap={4}>
          <Latest box="Waiting" title="待我审批" />
          <Latest box="Mine" title="我发起的" />
        </Grid>
      </Stack>
    </Page>
  );
}
