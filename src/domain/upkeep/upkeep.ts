import { z } from 'zod';
import { appCall, noInput } from '../wire/call';

export const UPKEEP_SERVICE = 'Upkeep';
export const UPKEEP_PERMISSION = 'Pages.Upkeep';
export const UPKEEP_PATH = '/admin/backups';
export const RECOVERY_SHEET_PATH = '/admin/backups/recovery-sheet';

/** On a clock in China. A computer that is off at that hour catches up once it is on. */
export const DAILY_HOUR = 2;

export const upkeepKinds = { Backup: '备份', Verify: '核验' } as const;

const upkeepRun = z.object({
  id: z.string(),
  kind: z.enum(['Backup', 'Verify']),
  isDaily: z.boolean().describe('False for one that a command asked for'),
  time: z.string(),
  outcome: z.enum(['Running', 'Succeeded', 'Problems', 'Failed']),
  summary: z.string().nullable().describe('For the first tenant only'),
  problems: z.array(z.string()),
});
export type UpkeepRun = z.output<typeof upkeepRun>;
export type UpkeepKind = UpkeepRun['kind'];
export type UpkeepOutcome = UpkeepRun['outcome'];

export const getUpkeep = appCall(UPKEEP_SERVICE)(
  'GET',
  'GetStatus',
  noInput,
  z.object({
    lastBackup: z.string().nullable().describe('When the last one that succeeded began'),
    lastVerify: z.string().nullable(),
    keep: z.int().describe('How many daily backups are kept. 0: they are off'),
    folder: z.string().nullable().describe('For the first tenant only'),
    runs: z.array(upkeepRun),
  }),
);
