import { Text } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { outsideServices } from '@/domain/catalog/services';
import { CHAT_PATH } from '@/domain/services/settings';
import { SettingsPanel } from '@/ui/form/settings-panel';
import { LinkButton, Page, Panel } from '@/ui/page';

export function ServicesPage(): ReactNode {
  return (
    <Page narrow description="这些都不是必需的。密码和密钥加密保存，之后不再显示。">
      <Panel
        title="办公软件"
        actions={
          <LinkButton quiet size="xs" to={CHAT_PATH}>
            去设置
          </LinkButton>
        }
      >
        <Text color="fg.muted">
          在企业微信、钉钉或飞书里收到审批任务，点开就已登录；还可以同步通讯录，往群里发待办摘要。
        </Text>
      </Panel>
      {outsideServices.map((group) => (
        <SettingsPanel key={group.service} group={group} />
      ))}
    </Page>
  );
}
