import { systemPages } from '@/domain/catalog/menu';
import { feature } from '@/ui/define-feature';

export const statecharts = feature(
  { statecharts: systemPages.statecharts },
  { statecharts: async () => (await import('./page')).StatechartsPage },
);
