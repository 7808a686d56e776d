import { UPKEEP_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import type { Feature } from '@/ui/feature';

export const upkeep: Feature = {
  screens: [
    {
      path: UPKEEP_PATH,
      title: '备份与核验',
      permission: UPKEEP_PERMISSION,
      load: async () => (await import('./upkeep')).UpkeepPage,
    },
  ],
};
