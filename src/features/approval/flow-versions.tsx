import { Badge, Flex, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { query } from '@/api/queries';
import { flowCalls, type FlowVersionInfo } from '@/domain/catalog/flows';
import type { Declaration } from '@/domain/records/declaration';
import { chinaTime } from '@/domain/values/dates';
import { Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { FlowLine } from './flow-line';

interface FlowVersionsProps {
  id: string;
  record?: Declaration;
  onLoad: (version: FlowVersionInfo) => void;
  onClose: () => void;
}

export function FlowVersions({ id, record, onLoad, onClose }: FlowVersionsProps): ReactNode {
  const versions = useQuery(query(flowCalls.getVersions, { id }));
  function load(version: FlowVersionInfo): void {
    onLoad(version);
    toastSuccess(`已载入第 ${version.no} 版，保存后生效`);
    onClose();
  }
  return (
    <Modal title="版本" size="lg" onClose={onClose}>
      <Loaded query={versions}>
        {({ items }) => (
          <Stack as="ol" gap={5} pb={2}>
            {items.map((version, index) => (
              <Flex as="li" key={version.no} gap={3} align="start">
                <Stack flex={1} minW={0} gap={1.5}>
                  <Text fontWeight="medium">
                    第 {version.no} 版 {index === 0 && <Badge colorPalette="green">最新</Badge>}
                  </Text>
                  <FlowLine nodes={version.nodes} record={record} />
                  <Text color="fg.muted" fontSize="xs">
                    {version.editorName ?? '系统'}保存于 {chinaTime(version.time)} · 用于 {version.runCount} 次审批
                  </Text>
                </Stack>
                <QuietButton size="xs" aria-label={`载入第 ${version.no} 版`} onClick={() => load(version)}>
                  载入
                </QuietButton>
              </Flex>
            ))}
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
