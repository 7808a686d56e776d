import { Button, Stack } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router-dom';
import { request } from '@/api/client';
import { ONCE, query } from '@/api/queries';
import { signUpFields } from '@/domain/people/volunteer';
import { volunteerCalls } from '@/domain/people/volunteer-calls';
import { Check } from '@/ui/controls/controls';
import { useLooseFields } from '@/ui/form/loose-fields';
import { Page, Panel } from '@/ui/page';
import { Empty, Loaded, RefusalNotice } from '@/ui/states';

function SignUp({ shareCode, organizationName }: { shareCode: string; organizationName: string }): ReactNode {
  const { values, inputs, isReady, blame } = useLooseFields(signUpFields, null);
  const [hasConsented, setConsented] = useState(false);
  const { mutate, isPending, data, error } = useMutation({
    mutationFn: () =>
      request(volunteerCalls.signUp, { ...values, shareCode, hasConsented }, { quiet: true }).catch(blame),
  });
  if (data)
    return (
      <Empty
        icon={CircleCheck}
        title="报名已提交"
        hint={`${organizationName}审核通过后，您可以在个人页面报名活动、取得服务证明。请打开并收藏它。`}
      >
        <Button asChild>
          <a href={data.passLink}>打开我的个人页面</a>
        </Button>
      </Empty>
    );
  return (
    <Stack gap={4}>
      {inputs}
      <Check checked={hasConsented} onChange={setConsented}>
        我同意{organizationName}保存以上信息，用于联系我和记录志愿服务。未成年人已征得监护人同意。
      </Check>
      <RefusalNotice error={error} />
      <Button size="md" loading={isPending} onClick={() => isReady() && mutate()}>
        提交报名
      </Button>
    </Stack>
  );
}

/** Where an organisation's QR code leads. The code is in the fragment, which reaches no log. */
export function VolunteerFormPage(): ReactNode {
  const shareCode = useLocation().hash.slice(1, 101);
  const form = useQuery({ ...query(volunteerCalls.openForm, { shareCode }, { quiet: true }), ...ONCE });
  return (
    <Page description={form.data?.organizationName}>
      <Panel>
        <Loaded query={form}>{(unit) => <SignUp shareCode={shareCode} {...unit} />}</Loaded>
      </Panel>
    </Page>
  );
}
