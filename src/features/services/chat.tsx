import { List, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { query } from '@/api/queries';
import { chatApps, groupRobot, vendors, type Vendor } from '@/domain/chat/apps';
import { chatCalls, type ChatStanding } from '@/domain/chat/calls';
import { isLoopback } from '@/domain/identity/sign-in';
import { CopyField } from '@/ui/controls/copy-field';
import { FigureStrip } from '@/ui/figure';
import { SettingsPanel } from '@/ui/form/settings-panel';
import { TabStrip } from '@/ui/list/tab-strip';
import { Page, Panel } from '@/ui/page';
import { Loaded, Notice } from '@/ui/states';
import { AddressBook } from './chat-book';
import { stepsFor } from './chat-steps';

const TABS = Object.entries(vendors).map(([value, label]) => ({ value, label }));
const SERVICES = [...Object.values(chatApps), groupRobot].map(({ service }) => service);

function Uses({ uses }: Pick<ChatStanding, 'uses'>): ReactNode {
  return (
    <Panel title="本月用量">
      <FigureStrip
        label="本月用量"
        figures={uses.map(({ label, count, quota }) => [label, quota ? `${count} / ${quota}` : count])}
      />
      <Text color="fg.muted" mt={2}>
        斜线后是免费版的额度，由基金会的所有应用共用。这里只算善录发出的。
      </Text>
    </Panel>
  );
}

function SetUp({ standing }: { standing: ChatStanding }): ReactNode {
  const { publicUrl, uses } = standing;
  const [vendor, setVendor] = useState<Vendor>(standing.vendor ?? 'Wecom');
  return (
    <>
      {isLoopback(new URL(publicUrl).hostname) && (
        <Notice status="warning">
          善录现在的网址是 {publicUrl}，手机打不开。请维护服务器的同事先设置 PUBLIC_URL。群机器人不受影响。
        </Notice>
      )}
      <Panel pt={1}>
        <TabStrip label="办公软件" tabs={TABS} value={vendor} onChange={(chosen) => setVendor(chosen as Vendor)} />
        <List.Root as="ol" aria-label="设置步骤" ps={5} mt={4} gap={3}>
          {stepsFor(vendor, publicUrl).map(({ text, values = {} }) => (
            <List.Item key={text} _marker={{ color: 'fg' }}>
              {text}
              <Stack mt={2} maxW="xl" _empty={{ display: 'none' }}>
                {Object.entries(values).map(([label, value]) => (
                  <CopyField key={label} label={label} text={value} />
                ))}
              </Stack>
            </List.Item>
          ))}
          <List.Item _marker={{ color: 'fg' }}>读取并导入通讯录，再点“给我发一条”，在手机上点开它。</List.Item>
        </List.Root>
      </Panel>
      <SettingsPanel key={vendor} group={chatApps[vendor]} />
      {standing.vendor === vendor && <AddressBook standing={standing} />}
      <SettingsPanel group={groupRobot} />
      {uses.length > 0 && <Uses uses={uses} />}
    </>
  );
}

export function ChatPage(): ReactNode {
  return (
    <Page narrow description="在企业微信、钉钉或飞书里审批。三者选一个。">
      <Loaded query={useQuery(query(chatCalls.getStanding, {}, { alsoOn: SERVICES }))}>
        {(standing) => <SetUp standing={standing} />}
      </Loaded>
    </Page>
  );
}
