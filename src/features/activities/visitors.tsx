import { Button, Link, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CalendarDays, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { CHECK_IN_PATH } from '@/domain/activities/activity';
import { checkInFields, visitorCalls } from '@/domain/activities/board';
import { OWN_CERTIFICATE_PATH } from '@/domain/identity/sign-in';
import type { VolunteerStatus } from '@/domain/people/enums';
import { useLooseFields } from '@/ui/form/loose-fields';
import { LinkButton, Page, Panel } from '@/ui/page';
import { Empty, Loaded, RefusalNotice } from '@/ui/states';
import { OfferCard } from './offer-card';

// For volunteers with no account. Each page's code is in the fragment, which reaches no log.

const NO_OFFERS: Record<VolunteerStatus, string> = {
  Approved: '近期没有活动',
  Pending: '报名还在审核，通过后就可以在这里参加活动',
  Rejected: '报名没有通过，如有疑问请联系机构',
  Left: '您已退出，仍可以取得服务证明',
};

export function PassPage(): ReactNode {
  const pass = useLocation().hash.slice(1, 101);
  const own = useQuery({ ...query(visitorCalls.open, { pass }, { quiet: true }), ...ONCE });
  const act = (action: 'signUp' | 'withdraw', id: string): Promise<unknown> =>
    request(visitorCalls[action], { pass, id }).finally(() => void own.refetch());
  return (
    <Page description="请收藏本页。这是您个人的链接，不要转发。">
      <Loaded query={own}>
        {({ name, status, serviceHours, offers }) => (
          <Stack gap={4}>
            <Panel
              title={name}
              actions={
                serviceHours > 0 && (
                  <LinkButton quiet to={`${OWN_CERTIFICATE_PATH}#${pass}`}>
                    服务证明
                  </LinkButton>
                )
              }
            >
              <Text>累计志愿服务 {serviceHours} 小时</Text>
            </Panel>
            {offers.length === 0 && (
              <Panel>
                <Empty icon={CalendarDays} title={NO_OFFERS[status]} />
              </Panel>
            )}
            {offers
              .toSorted((a, b) => Number(a.isOver) - Number(b.isOver))
              .map((offer) => (
                <OfferCard key={offer.id} offer={offer} act={act} />
              ))}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}

/** Where an activity's QR code leads. */
export function OpenCheckIn(): ReactNode {
  const [, tenantId = '0', code = ''] = /^#(\d{1,9})\.([\w-]{32})$/.exec(useLocation().hash) ?? [];
  const { values, inputs, isReady, blame } = useLooseFields(checkInFields, null);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () =>
      request(visitorCalls.checkIn, { ...values, tenantId: Number(tenantId), code }, { quiet: true }).catch(blame),
  });
  return (
    <Page>
      <Panel>
        {data ? (
          <Empty icon={CircleCheck} title="签到成功" hint={`欢迎参加“${data.title}”。`} />
        ) : (
          <Stack gap={4}>
            <Text>志愿者请填写报名时的姓名和手机号。</Text>
            {inputs}
            <RefusalNotice error={error} />
            <Button size="md" loading={isPending} onClick={() => isReady() && mutate()}>
              签到
            </Button>
            <Link
              href={`${CHECK_IN_PATH}?code=${code}&tenantId=${tenantId}`}
              variant="underline"
              alignSelf="center"
              py={2}
            >
              我有账号，登录后签到
            </Link>
          </Stack>
        )}
      </Panel>
    </Page>
  );
}
