import { systemPages } from '@/domain/catalog/menu';
import { feature } from '@/ui/define-feature';

export const services = feature(
  { services: systemPages.services },
  { services: async () => (await import('./services')).ServicesPage },
);
