import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { getCheckup, worstFirst, type CheckName, type Diagnosis, type Verdict } from '@/domain/upkeep/checkup';
import { UPKEEP_PERMISSION } from '@/domain/upkeep/upkeep';
import type { Runtime } from '../context';
import { isDatabaseAway } from '../database/outage';
import { needs, stagedRoute } from '../http/route';
import { checkJobs, checkMail } from './background';
import { checkChat } from './chat';
import { checkClock } from './clock';
import { checkBackupPlace, freeBytes, judgeDisk } from './disk';
import { checkHttps } from './https';
import { readMachineRecord } from './machine-record';
import { checkBackup, checkRecoverySheet, checkVerification } from './upkeep';

/** The others name the server's paths and state, which concern the first tenant alone. */
const FOR_EVERY_TENANT: CheckName[] = ['Backup', 'Verify', 'Mail', 'Chat', 'Jobs'];

/** A folder that cannot be read is itself a finding, and must not hide the others. */
function unexamined(error: NodeJS.ErrnoException): Verdict {
  if (isDatabaseAway(error) || !error.syscall) throw error;
  const advice = '请检查硬盘是否接好，以及运行善录的用户能否读写这个目录';
  return { level: 'Bad', text: `无法读取 ${error.path}（${error.code}）`, advice };
}

/** How the installation is doing, as one tenant may know it, the worst first. It opens transactions, and writes nothing. */
export async function checkUp(runtime: Runtime, tenantId = DEFAULT_TENANT_ID): Promise<Diagnosis[]> {
  const { settings } = runtime;
  const record = await readMachineRecord(settings);
  const checks: Record<CheckName, () => Promise<Verdict | undefined>> = {
    Disk: async () => judgeDisk(record.disk, runtime.now().getTime(), await freeBytes(settings.dataDir)),
    Backup: () => checkBackup(runtime, tenantId),
    BackupPlace: () => checkBackupPlace(settings),
    RecoverySheet: () => checkRecoverySheet(runtime),
    Verify: () => checkVerification(runtime, tenantId),
    Https: async () => checkHttps(settings, runtime.now()),
    Clock: () => checkClock(runtime, record),
    Mail: () => checkMail(runtime, tenantId),
    Chat: () => checkChat(runtime, tenantId),
    Jobs: () => checkJobs(runtime, tenantId),
  };
  const diagnoses: Diagnosis[] = [];
  for (const name of tenantId === DEFAULT_TENANT_ID ? (Object.keys(checks) as CheckName[]) : FOR_EVERY_TENANT) {
    const verdict = await checks[name]().catch(unexamined);
    if (verdict) diagnoses.push({ name, ...verdict });
  }
  return worstFirst(diagnoses);
}

export const checkupRoute = stagedRoute(getCheckup, needs(UPKEEP_PERMISSION), async ({ runtime, tenantId }) => ({
  items: await checkUp(runtime, tenantId),
  serverTime: tenantId === DEFAULT_TENANT_ID ? runtime.now().toISOString() : null,
}));
