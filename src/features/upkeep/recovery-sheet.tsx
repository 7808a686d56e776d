import { Box, Button, Code, Flex, Grid, Heading, Input, List, Stack, Text } from '@chakra-ui/react';
import { Global } from '@emotion/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Printer, ShieldCheck } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { request } from '@/api/client';
import { query, refreshService } from '@/api/queries';
import { recoverySheetCalls as calls, TYPED_BACK, UPKEEP_PATH } from '@/domain/upkeep/upkeep';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import { Labelled } from '@/ui/controls/controls';
import { CopyField } from '@/ui/controls/copy-field';
import { LinkButton, Panel, QuietButton } from '@/ui/page';
import { Empty, Loaded } from '@/ui/states';
import { useViewer } from '@/ui/viewer';

const NOT_PRINTED = { display: 'none' };
/** Black on white, whatever the screen's colours. */
const ON_PAPER = {
  borderWidth: 0,
  rounded: 0,
  p: 0,
  bg: 'white',
  '& *': { color: 'black !important', bg: 'transparent !important' },
};
const WHITE_PAGE = '@media print { html, body { background: none !important; color-scheme: light !important; } }';
const SIGNS: Record<string, string> = { '-': '短横', _: '下划线', ' ': '空格' };

/** On paper l, I and 1 look alike, and so do many small letters and their capitals. */
function kindOf(character: string, hasSmallLetters: boolean): string {
  if (/\d/.test(character)) return '数字';
  if (/[a-z]/.test(character)) return character === 'l' ? '小写L' : '小写';
  if (/[A-Z]/.test(character)) return character === 'I' ? '大写i' : hasSmallLetters ? '大写' : '字母';
  return SIGNS[character] ?? '符号';
}

function KeyGrid({ secret }: { secret: string }): ReactNode {
  const hasSmallLetters = /[a-z]/.test(secret);
  return (
    <Grid
      role="img"
      aria-label={`密钥 ${secret}`}
      templateColumns={{ base: 'repeat(7, 1fr)', md: 'repeat(14, 1fr)' }}
      _print={{ gridTemplateColumns: 'repeat(14, 1fr)' }}
      gap={1}
    >
      {Array.from(secret, (character, index) => (
        <Box key={index} textAlign="center" borderWidth={1} borderColor="border.emphasized" rounded="l1" pb={0.5}>
          <Text fontFamily="mono" fontSize="2xl" lineHeight={1.4} whiteSpace="pre">
            {character}
          </Text>
          <Text fontSize="2xs" color="fg.muted" whiteSpace="nowrap">
            {kindOf(character, hasSmallLetters)}
          </Text>
        </Box>
      ))}
    </Grid>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Stack gap={2}>
      <Heading as="h2" size="md">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

function Sheet({ secret, address }: { secret: string; address: string }): ReactNode {
  const { tenant, user } = useViewer();
  const [today] = useState(() => chinaDate(new Date()));
  return (
    <Panel p={{ base: 4, md: 10 }} _print={ON_PAPER}>
      <Stack gap={6}>
        <Stack gap={1} textAlign="center">
          <Text fontSize="2xl" fontWeight="semibold">
            善录恢复单
          </Text>
          <Text overflowWrap="anywhere">{tenant.name}</Text>
          <Text color="fg.muted" overflowWrap="anywhere">
            {address}
          </Text>
          <Text color="fg.muted">
            {user.fullName} · {today}
          </Text>
        </Stack>
        <Text>善录的备份都用下面的密钥加密，密钥不在备份里。电脑损坏或丢失以后，没有它，谁也打不开备份。</Text>
        <Part title={`密钥（共 ${Array.from(secret).length} 位，连着输入）`}>
          <KeyGrid secret={secret} />
          <Box _print={NOT_PRINTED}>
            <CopyField label="整串密钥" text={secret} hint="没有打印机时，可以抄下来，或存进另一台设备上的密码管理器" />
          </Box>
        </Part>
        <Part title="怎样保管">
          <List.Root ps={5}>
            <List.Item>打印两份，锁在两个地方，比如和公章放在一起。</List.Item>
            <List.Item>不要和备份盘放在一起，也不要拍照发到聊天群：两样都拿到的人能看到全部数据。</List.Item>
            <List.Item>密钥不会变，升级和换电脑之后这张单子仍然有效。</List.Item>
          </List.Root>
        </Part>
        <Part title="怎样恢复">
          <List.Root as="ol" ps={5}>
            <List.Item>在新电脑上装好善录，先不要启动。</List.Item>
            <List.Item>
              把最新的备份文件复制过去。备份目录里如果有 <Code>erasures.txt</Code>，一起复制，放在它旁边。
            </List.Item>
            <List.Item>
              运行 <Code>npx shanlu restore 备份文件</Code>，按提示输入上面的密钥。
            </List.Item>
            <List.Item>
              运行 <Code>npx shanlu verify</Code> 核验，再用 <Code>npm start</Code> 启动。
            </List.Item>
          </List.Root>
          <Text color="fg.muted">
            没有善录也能读：用通用的 age 程序运行 <Code>age -d -o 备份.zip 备份文件</Code>，口令就是这个密钥。
          </Text>
        </Part>
      </Stack>
    </Panel>
  );
}

/** The key is off the screen by now, so that what is typed comes from the copy. */
function TypeBack({ onBack }: { onBack: () => void }): ReactNode {
  const [ending, setEnding] = useState('');
  const { mutate, isPending, error } = useMutation({
    async mutationFn() {
      await request(calls.confirm, { ending }, { quiet: true });
      await Promise.all(['RecoverySheet', 'Upkeep'].map(refreshService));
    },
  });
  return (
    <Panel title="确认恢复单已经保存">
      <Stack
        as="form"
        gap={4}
        onSubmit={(event) => {
          event.preventDefault();
          mutate();
        }}
      >
        <Text color="fg.muted">请看着打印或抄好的那一份输入。确认之后，网页上不再显示密钥。</Text>
        <Labelled label={`密钥的最后 ${TYPED_BACK} 位`} error={error?.message} required>
          <Input
            autoFocus
            autoComplete="off"
            autoCapitalize="off"
            spellCheck={false}
            fontFamily="mono"
            maxW="240px"
            value={ending}
            onChange={({ target }) => setEnding(target.value)}
          />
        </Labelled>
        <Flex gap={2}>
          <QuietButton onClick={onBack}>再看一遍</QuietButton>
          <Button type="submit" loading={isPending}>
            确认
          </Button>
        </Flex>
      </Stack>
    </Panel>
  );
}

export function RecoverySheetPage(): ReactNode {
  // Each reading is logged, and the key should not outlive the page in the cache.
  const sheet = useQuery({ ...query(calls.get, {}, { quiet: true }), staleTime: Infinity, gcTime: 0 });
  const [isTyping, setTyping] = useState(false);
  return (
    <Stack maxW="210mm" mx="auto" gap={3}>
      <Global styles={WHITE_PAGE} />
      <Heading as="h1" srOnly>
        恢复单
      </Heading>
      <Flex gap={2} wrap="wrap" _print={NOT_PRINTED}>
        <LinkButton quiet to={UPKEEP_PATH} me="auto">
          返回
        </LinkButton>
        {sheet.data?.key && !isTyping && (
          <>
            <Button onClick={() => window.print()}>
              <Printer /> 打印
            </Button>
            <QuietButton onClick={() => setTyping(true)}>已保存，去确认</QuietButton>
          </>
        )}
      </Flex>
      <Loaded query={sheet}>
        {({ key, address, confirmedTime }) => {
          if (key)
            return isTyping ? <TypeBack onBack={() => setTyping(false)} /> : <Sheet secret={key} address={address} />;
          return (
            <Panel>
              <Empty
                icon={ShieldCheck}
                title={`恢复单已于 ${chinaTime(confirmedTime ?? '').slice(0, 16)} 确认`}
                hint="网页上不再显示密钥。恢复单遗失时，在服务器上运行 npx shanlu recovery-sheet，就可以再打印一份。"
              />
            </Panel>
          );
        }}
      </Loaded>
    </Stack>
  );
}
