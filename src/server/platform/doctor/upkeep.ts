import { and, desc, eq, inArray, lte } from 'drizzle-orm';
import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { describeGap, type Verdict } from '@/domain/upkeep/checkup';
import { RECOVERY_SHEET_PATH, STALE_DAYS, type UpkeepKind, type UpkeepOutcome } from '@/domain/upkeep/upkeep';
import { chinaDate, chinaTime } from '@/domain/values/dates';
import { sheetConfirmedAt } from '../backup/recovery-sheet';
import type { Runtime } from '../context';
import { only } from '../database/rows';
import { upkeepRuns } from '../schema/backup';

const STALE_MS = STALE_DAYS * 86_400_000;
const DONE: UpkeepOutcome[] = ['Succeeded', 'Problems'];
const ASK_THE_OPERATOR = '请告诉维护服务器的同事';

type Run = typeof upkeepRuns.$inferSelect;

const timeOf = ({ startedAt }: Run): string => chinaTime(startedAt).slice(0, 16);

/** A run that a wrong clock dated ahead would be the latest for ever. */
async function latest(
  { database, now }: Runtime,
  kind: UpkeepKind,
  outcomes: UpkeepOutcome[],
): Promise<Run | undefined> {
  const [run] = await database.lookAsSystem((tx) =>
    tx
      .select()
      .from(upkeepRuns)
      .where(and(eq(upkeepRuns.kind, kind), inArray(upkeepRuns.outcome, outcomes), lte(upkeepRuns.startedAt, now())))
      .orderBy(desc(upkeepRuns.startedAt), desc(upkeepRuns.id))
      .limit(1),
  );
  return run;
}

const hasFindingsFor = ({ findings }: Run, tenantId: number): boolean =>
  findings.some((finding) => tenantId === DEFAULT_TENANT_ID || finding.tenantId === tenantId);

/** When it was first started, or restored. */
async function setUpAt({ database }: Runtime): Promise<Date> {
  return only(await database.readAsSystem<{ time: Date }>({ text: 'select min(applied_at) as time from migrations' }))
    .time;
}

export async function checkBackup(runtime: Runtime, tenantId: number): Promise<Verdict> {
  const [made, tried] = [await latest(runtime, 'Backup', DONE), await latest(runtime, 'Backup', [...DONE, 'Failed'])];
  const age = runtime.now().getTime() - (made?.startedAt ?? (await setUpAt(runtime))).getTime();
  const isHost = tenantId === DEFAULT_TENANT_ID;
  const advise = (advice: string): string => (isHost ? advice : ASK_THE_OPERATOR);
  let text = made ? `${timeOf(made)} 做过备份` : '还没有备份';
  if (made && age > STALE_MS) text = `已经 ${describeGap(age)}没有备份，上一次是 ${timeOf(made)}`;

  if (runtime.settings.backupKeep === 0 && (!made || age > STALE_MS))
    return {
      level: 'Warning',
      text: `每日备份已关闭；${text}`,
      advice: advise('请确认另有备份，或把 BACKUP_KEEP 设回 7'),
    };
  const level = age > STALE_MS ? 'Bad' : 'Warning';
  if (tried?.outcome === 'Failed')
    return {
      level,
      text: `${text}；${timeOf(tried)} 的一次没有完成${isHost ? `：${tried.summary}` : ''}`,
      advice: advise('请排除这个原因，系统每小时会重试'),
    };
  if (!made || age > STALE_MS)
    return { level, text, advice: advise('请让善录开着，它启动五分钟后会补做；也可以运行 npx shanlu backup 文件名') };
  if (!hasFindingsFor(made, tenantId)) return { level: 'Good', text };
  return {
    level,
    text: `${text}，但有附件缺失或被改动`,
    advice: advise('请从较早的备份里找回这些附件，步骤见使用手册的“找回附件”'),
  };
}

export async function checkVerification(runtime: Runtime, tenantId: number): Promise<Verdict> {
  const [done, tried] = [await latest(runtime, 'Verify', DONE), await latest(runtime, 'Verify', [...DONE, 'Failed'])];
  if (done && hasFindingsFor(done, tenantId))
    return {
      level: 'Bad',
      text: `${timeOf(done)} 的核验发现了问题`,
      advice: '请先把现有的备份另存一份，再按核验列出的记录或附件查明原因',
    };
  if (tried?.outcome === 'Failed') {
    const advice = tenantId === DEFAULT_TENANT_ID ? '请运行 npx shanlu verify 查看原因' : ASK_THE_OPERATOR;
    return { level: 'Warning', text: `${timeOf(tried)} 的核验没有完成`, advice };
  }
  if (done) return { level: 'Good', text: `${timeOf(done)} 的核验没有发现问题` };
  const byHand = tenantId === DEFAULT_TENANT_ID ? '；也可以运行 npx shanlu verify' : '';
  return { level: 'Warning', text: '还没有核验过', advice: `第一次核验在启动五分钟后自动进行${byHand}` };
}

export async function checkRecoverySheet(runtime: Runtime): Promise<Verdict> {
  if (runtime.settings.demo) return { level: 'Good', text: '演示数据不需要恢复单' };
  const confirmedAt = await sheetConfirmedAt(runtime);
  if (confirmedAt) return { level: 'Good', text: `已在 ${chinaDate(confirmedAt)} 确认保存` };
  return {
    level: 'Bad',
    text: '恢复单还没有确认。这台电脑坏了的话，没有它就打不开任何备份',
    advice: '请管理员登录后打印恢复单，确认，再与备份分开保管',
    link: RECOVERY_SHEET_PATH,
  };
}
