import { Button, Stack } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';
import { credentials, request } from '@/api/client';
import { registration, registrationCalls } from '@/domain/identity/registration';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { useLooseFields } from '@/ui/form/loose-fields';
import { Page, Panel } from '@/ui/page';
import { Empty, RefusalNotice } from '@/ui/states';

export function RegisterPage(): ReactNode {
  const [search] = useSearchParams();
  const { values, inputs, isReady, blame } = useLooseFields(registration.fields, null);
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn() {
      credentials.tenantId = Number(search.get('tenantId')) || DEFAULT_TENANT_ID;
      return request(registrationCalls.register, values, { quiet: true }).catch(blame);
    },
  });
  return (
    <Page description="供基金会的同事使用。伙伴机构请通过基金会的邀请加入。">
      <Panel>
        {isSuccess ? (
          <Empty icon={CircleCheck} title="已注册" hint="请告诉管理员。管理员启用账号并分配角色后，就可以登录。">
            <Button asChild>
              <a href="/">返回登录</a>
            </Button>
          </Empty>
        ) : (
          <Stack gap={4}>
            {inputs}
            <RefusalNotice error={error} />
            <Button alignSelf="start" loading={isPending} onClick={() => isReady() && mutate()}>
              注册
            </Button>
          </Stack>
        )}
      </Panel>
    </Page>
  );
}
