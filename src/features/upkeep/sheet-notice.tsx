import { Flex } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { getUpkeep, RECOVERY_SHEET_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import { LinkButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

export function SheetNotice(): ReactNode {
  return (
    <Notice status="warning">
      <Flex align="center" justify="space-between" gap={3} wrap="wrap">
        备份是加密的，密钥不在备份里。服务器坏了，只有凭恢复单才能找回数据。
        <LinkButton quiet size="xs" my={-1} to={RECOVERY_SHEET_PATH}>
          打印恢复单
        </LinkButton>
      </Flex>
    </Notice>
  );
}

/** On the home page, until the sheet is confirmed. */
export function SheetReminder(): ReactNode {
  const { tenant, permissions, application } = useViewer();
  const enabled = tenant.id === DEFAULT_TENANT_ID && permissions.includes(UPKEEP_PERMISSION) && !application.isDemo;
  const { data } = useQuery({ ...query(getUpkeep, {}, { quiet: true }), enabled });
  return enabled && data?.sheet === 'Unconfirmed' && <SheetNotice />;
}
