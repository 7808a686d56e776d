import { Flex, Icon, Text } from '@chakra-ui/react';
import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeCondition, type FlowNode } from '@/domain/approval/flow';
import type { Declaration } from '@/domain/records/declaration';

/** A flow's nodes on one line. */
export function FlowLine({ nodes, record }: { nodes: FlowNode[]; record?: Declaration }): ReactNode {
  return (
    <Flex align="center" gap={1.5} wrap="wrap" color="fg.muted">
      提交
      {nodes.map(({ desc, auditMode, condition }, index) => (
        <Flex key={`${index}${desc}`} align="center" gap={1.5}>
          <Icon as={ChevronRight} boxSize={3.5} />
          <Text px={2} py={0.5} bg="bg.muted" color="fg" rounded="l1">
            {desc}
            {auditMode === 'AuditAll' && !desc.includes('会签') && '（会签）'}
            {condition && record && `（${describeCondition(record, condition)}）`}
          </Text>
        </Flex>
      ))}
    </Flex>
  );
}
