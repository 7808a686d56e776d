import { SERVICES_PERMISSION } from '@/domain/services/settings';
import type { Feature } from '@/ui/feature';

export const services: Feature = {
  screens: [
    {
      path: '/admin/services',
      title: '外部服务',
      permission: SERVICES_PERMISSION,
      load: async () => (await import('./services')).ServicesPage,
    },
  ],
};
