import { Button, Input, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Navigate, useLocation, useNavigate } from 'react-router-dom';
import { credentials, request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { ONCE, query } from '@/api/queries';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { applicantCalls, type Application } from '@/domain/organisations/application';
import { applicationLink, inviteLink } from '@/domain/organisations/invite';
import { AttachmentList } from '@/ui/controls/attachments';
import { Labelled } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { Page, Panel } from '@/ui/page';
import { setPreference } from '@/ui/preferences';
import { Empty, Loaded, Loading, Notice, RefusalNotice } from '@/ui/states';
import { ShownRecord } from '@/ui/use-record';
import { ApplicationForm } from './application-form';
import { RecordFacts } from './applications';

// The address holds the code until it is exchanged, and the token from then on, so a bookmark leads back to the application.

const tokenKey = (code: string): string => `shanlu.application:${code.toUpperCase()}`;

function EnterCode({ error }: { error?: Error | null }): ReactNode {
  const [code, setCode] = useState('');
  const navigate = useNavigate();
  return (
    <Panel>
      <Stack
        as="form"
        gap={4}
        maxW="md"
        onSubmit={(event) => {
          event.preventDefault();
          void navigate(inviteLink(encodeURIComponent(code.trim())));
        }}
      >
        <RefusalNotice error={error ?? null} />
        <Labelled label="邀请码" hint="在基金会发给您的邀请里" required>
          <Input
            autoCapitalize="characters"
            autoComplete="off"
            maxLength={100}
            value={code}
            onChange={({ target }) => setCode(target.value)}
          />
        </Labelled>
        <Button type="submit" alignSelf="start">
          继续
        </Button>
      </Stack>
    </Panel>
  );
}

function Invitation({ inviteCode }: { inviteCode: string }): ReactNode {
  const navigate = useNavigate();
  const invitation = useQuery({ ...query(applicantCalls.getInviteByCode, { inviteCode }, { quiet: true }), ...ONCE });
  const start = useMutation({
    mutationFn: () => request(applicantCalls.redeemInvite, { inviteCode }, { quiet: true }),
    onSuccess({ accessToken }) {
      localStorage.setItem(tokenKey(inviteCode), accessToken);
      void navigate(applicationLink(accessToken), { replace: true });
    },
  });
  // The invite is the link that people come back to, so on the same device it still leads to their application.
  const earlier = localStorage.getItem(tokenKey(inviteCode));
  if (invitation.error instanceof ApiError && invitation.error.status === 409 && earlier)
    return <Navigate to={applicationLink(earlier)} replace />;
  if (invitation.error) return <EnterCode error={invitation.error} />;
  if (!invitation.data) return <Loading />;
  const { foundationName, organizationName, content, expiryDate } = invitation.data;
  return (
    <Panel title={`${foundationName}邀请${organizationName}申请成为合作伙伴`}>
      <Stack gap={4}>
        {content && (
          <Text whiteSpace="pre-line" overflowWrap="anywhere">
            {content}
          </Text>
        )}
        <Text color="fg.muted">
          请准备好登记证书的照片或扫描件，并在 {expiryDate} 或之前提交。填写的内容会自动保存。
        </Text>
        <RefusalNotice error={start.error} />
        <Button size="lg" alignSelf={{ sm: 'start' }} loading={start.isPending} onClick={() => start.mutate()}>
          开始填写
        </Button>
      </Stack>
    </Panel>
  );
}

function Waiting({ application, foundationName }: { application: Application; foundationName: string }): ReactNode {
  const shown = useMemo(() => ({ dto: { ...application }, changes: [] }), [application]);
  return (
    <ShownRecord value={shown}>
      <Panel>
        <Empty
          icon={CircleCheck}
          title="申请已提交，正在审核"
          hint={`${foundationName}已收到申请 ${application.code}。通过后，就可以用您设置的账号登录。`}
        />
        <CopyField
          label="申请链接"
          text={location.href}
          hint="请保存这个链接，用它查看进度或修改申请。不要发给别人。"
        />
      </Panel>
      <RecordFacts />
      <Panel title="登记证书">
        <AttachmentList files={application.attachments ?? []} />
      </Panel>
    </ShownRecord>
  );
}

function OwnPage({ token }: { token: string }): ReactNode {
  const own = useQuery({
    queryKey: [organizationUnit.service, 'own', token],
    async queryFn() {
      credentials.token = token;
      const reply = await request(applicantCalls.getMyApplication, {}, { quiet: true });
      setPreference('tenantId', String(reply.tenantId));
      return reply;
    },
  });
  if (own.error instanceof ApiError && own.error.status === 401) {
    return (
      <Panel>
        <Empty
          title="申请通过后，请直接登录"
          hint="这个链接只在申请期间有效。如果申请已经通过，请用申请时设置的账号登录；如果还没有提交，请重新打开邀请链接。拿不准时请联系基金会。"
        >
          <Button asChild>
            <a href="/">去登录</a>
          </Button>
        </Empty>
      </Panel>
    );
  }
  return (
    <Loaded query={own}>
      {(reply) => {
        const { application, invitation, reason, canSubmit, form } = reply;
        if (application && !canSubmit)
          return <Waiting application={application} foundationName={invitation.foundationName} />;
        return (
          <>
            {reason ? (
              <Notice status="warning">
                {application?.auditPhase === 'Returned' ? '申请需要修改' : '申请未通过'}：{reason}
                <br />
                可以修改后重新提交。
              </Notice>
            ) : (
              <Text color="fg.muted">向{invitation.foundationName}申请。带 * 的必须填写，内容会自动保存。</Text>
            )}
            <ApplicationForm key={`${form?.formId}:${form?.formVersion}`} own={reply} />
          </>
        );
      }}
    </Loaded>
  );
}

export function ApplyPage(): ReactNode {
  const { hash, key } = useLocation();
  const params = new URLSearchParams(hash.slice(1));
  const [token, code] = [params.get('token'), params.get('code')];
  return (
    <Page>
      {token ? (
        <OwnPage key={token} token={token} />
      ) : code ? (
        <Invitation key={key} inviteCode={code} />
      ) : (
        <EnterCode />
      )}
    </Page>
  );
}
