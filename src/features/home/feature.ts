import { topPages } from '@/domain/catalog/menu';
import { feature, UNGUARDED } from '@/ui/define-feature';

export const home = feature(
  { home: topPages.home },
  { home: { ...UNGUARDED, load: async () => (await import('./home')).Home } },
  { aliases: { '/dashboard': topPages.home.url } },
);
