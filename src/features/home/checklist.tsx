import { Box, Button, Center, Flex, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { systemPages } from '@/domain/catalog/menu';
import { donation } from '@/domain/finance/donation';
import { DEFAULT_FOUNDATION_NAME } from '@/domain/identity/session';
import { user } from '@/domain/identity/user';
import { pathsOf } from '@/domain/pages/page';
import { callsOf } from '@/domain/records/calls';
import { LinkButton, Panel } from '@/ui/page';
import { useRemembered } from '@/ui/preferences';
import { useViewer } from '@/ui/viewer';

/** What a new installation still needs. Each step ticks itself from the data, and the list goes when all are done. */
export function Checklist(): ReactNode {
  const { tenant } = useViewer();
  const [isDismissed, setDismissed] = useRemembered(`checklistDismissed:${tenant.id}`, false);
  const people = useQuery(query(callsOf(user).getAll, { isActive: true, maxResultCount: 1 })).data?.totalCount;
  const gifts = useQuery(query(callsOf(donation).getSummary, {})).data?.counts;
  if (isDismissed || people === undefined || !gifts) return null;

  const steps = [
    {
      isDone: tenant.name !== DEFAULT_FOUNDATION_NAME,
      title: '填写基金会名称',
      hint: '它会显示在菜单和登录页上。',
      to: systemPages.settings.url,
      action: '去填写',
    },
    {
      isDone: people > 1,
      title: '添加同事',
      hint: '没有人可以审批自己的记录，所以至少还需要一位财务或秘书长。',
      to: systemPages.user.paths.create,
      action: '去添加',
    },
    {
      isDone: Object.keys(gifts).length > 0,
      title: '导入捐赠台账',
      hint: '直接上传现有的 Excel 或 CSV 表格。',
      to: pathsOf(donation).list,
      action: '去导入',
    },
    {
      isDone: Boolean(gifts.Approved),
      title: '完成第一次审批',
      hint: '默认流程已经可以用，也可以在“审批流程”中按章程修改。',
      to: `${pathsOf(donation).list}?auditPhase=Draft`,
      action: '去提交',
    },
  ];
  const next = steps.find(({ isDone }) => !isDone);
  if (!next) return null;
  return (
    <Panel
      title="开始使用"
      actions={
        <Button variant="ghost" colorPalette="gray" size="xs" onClick={() => setDismissed(true)}>
          不再显示
        </Button>
      }
    >
      <Box as="ol">
        {steps.map((step, index) => (
          <Flex as="li" key={step.title} align="center" gap={3} py={2}>
            <Center
              boxSize={7}
              flexShrink={0}
              rounded="full"
              bg={step.isDone ? 'green.subtle' : 'bg.muted'}
              color={step.isDone ? 'green.fg' : 'fg.muted'}
            >
              {step.isDone ? <Check size={16} role="img" aria-label="已完成" /> : index + 1}
            </Center>
            <Box flex={1}>
              <Text fontWeight="medium">{step.title}</Text>
              <Text color="fg.muted">{step.hint}</Text>
            </Box>
            {!step.isDone && (
              <LinkButton quiet={step !== next} to={step.to}>
                {step.action}
              </LinkButton>
            )}
          </Flex>
        ))}
      </Box>
    </Panel>
  );
}
