import { existsSync } from 'node:fs';
import { readdir, stat, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Level, Verdict } from '@/domain/upkeep/checkup';
import type { Settings } from '../settings';
import type { MachineRecord } from './machine-record';

const DAY_MS = 86_400_000;
const GB = 2 ** 30;
const TREND_DAYS = 28;
const LEAST_TREND_DAYS = 6;
const LIMITS: { level: Level; free: number; days: number }[] = [
  { level: 'Bad', free: GB, days: 14 },
  { level: 'Warning', free: 5 * GB, days: 90 },
];

type Samples = MachineRecord['disk'];

const sizeOf = (bytes: number): string =>
  bytes < GB ? `${Math.round(bytes / 2 ** 20)} MB` : `${(bytes / GB).toFixed(1)} GB`;

export async function freeBytes(path: string): Promise<number> {
  const { bavail, bsize } = await statfs(path);
  return bavail * bsize;
}

const recent = (samples: Samples, now: number): Samples =>
  samples.filter(({ time }) => time <= now && now - time <= TREND_DAYS * DAY_MS);

export function withSample(samples: Samples, time: number, free: number): Samples {
  const kept = recent(samples, time);
  return time - (kept.at(-1)?.time ?? 0) < DAY_MS ? kept : [...kept, { time, free }];
}

/** Bytes lost a day, in the slower half of the period, so that one large copy is no trend. */
function dailyLoss(samples: Samples, now: number, free: number): number | undefined {
  const points = [...recent(samples, now - DAY_MS), { time: now, free }];
  const [first, middle, last] = [points[0], points[Math.floor(points.length / 2)], points.at(-1)];
  if (!first || !middle || !last || middle === last || now - first.time < LEAST_TREND_DAYS * DAY_MS) return undefined;
  const rate = (from: Samples[number], to: Samples[number]): number =>
    (from.free - to.free) / ((to.time - from.time) / DAY_MS);
  return Math.min(rate(first, middle), rate(middle, last));
}

export function judgeDisk(samples: Samples, now: number, free: number): Verdict {
  const loss = dailyLoss(samples, now, free);
  const daysLeft = loss && loss > 0 ? Math.floor(free / loss) : Infinity;
  let trend = '运行一周后可以看出变化的趋势';
  if (loss !== undefined)
    trend = daysLeft > 3 * 365 ? '照最近的用量，三年内够用' : `每天约减少 ${sizeOf(loss)}，约 ${daysLeft} 天后用完`;
  const text = `数据所在的磁盘还剩 ${sizeOf(free)}；${trend}`;
  const level = LIMITS.find((limit) => free < limit.free || daysLeft < limit.days)?.level;
  if (!level) return { level: 'Good', text };
  return { level, text, advice: '请清理这块磁盘上的其他文件，或把备份移到别的硬盘。磁盘写满后就不能保存了' };
}

async function largestFileIn(folder: string): Promise<number> {
  const names = existsSync(folder) ? await readdir(folder) : [];
  // A backup may be renamed or removed meanwhile.
  const sizeAt = async (name: string): Promise<number> => (await stat(join(folder, name)).catch(() => {}))?.size ?? 0;
  return Math.max(0, ...(await Promise.all(names.map(sizeAt))));
}

export async function checkBackupPlace({ backupDir, dataDir }: Settings): Promise<Verdict> {
  // A backup makes its own folder, and none above it.
  const place = [backupDir, dirname(backupDir)].find((path) => existsSync(path));
  if (!place)
    return { level: 'Bad', text: `找不到 ${backupDir}`, advice: '请接上备份盘，或改正 BACKUP_DIR 后重新启动' };
  const free = await freeBytes(place);
  if (free < (await largestFileIn(backupDir)))
    return {
      level: 'Bad',
      text: `${backupDir} 只剩 ${sizeOf(free)}，放不下下一份备份`,
      advice: '请清理这块磁盘、调小 BACKUP_KEEP，或把 BACKUP_DIR 设到更大的硬盘',
    };
  if ((await stat(place)).dev !== (await stat(dataDir)).dev)
    return { level: 'Good', text: `在数据以外的硬盘或分区上，还剩 ${sizeOf(free)}` };
  return {
    level: 'Warning',
    text: '备份和数据在同一块硬盘上，硬盘坏了会一起丢失',
    advice: '请把 BACKUP_DIR 设到另一块硬盘，或每周把最新的备份复制到别处',
  };
}
