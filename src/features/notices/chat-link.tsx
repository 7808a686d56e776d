import { Flex, Spacer, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { vendors } from '@/domain/chat/apps';
import { chatCalls } from '@/domain/chat/calls';
import { f } from '@/domain/records/fields';
import { Check } from '@/ui/controls/controls';
import { useLooseFields } from '@/ui/form/loose-fields';
import { Confirm, DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';

const QUIET = { quiet: true };
const PASSWORD = { password: f.text('您的密码', { required: true, secret: true }) };
const CODE = { code: f.text('两步验证的验证码', { required: true }) };

interface LinkingProps {
  label: string;
  needsPassword: boolean;
  needsCode: boolean;
  onClose: () => void;
}

function Linking({ label, needsPassword, needsCode, onClose }: LinkingProps): ReactNode {
  const { values, inputs, isReady, blame } = useLooseFields(
    { ...(needsPassword && PASSWORD), ...(needsCode && CODE) },
    null,
  );
  const action = async (): Promise<void> =>
    location.assign((await request(chatCalls.beginLink, values, QUIET).catch(blame)).address);
  return (
    <Confirm
      title={`关联${label}`}
      label={`去${label}确认`}
      size="sm"
      staysOpen
      isReady={isReady}
      action={action}
      onClose={onClose}
    >
      <Text>关联后，审批任务会发到您的{label}，也可以用它登录。修改密码或开启两步验证后需要重新关联。</Text>
      {inputs}
    </Confirm>
  );
}

/** Nothing, for a foundation that uses no chat app. */
export function ChatLink(): ReactNode {
  const own = useQuery(query(chatCalls.getOwnLink, {})).data;
  if (!own?.vendor) return null;
  const label = vendors[own.vendor];
  const unlinking = (onClose: () => void): ReactNode => (
    <Confirm
      title={`解除与${label}的关联`}
      label="解除"
      size="sm"
      danger
      action={() => request(chatCalls.unlink, {}, QUIET)}
      onClose={onClose}
    >
      <Text>此后不会在{label}里收到任务，也不能用它登录。</Text>
    </Confirm>
  );
  return (
    <Panel py={3} px={4}>
      <Flex align="center" columnGap={3} rowGap={1} wrap="wrap">
        <Text fontWeight="medium">{label}</Text>
        <Text color="fg.muted">{own.isLinked ? '已关联，审批任务会发到那里。' : '还没有关联。'}</Text>
        {own.isLinked && (
          <Check
            checked={own.getsNotices}
            onChange={(getsNotices) => void request(chatCalls.setNotices, { getsNotices })}
          >
            其他通知也发过去
          </Check>
        )}
        <Spacer />
        <DialogButton
          size="xs"
          dialog={own.isLinked ? unlinking : (close) => <Linking {...own} label={label} onClose={close} />}
        >
          {own.isLinked ? '解除关联' : '关联'}
        </DialogButton>
      </Flex>
    </Panel>
  );
}
