import { Button } from '@chakra-ui/react';
import { useEffect, type ReactNode } from 'react';
import { applicantCalls } from '@/domain/calls/application';
import { applicationLink } from '@/domain/organisations/invite';
import { CopyField } from '@/ui/controls/copy-field';
import { LinkButton, Page, Panel } from '@/ui/page';
import { setPreference } from '@/ui/preferences';
import { usePublicOwner } from '@/ui/public-owner';
import { Empty, Loaded } from '@/ui/states';
import { hasLapsed, tokenKey, useAsGuest, useGuestToken } from './guest';
import { Own } from './own';

const Lapsed = (): ReactNode => (
  <Panel>
    <Empty
      title="这个链接已经失效"
      hint="已经成为伙伴的机构，请直接登录。征集结束一段时间后，或基金会重发了链接，原来的链接也会失效。拿不准时请联系基金会。"
    >
      <Button asChild>
        <a href="/">去登录</a>
      </Button>
    </Empty>
  </Panel>
);

export function ApplicantPage(): ReactNode {
  const token = useGuestToken();
  const own = useAsGuest(applicantCalls.getOwn, {});
  const { call, tenantId, isToJoin, hasAskedToJoin } = own.data ?? {};
  usePublicOwner(call?.foundationName);
  useEffect(() => (tenantId ? setPreference('tenantId', String(tenantId)) : undefined), [tenantId]);
  const callId = call?.id;
  // The link may have been reissued, or begun on another device.
  useEffect(() => (callId ? localStorage.setItem(tokenKey(callId), token) : undefined), [callId, token]);
  const link = (
    <CopyField
      label="申请链接"
      text={location.href}
      hint="请收藏或保存这个链接，凭它回来继续填写、查看进度和结果。不要发给别人。"
    />
  );
  const next = isToJoin && (
    <LinkButton to={applicationLink(token)}>{hasAskedToJoin ? '查看加入申请' : '完成加入申请'}</LinkButton>
  );
  return (
    <Page title={call?.displayName}>
      {hasLapsed(own) ? (
        <Lapsed />
      ) : (
        <Loaded query={own}>{(reply) => <Own key={token} own={reply} next={next} link={link} />}</Loaded>
      )}
    </Page>
  );
}
