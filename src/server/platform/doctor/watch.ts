import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { checkLabels, type CheckName, type Diagnosis } from '@/domain/upkeep/checkup';
import { UPKEEP_PATH } from '@/domain/upkeep/upkeep';
import { readNote, writeNote } from '../backup/notes';
import type { Runtime } from '../context';
import { notify } from '../notices/notify';
import { administratorIds } from '../tenancy/administrators';
import { inTenant } from '../tenancy/tenants';
import { checkUp } from './checkup';
import { setBackBy } from './clock';
import { freeBytes, withSample } from './disk';
import { readMachineRecord, writeMachineRecord } from './machine-record';

/** These have told the administrators already, at the moment of the failure. */
const TOLD_ELSEWHERE: CheckName[] = ['Mail', 'Verify'];
/** A finding counts as new only after it has been well this long, so one at its limit does not ring every few minutes. */
const RECOVERY_MS = 86_400_000;

async function recordMachine({ settings, now }: Runtime): Promise<void> {
  const [record, time] = [await readMachineRecord(settings), now().getTime()];
  const disk = withSample(record.disk, time, await freeBytes(settings.dataDir));
  await writeMachineRecord(settings, { disk, seenAt: time, setBack: setBackBy(record, time) });
}

function tell(runtime: Runtime, { name, text, advice }: Diagnosis): Promise<void> {
  const values = { title: checkLabels[name], cause: `${text}。${advice}。` };
  return inTenant(runtime, DEFAULT_TENANT_ID, async (context) =>
    notify(context, 'CheckupTrouble', { userIds: await administratorIds(context), values, link: UPKEEP_PATH }),
  );
}

async function tellOfNewTrouble(runtime: Runtime, diagnoses: Diagnosis[]): Promise<void> {
  const now = runtime.now().getTime();
  const before = (await readNote(runtime, 'last-seen-bad')) ?? {};
  const after: typeof before = {};
  for (const diagnosis of diagnoses.filter(({ name }) => !TOLD_ELSEWHERE.includes(name))) {
    const lastBad = before[diagnosis.name];
    if (diagnosis.level === 'Bad') {
      if (lastBad === undefined) await tell(runtime, diagnosis);
      after[diagnosis.name] = now;
    } else if (lastBad !== undefined && Math.abs(now - lastBad) < RECOVERY_MS) after[diagnosis.name] = lastBad;
  }
  if (JSON.stringify(after) !== JSON.stringify(before))
    await runtime.database.asSystem((tx) => writeNote(tx, runtime.vault, 'last-seen-bad', after));
}

/** Tells the first tenant's administrators, once, of each finding that has turned bad, and notes the disk and the clock. */
export async function keepWatch(runtime: Runtime): Promise<void> {
  const diagnoses = await checkUp(runtime);
  await runtime.database.alone('checkup', () => tellOfNewTrouble(runtime, diagnoses));
  // Last, since on a full disk it fails.
  await recordMachine(runtime);
}
