import type { ReactNode } from 'react';
import { outsideServices } from '@/domain/catalog/services';
import { SettingsPanel } from '@/ui/form/settings-panel';
import { Page } from '@/ui/page';

export function ServicesPage(): ReactNode {
  return (
    <Page narrow description="这些都不是必需的。密码和密钥加密保存，之后不再显示。">
      {outsideServices.map((group) => (
        <SettingsPanel key={group.service} group={group} />
      ))}
    </Page>
  );
}
