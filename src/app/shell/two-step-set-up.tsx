import { Button, Image, Input, SimpleGrid, Text } from '@chakra-ui/react';
import { useMachine } from '@xstate/react';
import { Download } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request, saveFile } from '@/api/client';
import { refreshService } from '@/api/queries';
import { twoStepCalls as calls } from '@/domain/identity/two-step';
import type { OutputOf } from '@/domain/wire/call';
import { twoStepMachine } from '@/machines/screens/two-step';
import { Labelled } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { Confirm, Modal } from '@/ui/modal';
import { QuietButton } from '@/ui/page';
import { Notice } from '@/ui/states';
import { toastSuccess } from '@/ui/toaster';
import { useViewer } from '@/ui/viewer';

interface Typed {
  value: string;
  onChange: (value: string) => void;
}

const PasswordInput = ({ value, onChange }: Typed): ReactNode => (
  <Labelled label="您的密码" required>
    <Input
      type="password"
      autoComplete="current-password"
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </Labelled>
);

const CodeInput = ({ value, onChange, hint }: Typed & { hint: string }): ReactNode => (
  <Labelled label="验证码" hint={hint} required>
    <Input
      autoComplete="one-time-code"
      maxLength={64}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  </Labelled>
);

function RecoveryCodes({ codes, onDone }: { codes: string[]; onDone: () => void }): ReactNode {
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

const FEW_CODES = 3;
const QUIET = { quiet: true };

interface StepsProps {
  status: OutputOf<typeof calls.getStatus>;
  onCancel: () => void;
  onEnabling?: () => void;
  onDone: () => void;
}

/** The password, then the QR code and a first code from it, then the recovery codes. Once it is on, its management. */
export function TwoStepSetUp({ status, onCancel, onEnabling, onDone }: StepsProps): ReactNode {
  const { isOn, isRequired, recoveryCodesLeft } = status;
  const [{ value: step, context }, send] = useMachine(twoStepMachine, { input: { isOn } });
  const [password, setPassword] = useState('');
  const [code, setCode] = useState('');
  const { offer, codes } = context;
  const look = { size: 'sm', staysOpen: true, onClose: onCancel } as const;
  const settingUp = { ...look, title: '开启两步验证', cancelLabel: isRequired ? '退出登录' : '取消' };
  const leaving = isRequired ? '更换手机' : '关闭两步验证';

  const showCodes = ({ recoveryCodes }: { recoveryCodes: string[] }): void =>
    send({ type: 'CodesIssued', codes: recoveryCodes });
  const begin = async (): Promise<void> =>
    send({ type: 'Offered', offer: await request(calls.begin, { password }, QUIET) });
  const enable = (): Promise<void> => (onEnabling?.(), request(calls.enable, { code }, QUIET).then(showCodes));
  const renew = (): Promise<void> => request(calls.renewRecoveryCodes, { password, code }, QUIET).then(showCodes);
  async function disable(): Promise<void> {
    await request(calls.disable, { password, code }, QUIET);
    if (!isRequired) toastSuccess('已关闭两步验证');
    await refreshService('Session');
    onDone();
  }

  if (step === 'savingCodes') return <RecoveryCodes codes={codes} onDone={onDone} />;
  if (step === 'managing') {
    const footer = (
      <>
        <QuietButton onClick={() => send({ type: 'Renew' })}>换一组恢复码</QuietButton>
        <QuietButton onClick={() => send({ type: 'Disable' })}>{leaving}</QuietButton>
      </>
    );
    return (
      <Modal title="两步验证" size="sm" footer={footer} onClose={onCancel}>
        <Notice status={recoveryCodesLeft > FEW_CODES ? 'success' : 'warning'}>
          两步验证已开启，还有 {recoveryCodesLeft} 个恢复码。
        </Notice>
        {isRequired && <Text color="fg.muted">您担任的角色必须使用两步验证。</Text>}
      </Modal>
    );
  }
  if (step === 'renewing' || step === 'disabling') {
    const [title, note, action] =
      step === 'renewing'
        ? (['换一组恢复码', '原来的恢复码将全部失效。', renew] as const)
        : ([leaving, `原来的验证器和恢复码将失效。${isRequired ? '接着用新手机重新设置。' : ''}`, disable] as const);
    return (
      <Confirm {...look} title={title} label="确定" action={action}>
        <Text color="fg.muted">{note}</Text>
        <PasswordInput value={password} onChange={setPassword} />
        <CodeInput value={code} onChange={setCode} hint="验证器显示的 6 位数字，或一个恢复码" />
      </Confirm>
    );
  }
  if (step === 'scanning' && offer)
    return (
      <Confirm {...settingUp} label="开启" action={enable}>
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
    <Confirm {...settingUp} label="下一步" action={begin}>
      <Text color="fg.muted">
        {isRequired && '您担任的角色必须使用两步验证，设置之后才能继续。'}
        开启后，登录时除了密码，还要输入手机上的验证码，别人只知道密码就进不来。
      </Text>
      <PasswordInput value={password} onChange={setPassword} />
    </Confirm>
  );
}
