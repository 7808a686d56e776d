import { and, between, desc, eq, or, sql } from 'drizzle-orm';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import {
  DAILY_HOUR,
  getUpkeep,
  UPKEEP_PERMISSION,
  UPKEEP_SERVICE,
  type UpkeepKind,
  type UpkeepRun,
} from '@/domain/upkeep/upkeep';
import { chinaDate } from '@/domain/values/dates';
import type { Runtime } from '../context';
import { advisoryLock, sqlState, type Tx } from '../database/database';
import { only } from '../database/rows';
import { announce } from '../http/live-events';
import { needs, stagedRoute } from '../http/route';
import { upkeepRuns, type Finding } from '../schema/backup';
import { StartupError } from '../settings';
import { allTenants } from '../tenancy/tenants';
import { raiseAlarm } from './alarm';
import { archivesInClear } from './automatic';
import { maySeeSheet, sheetConfirmedAt } from './recovery-sheet';

const HOUR_MS = 3_600_000;
/** After this long a run is taken to have died with its server. */
const GIVEN_UP_MS = 6 * HOUR_MS;
const FINDINGS_KEPT = 50;
const RUNS_SHOWN = 20;
const CUT_SHORT = '中途被停止';

type StoredRun = typeof upkeepRuns.$inferSelect;

export interface Report {
  summary: string;
  findings: Finding[];
}

const begin = async (tx: Tx, kind: UpkeepKind, isDaily: boolean, startedAt: Date): Promise<StoredRun> =>
  only(await tx.insert(upkeepRuns).values({ kind, isDaily, startedAt, outcome: 'Running' }).returning());

/** Other errors may quote data, so only their kind is kept. */
function causeOf(error: unknown): string {
  if (error instanceof StartupError) return error.message;
  const { name, code } = error as NodeJS.ErrnoException;
  return name === 'AbortError' ? CUT_SHORT : `意外的错误（${sqlState(error) ?? code ?? name}），详见服务器日志`;
}

function firstOfEachTenant(findings: Finding[]): Finding[] {
  const counts = new Map<number, number>();
  return findings.filter(({ tenantId }) => {
    const count = counts.get(tenantId) ?? 0;
    counts.set(tenantId, count + 1);
    return count < FINDINGS_KEPT;
  });
}

async function carryOut(runtime: Runtime, { id }: StoredRun, work: () => Promise<Report>): Promise<Report> {
  async function end(values: Partial<StoredRun>): Promise<void> {
    const tenants = await allTenants(runtime);
    await runtime.database.asSystem(async (tx) => {
      await tx.update(upkeepRuns).set(values).where(eq(upkeepRuns.id, id));
      for (const tenant of tenants)
        await announce({ tx, tenantId: tenant.id }, { change: { event: 'dataUpdated', service: UPKEEP_SERVICE } });
    });
  }
  const report = await work().catch(async (error: unknown) => {
    await end({ outcome: 'Failed', summary: causeOf(error) });
    throw error;
  });
  const outcome = report.findings.length > 0 ? 'Problems' : 'Succeeded';
  await end({ outcome, summary: report.summary, findings: firstOfEachTenant(report.findings) });
  return report;
}

/** Does what a command asked for, and notes how it went. */
export async function runNow(runtime: Runtime, kind: UpkeepKind, work: () => Promise<Report>): Promise<Report> {
  return carryOut(runtime, await runtime.database.asSystem((tx) => begin(tx, kind, false, runtime.now())), work);
}

/** Does the work if no server has since the latest DAILY_HOUR. A failure is tried again after an hour. */
export async function runIfDue(runtime: Runtime, kind: UpkeepKind, work: () => Promise<Report>): Promise<void> {
  const now = runtime.now();
  const day = chinaDate(new Date(now.getTime() - DAILY_HOUR * HOUR_MS));
  const dueSince = new Date(Date.parse(`${day}T00:00+08:00`) + DAILY_HOUR * HOUR_MS);
  const holdsOff = ({ outcome, startedAt }: StoredRun): boolean =>
    now.getTime() - startedAt.getTime() <
    { Running: GIVEN_UP_MS, Failed: HOUR_MS, Succeeded: Infinity, Problems: Infinity }[outcome];
  const claim = await runtime.database.asSystem(async (tx) => {
    await advisoryLock(tx, 0, 'upkeep');
    // A run that a wrong clock dated ahead would hold off every other until that day.
    const isToday = between(upkeepRuns.startedAt, dueSince, new Date(dueSince.getTime() + 24 * HOUR_MS));
    const isOfToday = and(eq(upkeepRuns.kind, kind), eq(upkeepRuns.isDaily, true), isToday);
    const earlier = await tx.select().from(upkeepRuns).where(isOfToday);
    if (earlier.some(holdsOff)) return undefined;
    return {
      run: await begin(tx, kind, true, now),
      isRetry: earlier.some(({ outcome, summary }) => outcome === 'Failed' && summary !== CUT_SHORT),
    };
  });
  if (!claim) return;
  const { findings } = await carryOut(runtime, claim.run, work).catch(async (error: Error) => {
    // Once a day, and not because the computer was shut down.
    if (!claim.isRetry && error.name !== 'AbortError') await raiseAlarm(runtime, kind);
    throw error;
  });
  if (findings.length > 0) await raiseAlarm(runtime, kind, findings);
}

/** A tenant sees its own findings. The first, which runs the installation, also sees that others have some. */
function asSeenBy(tenantId: number, now: Date, { summary, findings, startedAt, ...run }: StoredRun): UpkeepRun {
  const isHost = tenantId === DEFAULT_TENANT_ID;
  const problems = findings.filter((finding) => finding.tenantId === tenantId).map(({ text }) => text);
  if (isHost && problems.length < findings.length) problems.push('其他租户的数据有问题，它们的管理员能看到详情');
  let { outcome } = run;
  if (outcome === 'Problems' && problems.length === 0) outcome = 'Succeeded';
  if (outcome === 'Running' && now.getTime() - startedAt.getTime() >= GIVEN_UP_MS) outcome = 'Failed';
  return { ...run, outcome, time: startedAt.toISOString(), summary: (isHost && summary) || null, problems };
}

export const upkeepRoute = stagedRoute(getUpkeep, needs(UPKEEP_PERMISSION), async ({ runtime, tenantId, caller }) => {
  const isHost = tenantId === DEFAULT_TENANT_ID;
  const sheet = (await sheetConfirmedAt(runtime)) ? ('Confirmed' as const) : ('Unconfirmed' as const);
  const inClear = isHost ? await archivesInClear(runtime) : [];
  return runtime.database.lookAsSystem(async (tx) => {
    const ofOthers = sql`${upkeepRuns.outcome} = 'Problems' and not ${upkeepRuns.findings} @> ${JSON.stringify([{ tenantId }])}`;
    const successes = await tx
      .selectDistinctOn([upkeepRuns.kind])
      .from(upkeepRuns)
      .where(or(eq(upkeepRuns.outcome, 'Succeeded'), isHost ? undefined : sql`(${ofOthers})`))
      .orderBy(upkeepRuns.kind, desc(upkeepRuns.startedAt));
    const lastOf = (kind: UpkeepKind): string | null =>
      successes.find((run) => run.kind === kind)?.startedAt.toISOString() ?? null;
    const runs = await tx
      .select()
      .from(upkeepRuns)
      .orderBy(desc(upkeepRuns.startedAt), desc(upkeepRuns.id))
      .limit(RUNS_SHOWN);
    return {
      lastBackup: lastOf('Backup'),
      lastVerify: lastOf('Verify'),
      keep: runtime.settings.backupKeep,
      folder: isHost ? runtime.settings.backupDir : null,
      runs: runs.map((run) => asSeenBy(tenantId, runtime.now(), run)),
      sheet: maySeeSheet(runtime, caller) ? sheet : null,
      inClear,
    };
  });
});
