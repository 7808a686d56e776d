import { Button, Image, Input, SimpleGrid, Text } from '@chakra-ui/react';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request, saveFile } from '@/api/client';
import { twoStepCalls as calls } from '@/domain/identity/two-step';
import type { OutputOf } from '@/domain/wire/call';
import { Labelled } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { useViewer } from '@/ui/viewer';

interface Typed {
  value: string;
  onChange: (value: string) => void;
}

export const PasswordInput = ({ value, onChange }: Typed): ReactNode => (
  <Labelled label="您的密码" required>
    <Input
      type="password"
      autoComplete="current-password"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </Labelled>
);

export const CodeInput = ({ value, onChange, hint }: Typed & { hint: string }): ReactNode => (
  <Labelled label="验证码" hint={hint} required>
    <Input
      autoComplete="one-time-code"
      maxLength={64}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </Labelled>
);

export function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
  const { user, tenant } = useViewer();
  function save(): void {
    const lines = [`善录恢复码：${tenant.name} ${user.userName}`, '每个只能用一次。', '', ...codes, ''];
    saveFile(new Blob([lines.join('\r\n')], { type: 'text/plain' }), '善录恢复码.txt');
  }
  const footer = (
    <>
      <QuietButton onClick={save}>
        <Download /> 下载
      </QuietButton>
      <Button onClick={onDone}>我已保存</Button>
    </>
  );
  return (
    <Modal title="保存恢复码" size="sm" footer={footer}>
      <Text color="fg.muted">
        手机丢失或不在身边时，用恢复码代替验证码，每个只能用一次。它们只显示这一次，请下载或抄下来，与手机分开存放。
      </Text>
      <SimpleGrid as="ul" aria-label="恢复码" columns={2} gap={2}>
        {codes.map((code) => (
          <Text as="li" key={code} fontFamily="mono" bg="bg.muted" rounded="l2" py={1.5} textAlign="center">
            {code}
          </Text>
        ))}
      </SimpleGrid>
    </Modal>
  );
}

interface SetUpProps {
  isRequired?: boolean;
  onCancel: () => void;
  onEnabling?: () => void;
  onDone: () => void;
}

/** The password, then the QR code and a first code from it, then the recovery codes. */
export function TwoStepSetUp({ isRequired, onCancel, onEnabling, onDone }: SetUpProps): ReactNode {
  const [password, setPassword] = useState('');
  const [code, setCode] = useState('');
  const [offer, setOffer] = useState<OutputOf<typeof calls.begin>>();
  const [codes, setCodes] = useState<string[]>();
  const step = {
    title: '开启两步验证',
    size: 'sm',
    cancelLabel: isRequired ? '退出登录' : '取消',
    staysOpen: true,
    onClose: onCancel,
  } as const;

  async function enable(): Promise<void> {
    onEnabling?.();
    setCodes((await request(calls.enable, { code }, { quiet: true })).recoveryCodes);
  }

  if (codes) return <RecoveryCodes codes={codes} onDone={onDone} />;
  if (offer)
    return (
      <Confirm {...step} label="开启" action={enable}>
        <Text color="fg.muted">
          用手机上的验证器扫描二维码。Microsoft Authenticator、Google Authenticator 或微信小程序“腾讯身份验证器”都可以。
        </Text>
        <Image src={offer.qrCode} alt="供验证器扫描的二维码" boxSize="216px" alignSelf="center" rounded="l2" />
        <CopyField
          label="密钥"
          text={offer.secret}
          hint="无法扫描时，把它填进验证器。刷新页面后它会作废，需要重新添加"
        />
        <CodeInput value={code} onChange={setCode} hint="验证器显示的 6 位数字" />
      </Confirm>
    );
  return (
    <Confirm
      {...step}
      label="下一步"
      action={async () => setOffer(await request(calls.begin, { password }, { quiet: true }))}
    >
      <Text color="fg.muted">
        {isRequired && '您担任的角色必须使用两步验证，设置之后才能继续。'}
        开启后，登录时除了密码，还要输入手机上的验证码，别人只知道密码就进不来。
      </Text>
      <PasswordInput value={password} onChange={setPassword} />
    </Confirm>
  );
}
