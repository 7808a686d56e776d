import { Box, Button, Text } from '@chakra-ui/react';
import { useState, type ReactNode } from 'react';
import type { ErasureReply } from '@/domain/records/erasure';
import { f } from '@/domain/records/fields';
import { CommandDialog } from '../form/command-dialog';
import { Modal } from '../modal';
import { Panel, QuietButton } from '../page';

function Places({ title, places }: { title: string; places: string[] }): ReactNode {
  return (
    places.length > 0 && (
      <Box>
        <Text fontWeight="medium">{title}</Text>
        <Box as="ul" listStyleType="disc" ps={5} mt={1} color="fg.muted">
          {places.map((place) => (
            <li key={place}>{place}</li>
          ))}
        </Box>
      </Box>
    )
  );
}

interface ErasurePanelProps {
  name: string;
  /** What is typed to confirm. */
  proof: { label: string; text: string };
  /** What stays. */
  children: string;
  /** The panel stays mounted after the erasure, to show what it left. */
  isOffered: boolean;
  send: (typed: string) => Promise<ErasureReply>;
}

export function ErasurePanel({ name, proof, children, isOffered, send }: ErasurePanelProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [reply, setReply] = useState<ErasureReply>();
  const close = (): void => setReply(undefined);
  const button = (
    <QuietButton color="fg.error" onClick={() => setOpen(true)}>
      抹除个人信息
    </QuietButton>
  );
  return (
    <>
      {isOffered && (
        <Panel title="应当事人要求删除信息" actions={button}>
          <Text color="fg.muted">{children}</Text>
        </Panel>
      )}
      {isOpen && (
        <CommandDialog
          danger
          title={`抹除${name}的个人信息`}
          label="抹除"
          note={`档案、修改历史和相关记录中的个人信息都会被清除，不能恢复。请输入${proof.label} ${proof.text} 以确认。`}
          fields={{ typed: f.text(proof.label, { required: true }) }}
          send={({ typed }) => send(String(typed)).then(setReply)}
          onClose={() => setOpen(false)}
        />
      )}
      {reply && !isOpen && (
        <Modal title="还需要您处理的地方" onClose={close} footer={<Button onClick={close}>知道了</Button>}>
          <Places title="这些记录里还有同样的姓名，可能是同名的人，没有改动" places={reply.remaining} />
          <Places title="系统无法清除" places={reply.unreached} />
        </Modal>
      )}
    </>
  );
}
