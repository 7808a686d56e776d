import { z } from 'zod';
import { appCall, noInput } from '../wire/call';

export const UPKEEP_SERVICE = 'Upkeep';
export const UPKEEP_PERMISSION = 'Pages.Upkeep';
export const UPKEEP_PATH = '/admin/backups';
export const RECOVERY_SHEET_PATH = '/admin/backups/recovery-sheet';

/** On a clock in China. A computer that is off at that hour catches up once it is on. */
export const DAILY_HOUR = 2;

/** A weekend with the office computer off is no cause for alarm. */
export const STALE_DAYS = 4;

export const upkeepKinds = { Backup: '备份', Verify: '核验' } as const;

const upkeepRun = z.object({
  id: z.string(),
  kind: z.enum(['Backup', 'Verify']),
  isDaily: z.boolean().describe('False for one that a person asked for'),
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
    sheet: z
      .enum(['Unconfirmed', 'Confirmed'])
      .nullable()
      .describe("The recovery sheet, for the first tenant's administrators"),
    inClear: z
      .array(z.string())
      .describe('Archives in the folder from before backups were encrypted. For the first tenant only'),
  }),
);

/** Into the folder of the daily ones. For the first tenant only. */
export const backUpNow = appCall(UPKEEP_SERVICE)('POST', 'BackUp', noInput, z.object({ summary: z.string() }));

/** How many of the key's last characters confirm the sheet. */
export const TYPED_BACK = 6;
const ASK_FOR_ENDING = `请输入密钥的最后 ${TYPED_BACK} 位`;
const recoverySheet = appCall('RecoverySheet');

export const recoverySheetCalls = {
  get: recoverySheet(
    'GET',
    'Get',
    noInput,
    z.object({
      key: z.string().nullable().describe('Null once the sheet is confirmed'),
      confirmedTime: z.string().nullable(),
      address: z.string(),
    }),
  ),
  confirm: recoverySheet(
    'POST',
    'Confirm',
    z.object({ ending: z.string({ error: ASK_FOR_ENDING }).trim().min(1, ASK_FOR_ENDING).max(200) }),
    z.null(),
  ),
};
