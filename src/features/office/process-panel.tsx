import { Flex, Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { request } from '@/api/client';
import type { Process } from '@/domain/office/process';
import type { Declaration, FieldName } from '@/domain/records/declaration';
import { CommandDialog } from '@/ui/form/command-dialog';
import { DialogButton } from '@/ui/modal';
import { Panel } from '@/ui/page';
import { Facts } from '@/ui/record/facts';
import { useToday } from '@/ui/today';
import { useShown } from '@/ui/use-record';
import { useMay, useViewer } from '@/ui/viewer';

interface ProcessPanelProps<D extends Declaration> {
  process: Process<D>;
  title: string;
  /** The first of them says whether the step has been taken. */
  names: [FieldName<D>, ...FieldName<D>[]];
  /** More that may be done once it has been. */
  actions?: ReactNode;
}

/** What happened after the approval, with the button that records it. */
export function ProcessPanel<D extends Declaration>({
  process,
  title,
  names,
  actions,
}: ProcessPanelProps<D>): ReactNode {
  const { record, verb } = process;
  const { dto } = useShown<Declaration>(record);
  const isBarred = useViewer().user.id === dto.creatorUserId && process.notOwn !== undefined;
  const mayProcess = useMay(record)('Process') && dto.isApproved && !isBarred;
  const [today, isDated] = [useToday(), process.fields[names[0]]?.kind === 'date'];
  const dialog = (close: () => void): ReactNode => (
    <CommandDialog
      title={verb}
      fields={process.fields}
      start={isDated ? { ...dto, [names[0]]: dto[names[0]] ?? today } : dto}
      send={(values) => request(process.call, { ...values, id: dto.id }, { quiet: true })}
      onClose={close}
    />
  );
  const buttons = mayProcess && (
    <Flex gap={2}>
      {actions}
      <DialogButton size="xs" dialog={dialog}>
        修改
      </DialogButton>
    </Flex>
  );
  if (dto[names[0]] !== null) return <Facts of={record} title={title} names={names} actions={buttons} />;
  return (
    dto.isApproved && (
      <Panel
        title={title}
        actions={
          mayProcess && (
            <DialogButton main dialog={dialog}>
              {verb}
            </DialogButton>
          )
        }
      >
        <Text color="fg.muted">
          审批已通过，还没有{verb}。{isBarred && '这一步由另一位同事办理。'}
        </Text>
      </Panel>
    )
  );
}
