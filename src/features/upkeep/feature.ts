import { systemPages } from '@/domain/catalog/menu';
import { RECOVERY_SHEET_PATH } from '@/domain/upkeep/upkeep';
import { below, feature } from '@/ui/define-feature';
import { homePanel } from '@/ui/feature';

const { backups } = systemPages;
const sheet = async () => (await import('./recovery-sheet')).RecoverySheetPage;

export const upkeep = feature(
  { backups },
  { backups: async () => (await import('./upkeep')).UpkeepPage },
  {
    screens: [below(backups, RECOVERY_SHEET_PATH, '恢复单', sheet, { bare: true })],
    homePanels: [homePanel('recoverySheet', async () => (await import('./sheet-notice')).SheetReminder)],
  },
);
