import { Box, Flex, Text } from '@chakra-ui/react';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AuditStatusReply } from '@/domain/approval/calls';

/** The result of checking the record against its chain, as `shanlu verify` does. A failure is shown above the facts. */
export function Seal({ status: { seal, auditPhase } }: { status: AuditStatusReply }): ReactNode {
  if (!seal || seal.problem || (auditPhase !== 'Approved' && auditPhase !== 'Voided')) return null;
  return (
    <Flex gap={2} mt={4} pt={3} borderTopWidth={1} borderColor="border.muted" color="fg.muted" fontSize="xs">
      <Box color="green.fg">
        <ShieldCheck size={16} />
      </Box>
      <Text title={seal.hash}>已核验，内容与审批时一致。封印 {seal.hash.slice(0, 16)}</Text>
    </Flex>
  );
}
