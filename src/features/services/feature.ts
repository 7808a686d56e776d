import { systemPages } from '@/domain/catalog/menu';
import { CHAT_PATH } from '@/domain/services/settings';
import { below, feature } from '@/ui/define-feature';

export const services = feature(
  { services: systemPages.services },
  { services: async () => (await import('./services')).ServicesPage },
  { screens: [below(systemPages.services, CHAT_PATH, '办公软件', async () => (await import('./chat')).ChatPage)] },
);
