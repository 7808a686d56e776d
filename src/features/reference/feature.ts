import { dataDictionary } from '@/domain/reference/dictionary';
import { DIVISIONS_PERMISSION } from '@/domain/reference/division';
import type { Feature } from '@/ui/feature';

export const reference: Feature = {
  screens: [
    {
      path: '/admin/dataDictionaries',
      title: '数据字典',
      permission: dataDictionary.permission,
      load: async () => (await import('./dictionaries')).DictionariesPage,
    },
    {
      path: '/admin/divisions',
      title: '行政区划',
      permission: DIVISIONS_PERMISSION,
      load: async () => (await import('./divisions')).DivisionsPage,
    },
  ],
};
