import { RECOVERY_SHEET_PATH, UPKEEP_PATH, UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import { homePanel, type Feature } from '@/ui/feature';

export const upkeep: Feature = {
  screens: [
    {
      path: UPKEEP_PATH,
      title: '备份与核验',
      permission: UPKEEP_PERMISSION,
      load: async () => (await import('./upkeep')).UpkeepPage,
    },
    {
      path: RECOVERY_SHEET_PATH,
      title: '恢复单',
      parent: UPKEEP_PATH,
      permission: UPKEEP_PERMISSION,
      bare: true,
      load: async () => (await import('./recovery-sheet')).RecoverySheetPage,
    },
  ],
  homePanels: [homePanel('recoverySheet', async () => (await import('./sheet-notice')).SheetReminder)],
};
