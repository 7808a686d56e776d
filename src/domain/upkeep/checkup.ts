import { z } from 'zod';
import { appCall, noInput } from '../wire/call';
import { UPKEEP_SERVICE } from './upkeep';

export const checkLabels = {
  Disk: '磁盘空间',
  Backup: '最近的备份',
  BackupPlace: '备份的位置',
  RecoverySheet: '恢复单',
  Verify: '最近的核验',
  Https: '加密连接',
  Clock: '时钟',
  Mail: '邮件',
  Chat: '办公软件',
  Jobs: '后台任务',
} as const;
export type CheckName = keyof typeof checkLabels;

/** The worst first. */
export const levelLabels = { Bad: '需要处理', Warning: '请留意', Good: '正常' } as const;
export type Level = keyof typeof levelLabels;

const diagnosis = z.object({
  name: z.enum(Object.keys(checkLabels) as CheckName[]),
  level: z.enum(Object.keys(levelLabels) as Level[]),
  text: z.string(),
  advice: z.string().optional().describe('What to do, unless the level is Good'),
  link: z.string().optional().describe('The page on which to do it'),
});
export type Diagnosis = z.output<typeof diagnosis>;
export type Verdict = Omit<Diagnosis, 'name'>;

export const getCheckup = appCall(UPKEEP_SERVICE)(
  'GET',
  'GetCheckup',
  noInput,
  z.object({
    items: z.array(diagnosis).describe('The worst first. Only the first tenant gets those about the server'),
    serverTime: z.string().nullable().describe('For the first tenant only'),
  }),
);

export function worstFirst(diagnoses: Diagnosis[]): Diagnosis[] {
  return Object.keys(levelLabels).flatMap((level) => diagnoses.filter((item) => item.level === level));
}

export function summaryOf(diagnoses: Diagnosis[]): string {
  const counts = (['Bad', 'Warning'] as const).flatMap((level) => {
    const { length } = diagnoses.filter((item) => item.level === level);
    return length > 0 ? [`${length} 项${levelLabels[level]}`] : [];
  });
  return counts.join('，') || '一切正常';
}

export const CLOCK_TOLERANCE_MS = 120_000;
export const SET_THE_CLOCK = '请在服务器的系统设置里打开“自动设置时间”。时间不准时，记录的时间会错，两步验证也会失败';

export function describeGap(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 120) return `${minutes} 分钟`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} 小时` : `${Math.round(minutes / 1440)} 天`;
}

/** A server cannot see its own clock drift, but the reader's device has a second one. */
export function withReadersClock(diagnoses: Diagnosis[], serverTime: string | null, readersTime: number): Diagnosis[] {
  const ahead = serverTime ? Date.parse(serverTime) - readersTime : 0;
  if (Math.abs(ahead) <= CLOCK_TOLERANCE_MS) return diagnoses;
  const drifted: Diagnosis = {
    name: 'Clock',
    level: 'Warning',
    text: `服务器的时间比您这台设备${ahead > 0 ? '快' : '慢'} ${describeGap(ahead)}`,
    advice: `如果您的时间是准的，${SET_THE_CLOCK}`,
  };
  return worstFirst(diagnoses.map((item) => (item.name === 'Clock' && item.level === 'Good' ? drifted : item)));
}
