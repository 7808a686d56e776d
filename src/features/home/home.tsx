import { Box, Flex, Grid, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { CircleCheck, Plus } from 'lucide-react';
import { Suspense, use, useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { query } from '@/api/queries';
import { INBOX_PATH } from '@/domain/approval/links';
import { inboxCalls, type Inbox } from '@/domain/catalog/inbox';
import { donation, getDonationTotalMoney } from '@/domain/finance/donation';
import { permissionTo } from '@/domain/identity/permissions';
import { PROFILE_PERMISSION } from '@/domain/organisations/unit-calls';
import { pathsOf } from '@/domain/pages/page';
import { ADMIN_ROLE } from '@/domain/terms/default-roles';
import { chinaDate } from '@/domain/values/dates';
import { HomePanels, RecordViews } from '@/ui/feature';
import { Figure } from '@/ui/figure';
import { LinkButton, Page, Panel, TextLink } from '@/ui/page';
import { InboxLine } from '@/ui/record/inbox-line';
import { Empty, Loaded } from '@/ui/states';
import { Money } from '@/ui/values';
import { useMay, useViewer } from '@/ui/viewer';
import { Checklist } from './checklist';
import { PartnerCard } from './partner-card';

const TODAY = new Intl.DateTimeFormat('zh-CN', { dateStyle: 'full', timeZone: 'Asia/Shanghai' });

function DonationsThisYear(): ReactNode {
  const [year] = useState(() => chinaDate(new Date()).slice(0, 4));
  const filters = { auditPhase: 'Approved', incomeDateStart: `${year}-01-01`, incomeDateEnd: `${year}-12-31` } as const;
  const { data: total } = useQuery(query(getDonationTotalMoney, filters));
  return (
    <Figure label="今年已通过的捐赠" to={`${pathsOf(donation).list}?${new URLSearchParams(filters).toString()}`}>
      {total !== undefined && <Money yuan={total} />}
    </Figure>
  );
}

function Latest({ box, title, empty }: { box: Inbox; title: string; empty: ReactNode }): ReactNode {
  const page = useQuery(query(inboxCalls.getAll, { box, maxResultCount: 5 }));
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
        {({ items }) =>
          items.length === 0 ? (
            empty
          ) : (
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
          )
        }
      </Loaded>
    </Panel>
  );
}

export function Home(): ReactNode {
  const { user, roles, permissions } = useViewer();
  const seesDonations = useMay(donation)('List');
  const counts = useQuery(query(inboxCalls.getCounts, {})).data;
  const shortcuts = use(RecordViews)
    .filter(({ record }) => permissions.includes(permissionTo('Create', record)))
    .slice(0, 3)
    .map(({ record, paths }) => (
      <LinkButton key={record.name} quiet to={paths.create}>
        <Plus />
        {record.label}
      </LinkButton>
    ));
  return (
    <Page narrow title={`${user.fullName}，您好`} description={TODAY.format()} actions={shortcuts}>
      {permissions.includes(PROFILE_PERMISSION) && <PartnerCard />}
      {roles.includes(ADMIN_ROLE) && seesDonations && <Checklist />}
      <Stack gap={4}>
        <Flex gap={{ base: 3, md: 4 }} wrap="wrap">
          <Figure label="待我审批" to={`${INBOX_PATH}?box=Waiting`}>
            {counts?.waiting}
          </Figure>
          <Figure
            label="退回给我的"
            to={`${INBOX_PATH}?box=Mine&auditPhase=Returned`}
            isUrgent={Boolean(counts?.returned)}
          >
            {counts?.returned}
          </Figure>
          <Figure label="我发起的，审批中" to={`${INBOX_PATH}?box=Mine&auditPhase=Reviewing`}>
            {counts?.reviewing}
          </Figure>
          {Boolean(counts?.blocked) && (
            <Figure label="待指派审批人" to={`${INBOX_PATH}?box=Blocked`} isUrgent>
              {counts?.blocked}
            </Figure>
          )}
          {seesDonations && <DonationsThisYear />}
        </Flex>
        <Suspense>
          {use(HomePanels).map(({ name, Panel: Added }) => (
            <Added key={name} />
          ))}
        </Suspense>
        <Grid templateColumns={{ base: 'minmax(0, 1fr)', md: 'repeat(2, minmax(0, 1fr))' }} gap={4}>
          <Latest box="Waiting" title="我的待办" empty={<Empty icon={CircleCheck} title="没有等您审批的记录" />} />
          <Latest box="Mine" title="我发起的" empty={<Empty title="您还没有提交过审批" />} />
        </Grid>
      </Stack>
    </Page>
  );
}
