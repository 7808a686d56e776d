import { Button, Text } from '@chakra-ui/react';
import { useEffect, useState, type ReactNode } from 'react';
import { CopyField } from '@/ui/controls/copy-field';
import { Confirm, Modal } from '@/ui/modal';

interface Issued {
  name: string;
  link: string;
  isMailed?: boolean;
}

interface IssuingProps {
  /** The dialog that asks for the link. */
  asking: (onIssued: (issued: Issued) => void, onClose: () => void) => ReactNode;
  onClose: () => void;
}

/** Shows a guest's new link once its dialog has closed. The server keeps only its hash, so this is the one time. */
export function Issuing({ asking: ask, onClose }: IssuingProps): ReactNode {
  const [issued, setIssued] = useState<Issued>();
  const [isAsking, setAsking] = useState(true);
  useEffect(() => (isAsking || issued ? undefined : onClose()));
  if (isAsking) return ask(setIssued, () => setAsking(false));
  if (!issued) return null;
  const { name, link, isMailed } = issued;
  return (
    <Modal title={`给${name}的链接`} footer={<Button onClick={onClose}>完成</Button>} onClose={onClose}>
      <Text>
        {isMailed ? '链接已经发到对方的邮箱，也可以复制了另行发送。' : '请复制链接，用微信或短信单独发给对方。'}
      </Text>
      <CopyField label="专用链接" text={link} hint="只显示这一次。拿到链接的人就能以对方的身份操作，不要发到群里。" />
    </Modal>
  );
}

interface ReissuingProps {
  name: string;
  note: string;
  send: () => Promise<Omit<Issued, 'name'>>;
  onClose: () => void;
}

export function Reissuing({ name, note, send, onClose }: ReissuingProps): ReactNode {
  const asking: IssuingProps['asking'] = (onIssued, close) => (
    <Confirm
      title={`重发链接：${name}`}
      label="生成新链接"
      size="sm"
      action={async () => onIssued({ ...(await send()), name })}
      onClose={close}
    >
      <Text>{note}</Text>
    </Confirm>
  );
  return <Issuing asking={asking} onClose={onClose} />;
}
