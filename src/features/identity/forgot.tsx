import { Box, Button, Input, Stack, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { LifeBuoy, MailCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { credentials, request } from '@/api/client';
import { query } from '@/api/queries';
import { linkCalls, RECOVERY_MINUTES } from '@/domain/identity/password-links';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import type { OutputOf } from '@/domain/wire/call';
import { Labelled } from '@/ui/controls/controls';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded, RefusalNotice } from '@/ui/states';

function Request({
  foundation,
  byEmail,
  bySms,
  back,
}: OutputOf<typeof linkCalls.getWays> & { back: ReactNode }): ReactNode {
  const [account, setAccount] = useState('');
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: () => request(linkCalls.forgot, { account }, { quiet: true }),
  });
  const where = [byEmail && '邮箱', bySms && '手机'].filter(Boolean).join('或');
  if (!where)
    return (
      <Empty
        icon={LifeBuoy}
        title={`请联系${foundation || '基金会'}的善录管理员`}
        hint="这里还不能用邮件或短信找回密码。管理员可以给您一条设置密码的链接；伙伴机构请找对接的项目官员。如果您就是唯一的管理员，请在服务器上运行 npx shanlu reset-password。"
      >
        {back}
      </Empty>
    );
  if (isSuccess)
    return (
      <Empty
        icon={MailCheck}
        title={`请查看您的${where}`}
        hint={`如果有这个账号，并且登记了${where}，链接马上就到，${RECOVERY_MINUTES} 分钟内有效。收不到时${byEmail ? '请看看垃圾邮件，或' : '请'}联系${foundation}的善录管理员。`}
      >
        {back}
      </Empty>
    );
  return (
    <Stack asChild gap={4}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <Text color="fg.muted">
          设置新密码的链接会发到您在{foundation}登记的{where}。
        </Text>
        <Labelled label="账号、邮箱或手机" required>
          <Input
            autoComplete="username"
            autoCapitalize="none"
            maxLength={200}
            value={account}
            onChange={({ target }) => setAccount(target.value)}
          />
        </Labelled>
        <RefusalNotice error={error} />
        <Stack direction="row">
          <Button type="submit" loading={isPending}>
            发送链接
          </Button>
          {back}
        </Stack>
      </form>
    </Stack>
  );
}

export function ForgotPage(): ReactNode {
  const [search] = useSearchParams();
  const [tenantId] = useState(() => (credentials.tenantId = Number(search.get('tenantId')) || DEFAULT_TENANT_ID));
  const ways = useQuery(query(linkCalls.getWays, {}, { quiet: true }));
  const back = (
    <Button asChild variant="outline" colorPalette="gray">
      <a href={`/?tenantId=${tenantId}`}>返回登录</a>
    </Button>
  );
  return (
    <Box maxW="lg" mx="auto">
      <Page>
        <Panel>
          <Loaded query={ways}>{(data) => <Request {...data} back={back} />}</Loaded>
        </Panel>
      </Page>
    </Box>
  );
}
