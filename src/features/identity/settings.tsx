import { Button, Input, Stack, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { registrationCalls } from '@/domain/identity/registration';
import { sessionCalls } from '@/domain/identity/session';
import { Check, Labelled } from '@/ui/controls/controls';
import { Page, Panel } from '@/ui/page';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';

function Registration(): ReactNode {
  const { tenant } = useViewer();
  const { mutate, variables, isError } = useMutation({
    mutationFn: (allowsRegistration: boolean) => request(registrationCalls.allow, { allowsRegistration }),
    onSuccess: () => toastSuccess('已保存'),
  });
  return (
    <Panel title="注册">
      <Check checked={(isError ? undefined : variables) ?? tenant.allowsRegistration} onChange={(isOn) => mutate(isOn)}>
        允许同事在登录页自行注册
      </Check>
      <Text color="fg.muted" mt={1}>
        新注册的账号处于停用状态，要在“用户”中启用并分配角色。
      </Text>
    </Panel>
  );
}

export function SettingsPage(): ReactNode {
  const { tenant } = useViewer();
  const [name, setName] = useState(tenant.name);
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => request(sessionCalls.renameFoundation, { name }, { quiet: true }),
    onSuccess: () => toastSuccess('已保存'),
  });
  return (
    <Page narrow>
      <Panel title="基本信息">
        <Stack
          as="form"
          gap={4}
          align="start"
          maxW="md"
          onSubmit={(event) => {
            event.preventDefault();
            mutate();
          }}
        >
          <Labelled label="基金会名称" hint="显示在菜单和登录页上" error={error?.message}>
            <Input maxLength={100} value={name} onChange={({ target }) => setName(target.value)} />
          </Labelled>
          <Button type="submit" loading={isPending}>
            保存
          </Button>
        </Stack>
      </Panel>
      <Registration />
    </Page>
  );
}
