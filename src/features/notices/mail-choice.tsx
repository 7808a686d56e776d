import { Flex, Text } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { DIGEST_TIME, noticeCalls, type MailChoice } from '@/domain/notices/notice';
import { Select } from '@/ui/controls/controls';
import { Panel } from '@/ui/page';
import { toastSuccess } from '@/ui/toaster';

const CHOICES: Record<MailChoice, string> = { AtOnce: '立即发送', Daily: '每日摘要', Off: '不发邮件' };

function outcomeOf(mailChoice: MailChoice, emailAddress: string | null, isMailSetUp: boolean): string {
  if (mailChoice === 'Off') return '通知只在这里显示。邀请和找回密码的邮件照常发送。';
  if (!isMailSetUp) return '管理员设置了邮件服务之后才会发送。';
  if (!emailAddress) return '您的账号还没有邮箱，请管理员填写之后才会发送。';
  return mailChoice === 'AtOnce'
    ? `有通知就发到 ${emailAddress}。`
    : `每天北京时间 ${DIGEST_TIME}，把还没看的通知合成一封发到 ${emailAddress}。没有就不发。`;
}

export function MailChooser(): ReactNode {
  const own = useQuery(query(noticeCalls.getMailChoice, {})).data;
  const save = useMutation({
    async mutationFn(mailChoice: MailChoice) {
      await request(noticeCalls.setMailChoice, { mailChoice });
      await refreshService('Notice');
      toastSuccess(`邮件通知已改为“${CHOICES[mailChoice]}”`);
    },
  });
  if (!own) return null;
  const chosen = save.isPending ? save.variables : own.mailChoice;
  return (
    <Panel py={3} px={4}>
      <Flex align="center" columnGap={3} rowGap={1} wrap="wrap">
        <Text fontWeight="medium">邮件通知</Text>
        <Select
          aria-label="邮件通知"
          width="32"
          choices={CHOICES}
          value={chosen}
          onChange={(value) => save.mutate(value as MailChoice)}
        />
        <Text color="fg.muted" overflowWrap="anywhere">
          {outcomeOf(chosen, own.emailAddress, own.isMailSetUp)}
        </Text>
      </Flex>
    </Panel>
  );
}
