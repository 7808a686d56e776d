import { sql } from 'drizzle-orm';
import { z } from 'zod';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { spacedOut } from '@/domain/upkeep/checkpoints';
import { checkLabels, levelLabels, summaryOf } from '@/domain/upkeep/checkup';
import { RECOVERY_SHEET_PATH } from '@/domain/upkeep/upkeep';
import { backUp, refuseToOverwrite, reportOn } from '@/server/platform/backup/back-up';
import { formatFor } from '@/server/platform/backup/manifest';
import { dropNote } from '@/server/platform/backup/notes';
import { isSheetDue } from '@/server/platform/backup/recovery-sheet';
import { runNow, type Report } from '@/server/platform/backup/runs';
import { fingerprintOf } from '@/server/platform/checkpoints/copy';
import { findCheckpoint, nameOf } from '@/server/platform/checkpoints/verify';
import type { Runtime } from '@/server/platform/context';
import { knownMigrations, levelOf } from '@/server/platform/database/migrate';
import { rebuildRollups } from '@/server/platform/database/rollup';
import { rebuildSearchIndexes } from '@/server/platform/database/search-filing';
import { checkUp } from '@/server/platform/doctor/checkup';
import { moveToBucket } from '@/server/platform/files/move';
import { hashPassword, oneTimePassword } from '@/server/platform/identity/passwords';
import { recoverAccount } from '@/server/platform/identity/recovery';
import { unlockAccount } from '@/server/platform/identity/sign-in';
import { forgive } from '@/server/platform/identity/throttle';
import { codeLimit } from '@/server/platform/identity/two-step';
import { keepJournalBeside, writeJournal } from '@/server/platform/privacy/journal';
import { Refusal } from '@/server/platform/refusal';
import { users } from '@/server/platform/schema/identity';
import { allTenants, inTenant } from '@/server/platform/tenancy/tenants';
import { verify } from './upkeep';

/** What the command line can do to an installation, whether or not its server is running. */
export const task = z.discriminatedUnion('name', [
  z.object({ name: z.literal('verify'), fingerprint: z.string().optional() }),
  z.object({ name: z.literal('backup'), path: z.string() }),
  z.object({ name: z.literal('recovery-sheet') }),
  z.object({ name: z.literal('doctor') }),
  z.object({ name: z.literal('move-files') }),
  z.object({ name: z.literal('rebuild-totals') }),
  z.object({ name: z.literal('reset-password'), userName: z.string(), tenancyName: z.string().optional() }),
]);
export type Task = z.output<typeof task>;

export interface TaskResult {
  ok: boolean;
  lines: string[];
}

async function resultOf(runtime: Runtime, { summary, findings }: Report): Promise<TaskResult> {
  const names = new Map(findings.length > 0 ? (await allTenants(runtime)).map(({ id, name }) => [id, name]) : []);
  const problems = findings.map(({ tenantId, text }) => `${names.get(tenantId)} ${text}`);
  return { ok: problems.length === 0, lines: [...problems, summary] };
}

async function verifyAgainst(runtime: Runtime, fingerprint?: string, signal?: AbortSignal): Promise<Report> {
  const { summary, findings } = await verify(runtime, signal);
  if (!fingerprint) return { summary, findings };
  const found = await findCheckpoint(runtime, fingerprint);
  if (!found) {
    const text = `数据里没有这份存证（${spacedOut(fingerprint)}）。如果指纹没有抄错、这也不是更早的备份或别处的数据，那么记录被改写过`;
    return { summary: '与存证不符。', findings: [...findings, { tenantId: DEFAULT_TENANT_ID, text }] };
  }
  const verdict = findings.length === 0 ? '，它签过的记录都没有被改动' : '';
  return {
    summary: `${summary}这是${found.foundation}的${nameOf(found)}，指纹 ${spacedOut(fingerprintOf(found))}${verdict}。`,
    findings,
  };
}

async function adviceOnKey(runtime: Runtime, level: number): Promise<string> {
  if (formatFor(level) === 1)
    return '数据还没有升级。为了让原来的版本也能恢复，这份备份没有加密，并且含有密钥，请妥善保管。';
  return (await isSheetDue(runtime))
    ? '它已加密，没有密钥就无法恢复。恢复单还没有确认：请管理员登录，在“备份与核验”里打印。'
    : '它已加密，恢复时需要恢复单上的密钥。';
}

async function backUpTo(runtime: Runtime, path: string, signal?: AbortSignal): Promise<TaskResult> {
  // Before the run is noted, since a name that is taken is no failed backup.
  refuseToOverwrite(path);
  const work = (): Promise<Report> => backUp(runtime, path, signal).then(reportOn);
  // Data that awaits its upgrade may have no table to note the run in.
  const level = await levelOf(runtime.database);
  const isCurrent = level === knownMigrations();
  const { ok, lines } = await resultOf(runtime, await (isCurrent ? runNow(runtime, 'Backup', work) : work()));
  await keepJournalBeside(runtime, path);
  if (isCurrent) await writeJournal(runtime);
  return { ok, lines: [...lines, await adviceOnKey(runtime, level)] };
}

async function doctor(runtime: Runtime): Promise<TaskResult> {
  const diagnoses = await checkUp(runtime);
  const lines = diagnoses.flatMap(({ name, level, text, advice }) => [
    `[${levelLabels[level]}] ${checkLabels[name]}：${text}。`,
    ...(advice ? [`    ${advice}。`] : []),
  ]);
  return { ok: diagnoses.every(({ level }) => level !== 'Bad'), lines: [...lines, '', `${summaryOf(diagnoses)}。`] };
}

async function moveFiles(runtime: Runtime, signal?: AbortSignal): Promise<TaskResult> {
  const result: TaskResult = { ok: true, lines: [] };
  for (const { id, name } of await allTenants(runtime)) {
    try {
      const { moved, missing = 0 } = (await moveToBucket(runtime, id, signal)) ?? {};
      const done = moved === undefined ? '没有设置对象存储，附件留在磁盘上' : `已把 ${moved} 个附件移到对象存储`;
      result.lines.push(`${name}：${done}${missing > 0 ? `，另有 ${missing} 个不在这台服务器的磁盘上，或已损坏` : ''}`);
      result.ok &&= missing === 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      result.lines.push(`${name}：${error.message}`);
      result.ok = false;
    }
  }
  return result;
}

async function resetPassword(runtime: Runtime, userName: string, tenancyName?: string): Promise<TaskResult> {
  const tenant = (await allTenants(runtime)).find(
    (known) => !tenancyName || known.tenancyName.toLowerCase() === tenancyName.toLowerCase(),
  );
  if (!tenant) return { ok: false, lines: [`没有“${tenancyName ?? ''}”这个租户`] };
  const password = oneTimePassword();
  const hash = await hashPassword(password);
  const user = await inTenant(runtime, tenant.id, async (context) => {
    const [found] = await context.tx
      .select()
      .from(users)
      .where(sql`lower(${users.userName}) = lower(${userName})`);
    if (found) await recoverAccount(context, found.id, hash);
    return found;
  });
  if (!user) return { ok: false, lines: [`${tenant.name}没有“${userName}”这个账号`] };
  await unlockAccount(runtime, tenant.id, user.id);
  await forgive(runtime, codeLimit(tenant.id, user.id).key, 'all');
  return {
    ok: true,
    lines: [`${user.userName} 的一次性密码：${password}`, '登录后需要设置新密码。两步验证如已开启，也需要重新设置。'],
  };
}

export async function runTask(runtime: Runtime, asked: Task, signal?: AbortSignal): Promise<TaskResult> {
  switch (asked.name) {
    case 'verify':
      return resultOf(
        runtime,
        await runNow(runtime, 'Verify', () => verifyAgainst(runtime, asked.fingerprint, signal)),
      );
    case 'backup':
      return backUpTo(runtime, asked.path, signal);
    case 'recovery-sheet':
      await dropNote(runtime, 'recovery-sheet');
      return {
        ok: true,
        lines: [`请管理员打开 ${runtime.settings.publicUrl}${RECOVERY_SHEET_PATH}，重新打印并确认恢复单。`],
      };
    case 'doctor':
      return doctor(runtime);
    case 'move-files':
      return moveFiles(runtime, signal);
    case 'rebuild-totals':
      await rebuildRollups(runtime.database);
      await rebuildSearchIndexes(runtime.database);
      return { ok: true, lines: ['已按明细重新算出各汇总表和搜索索引。'] };
    case 'reset-password':
      return resetPassword(runtime, asked.userName, asked.tenancyName);
  }
}
