import { systemPages } from '@/domain/catalog/menu';
import { feature } from '@/ui/define-feature';

const { dictionaries, divisions } = systemPages;

export const reference = feature(
  { dictionaries, divisions },
  {
    dictionaries: async () => (await import('./dictionaries')).DictionariesPage,
    divisions: async () => (await import('./divisions')).DivisionsPage,
  },
);
