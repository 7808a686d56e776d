import { Button, Input, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query } from '@/api/queries';
import { INVITATION_DAYS, linkCalls, type CopiedLink } from '@/domain/identity/password-links';
import type { LinkWay } from '@/domain/identity/user';
import { Labelled, Select } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { Confirm, Modal } from '@/ui/modal';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';

interface InviteProps {
  /** The people's names, by id. */
  names: Record<string, string>;
  onDone?: (ids: string[]) => void;
  onClose: () => void;
}

type Outcome = Pick<CopiedLink, 'error'> & { id: string | number; link?: string | null };

function Outcomes({ names, items, onClose }: InviteProps & { items: Outcome[] }): ReactNode {
  const refused = items.filter(({ error }) => error !== null);
  return (
    <Modal title="邀请的结果" size="lg" onClose={onClose} footer={<Button onClick={onClose}>完成</Button>}>
      {refused.length > 0 && (
        <Notice status="warning">
          已邀请 {items.length - refused.length} 人，{refused.length} 人没有邀请：
        </Notice>
      )}
      {refused.map(({ id, error }) => (
        <Stack key={id} gap={0}>
          <Text fontWeight="medium">{names[id]}</Text>
          <Text color="fg.muted">{error}</Text>
        </Stack>
      ))}
      {items.some(({ link }) => link) && (
        <Text color="fg.muted">链接只显示这一次。拿到它的人就能设置密码，请单独发给本人，不要发到群里。</Text>
      )}
      {items.map(({ id, link }) => link && <CopyField key={id} label={`${names[id]}的链接`} text={link} />)}
    </Modal>
  );
}

export function InviteDialog({ onDone, onClose, ...props }: InviteProps): ReactNode {
  const [names] = useState(props.names);
  const ids = Object.keys(names).map(Number);
  const ways = useQuery(query(linkCalls.getWays, {})).data;
  const choices = {
    ...(ways?.byEmail && { Email: '发邮件' }),
    ...(ways?.bySms && { Sms: '发短信' }),
    Copy: '复制链接，我自己转交',
  };
  const [chosen, setChosen] = useState<string>();
  const way = (chosen ?? Object.keys(choices)[0]) as LinkWay;
  const [adminPassword, setAdminPassword] = useState('');
  const [outcomes, setOutcomes] = useState<Outcome[]>();

  async function invite(): Promise<void> {
    const options = { quiet: true, timeout: 0 };
    const { items } = await (way === 'Copy'
      ? request(linkCalls.copy, { ids, adminPassword }, options)
      : request(linkCalls.invite, { ids, way }, options));
    onDone?.(items.flatMap(({ id, error }) => (error === null ? [String(id)] : [])));
    if (way === 'Copy' || items.some(({ error }) => error !== null)) return setOutcomes(items);
    toastSuccess(`正在向 ${ids.length} 人发送邀请`);
    return onClose();
  }

  if (outcomes) return <Outcomes names={names} items={outcomes} onClose={onClose} />;
  return (
    <Confirm
      title={ids.length === 1 ? `邀请${Object.values(names).join()}` : `邀请 ${ids.length} 人`}
      label={way === 'Copy' ? '生成链接' : '发送'}
      size="sm"
      disabled={!ways}
      staysOpen
      action={invite}
      onClose={onClose}
    >
      <Text color="fg.muted">
        对方打开链接，自己设置密码。链接 {INVITATION_DAYS} 天内有效，只能用一次；以前发出的邀请随即失效。
      </Text>
      <Labelled
        label="方式"
        hint={ways && !ways.byEmail && !ways.bySms ? '在“外部服务”里设置邮件或短信后，可以直接发送' : undefined}
      >
        <Select choices={choices} value={way} onChange={setChosen} />
      </Labelled>
      {ways && way === 'Copy' && (
        <Labelled label="您自己的密码" required>
          <Input
            type="password"
            autoComplete="current-password"
            value={adminPassword}
            onChange={({ target }) => setAdminPassword(target.value)}
          />
        </Labelled>
      )}
    </Confirm>
  );
}
