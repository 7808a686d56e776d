import { verifyBooks } from '@/server/finance/reports/verify';
import { verifySeals } from '@/server/platform/approval/verify';
import { backUpAutomatically } from '@/server/platform/backup/automatic';
import { reportOn, type Backup } from '@/server/platform/backup/back-up';
import { verifyFiles } from '@/server/platform/backup/files';
import { runIfDue, type Report } from '@/server/platform/backup/runs';
import { signCheckpoint } from '@/server/platform/checkpoints/sign';
import { verifyCheckpoints } from '@/server/platform/checkpoints/verify';
import type { Runtime, TenantContext } from '@/server/platform/context';
import { verifyRollups } from '@/server/platform/database/rollup';
import { verifySearchIndexes } from '@/server/platform/database/search-filing';
import { writeJournal } from '@/server/platform/privacy/journal';
import type { Finding } from '@/server/platform/schema/backup';
import { allTenants, inTenant } from '@/server/platform/tenancy/tenants';

/** `ofFiles` is what a backup has just found, which spares reading every attachment again. */
export async function verify(runtime: Runtime, signal?: AbortSignal, ofFiles?: Finding[]): Promise<Report> {
  const findings: Finding[] = [];
  let checked = 0;
  for (const { id: tenantId } of await allTenants(runtime)) {
    function transact<Result>(work: (context: TenantContext) => Promise<Result>): Promise<Result> {
      signal?.throwIfAborted();
      return inTenant(runtime, tenantId, work);
    }
    for (const type of runtime.recordTypes.filter(({ record }) => record.approval)) {
      const verdict = await verifySeals(type, transact);
      checked += verdict.checked;
      for (const text of verdict.problems) findings.push({ tenantId, text });
    }
    for (const check of [verifyBooks, verifyRollups, verifySearchIndexes, verifyCheckpoints])
      for (const text of await transact(check)) findings.push({ tenantId, text });
  }
  const faulty = ofFiles ?? (await verifyFiles(runtime, signal));
  for (const finding of faulty) findings.push(finding);
  const outcome = findings.length === 0 ? '全部与审批时一致，账目平衡' : `发现 ${findings.length} 处问题`;
  return { summary: `核验了 ${checked} 条记录，${outcome}。`, findings };
}

/** The day's backup, checkpoints and verification, unless a server has done them. One's failure does not hold up the other. */
export async function doDailyUpkeep(runtime: Runtime, signal?: AbortSignal): Promise<void> {
  let backup: Backup | undefined;
  // The backup disk may have been away when someone was erased.
  await writeJournal(runtime);
  try {
    if (runtime.settings.backupKeep > 0)
      await runIfDue(runtime, 'Backup', async () =>
        reportOn((backup = await backUpAutomatically(runtime, 'daily', signal))),
      );
  } finally {
    if (!signal?.aborted)
      await runIfDue(runtime, 'Verify', async () => {
        for (const { id } of await allTenants(runtime)) await inTenant(runtime, id, signCheckpoint);
        return verify(runtime, signal, backup?.findings);
      });
  }
}
