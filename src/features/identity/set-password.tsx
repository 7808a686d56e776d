import { Box, Button, Input, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck, Unlink } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import { useLocation } from 'react-router-dom';
import { request } from '@/api/client';
import { ApiError } from '@/api/errors';
import { linkCalls } from '@/domain/identity/password-links';
import type { OutputOf } from '@/domain/wire/call';
import { Labelled } from '@/ui/controls/controls';
import { useNewPassword } from '@/ui/form/password-dialog';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded, RefusalNotice } from '@/ui/states';

const toSignIn = (href: string): ReactNode => (
  <Button asChild>
    <a href={href}>去登录</a>
  </Button>
);

function Form({ secret, holder }: { secret: string; holder: OutputOf<typeof linkCalls.read> }): ReactNode {
  const { tenantId, foundation, userName, fullName, hasTwoStep } = holder;
  const { password, inputs, isReady } = useNewPassword();
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: () => request(linkCalls.setPassword, { secret, newPassword: password }, { quiet: true }),
  });
  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    if (isReady()) mutate();
  }
  if (isSuccess)
    return (
      <Empty
        icon={CircleCheck}
        title="密码已设置"
        hint={`请用账号 ${userName} 和这个密码登录。${hasTwoStep ? '登录时仍然需要两步验证的验证码。' : ''}`}
      >
        {toSignIn(`/?tenantId=${tenantId}`)}
      </Empty>
    );
  return (
    <Stack asChild gap={4}>
      <form noValidate onSubmit={submit}>
        <Text color="fg.muted">
          {fullName}，请为您在{foundation}的账号设置密码，至少 8 位。
        </Text>
        <Labelled label="账号">
          <Input readOnly autoComplete="username" value={userName} bg="bg.subtle" />
        </Labelled>
        {inputs}
        <RefusalNotice error={error} />
        <Button type="submit" alignSelf="start" loading={isPending}>
          设置密码
        </Button>
      </form>
    </Stack>
  );
}

export function SetPasswordPage(): ReactNode {
  // A phone may take the full stop or the words after a link for part of it.
  const secret = /[A-Za-z\d]*/.exec(useLocation().hash.slice(1, 100))?.[0] ?? '';
  const holder = useQuery({
    queryKey: ['password link', secret],
    queryFn: () => request(linkCalls.read, { secret }, { quiet: true }),
    staleTime: 'static',
  });
  const isDead = holder.error instanceof ApiError && holder.error.status === 404;
  return (
    <Box maxW="lg" mx="auto">
      <Page>
        <Panel>
          {isDead ? (
            <Empty
              icon={Unlink}
              title="链接已经失效"
              hint="它用过了、过期了，或者后来又发了新的。设置过密码的，可以直接登录；还没有的，请在登录页点“忘记密码”，或请管理员重新邀请。"
            >
              {toSignIn('/')}
            </Empty>
          ) : (
            <Loaded query={holder}>{(data) => <Form key={secret} secret={secret} holder={data} />}</Loaded>
          )}
        </Panel>
      </Page>
    </Box>
  );
}
