import { Avatar, Button, Menu, Portal, Span } from '@chakra-ui/react';
import { ChevronDown, House, KeyRound, Languages, LogOut, ShieldCheck } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { request } from '@/api/client';
import { languages, userCalls } from '@/domain/identity/user';
import type { Choices } from '@/domain/records/fields';
import { forgetThisTab } from '@/ui/kept-typing';
import { setPreference, usePreference } from '@/ui/preferences';
import { useViewer } from '@/ui/viewer';
import { ChangePassword } from './change-password';
import { rememberUnit, useSignOut } from './session';
import { useLanguage } from './language';

const TwoStep = lazy(async () => ({ default: (await import('./two-step')).TwoStep }));

function Dropdown({ trigger, children }: { trigger: ReactNode; children: ReactNode }): ReactNode {
  return (
    <Menu.Root lazyMount unmountOnExit positioning={{ placement: 'bottom-end' }}>
      <Menu.Trigger asChild>{trigger}</Menu.Trigger>
      <Portal>
        <Menu.Positioner>
          <Menu.Content minW={44}>{children}</Menu.Content>
        </Menu.Positioner>
      </Portal>
    </Menu.Root>
  );
}

function Options({
  label,
  choices,
  value,
  onChange,
}: {
  label: string;
  choices: Choices;
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <Menu.RadioItemGroup value={value} onValueChange={(change) => onChange(change.value)}>
      <Menu.ItemGroupLabel color="fg.muted" fontWeight="normal" fontSize="xs">
        {label}
      </Menu.ItemGroupLabel>
      {Object.entries(choices).map(([name, text]) => (
        <Menu.RadioItem key={name} value={name}>
          {text}
          <Menu.ItemIndicator />
        </Menu.RadioItem>
      ))}
    </Menu.RadioItemGroup>
  );
}

function saveLanguage(languageName: string): void {
  setPreference('language', languageName);
  request(userCalls.changeLanguage, { languageName }).catch(() => {});
}

/** Everything on screen belongs to the organisation, so the app starts afresh, once an open form has let the user go. */
function useSwitchUnit(): (unitId: string) => void {
  const navigate = useNavigate();
  const chosen = (useLocation().state as { nextUnitId?: number } | null)?.nextUnitId;
  useEffect(() => {
    if (chosen === undefined) return;
    history.replaceState(null, '');
    rememberUnit(chosen);
    forgetThisTab();
    location.reload();
  }, [chosen]);
  return (unitId) => void navigate('/dashboard', { state: { nextUnitId: Number(unitId) } });
}

export function DisplayMenu(): ReactNode {
  const language = useLanguage();
  const [theme, size] = [usePreference('theme') ?? 'system', usePreference('size') ?? 'medium'];
  return (
    <Dropdown
      trigger={
        <Button variant="ghost" colorPalette="gray" px={2} aria-label="语言与外观">
          <Languages />
        </Button>
      }
    >
      <Options label="菜单语言" choices={languages} value={language} onChange={saveLanguage} />
      <Options
        label="外观"
        choices={{ system: '跟随系统', light: '浅色', dark: '深色' }}
        value={theme}
        onChange={(value) => setPreference('theme', value)}
      />
      <Options
        label="字号"
        choices={{ small: '小', medium: '中', large: '大' }}
        value={size}
        onChange={(value) => setPreference('size', value)}
      />
    </Dropdown>
  );
}

export function UserMenu(): ReactNode {
  const { user, organizationUnit, organizationUnits } = useViewer();
  const [dialog, setDialog] = useState<'password' | 'twoStep'>();
  const navigate = useNavigate();
  const [signOut, switchUnit] = [useSignOut(), useSwitchUnit()];
  const units = Object.fromEntries(organizationUnits.map(({ id, displayName }) => [id, displayName]));
  const trigger = (
    <Button variant="ghost" colorPalette="gray" px={2}>
      <Avatar.Root size="2xs" variant="solid" colorPalette="brand" aria-hidden>
        <Avatar.Fallback>{Array.from(user.fullName)[0]}</Avatar.Fallback>
      </Avatar.Root>
      <Span truncate maxW={24} smDown={{ srOnly: true }}>
        {user.fullName}
      </Span>
      <ChevronDown />
    </Button>
  );
  return (
    <>
      <Dropdown trigger={trigger}>
        <Menu.Item value="home" onSelect={() => void navigate('/')}>
          <House size={16} />
          返回首页
        </Menu.Item>
        <Menu.Item value="password" onSelect={() => setDialog('password')}>
          <KeyRound size={16} />
          修改密码
        </Menu.Item>
        <Menu.Item value="twoStep" onSelect={() => setDialog('twoStep')}>
          <ShieldCheck size={16} /> 两步验证
        </Menu.Item>
        {organizationUnits.length > 1 && (
          <Options label="切换机构" choices={units} value={String(organizationUnit.id)} onChange={switchUnit} />
        )}
        <Menu.Separator />
        <Menu.Item value="signOut" onSelect={signOut}>
          <LogOut size={16} />
          退出登录
        </Menu.Item>
      </Dropdown>
      {dialog === 'password' && <ChangePassword onClose={() => setDialog(undefined)} />}
      <Suspense>{dialog === 'twoStep' && <TwoStep onClose={() => setDialog(undefined)} />}</Suspense>
    </>
  );
}
