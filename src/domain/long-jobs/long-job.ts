import { z } from 'zod';
import { appCall, download, noInput } from '../wire/call';
import { listOf, uuid } from '../wire/params';

export const LONG_JOBS_PATH = '/jobs';
/** With `?type=` and `reportName=`. */
export const IMPORT_RESULT_PATH = '/jobs/import';
export const LONG_JOB_SERVICE = 'LongJob';

/** Work on fewer items than this is over before anyone could read about it. */
export const FEWEST_ITEMS = 2000;
export const JOBS_KEPT = 10;

export const longJobStates = {
  Running: '进行中',
  Done: '已完成',
  Refused: '没有完成',
  Interrupted: '已中断',
  Discarded: '文件已删除',
} as const;
export type LongJobState = keyof typeof longJobStates;

const longJob = z.object({
  id: z.string(),
  title: z.string(),
  state: z.enum(Object.keys(longJobStates) as LongJobState[]),
  progress: z.object({ step: z.string(), done: z.int(), total: z.int() }).nullable().describe('While it runs'),
  startTime: z.string(),
  message: z.string().nullable().describe('What it did, or why it was refused'),
  link: z.string().nullable().describe('The page that shows its result'),
  fileName: z.string().nullable().describe('What Download gives'),
});
export type LongJob = z.output<typeof longJob>;
export type Progress = NonNullable<LongJob['progress']>;

const call = appCall(LONG_JOB_SERVICE);
const byId = z.object({ id: uuid });

/** The caller's own long work of the last day, newest first. */
export const longJobCalls = {
  getAll: call('GET', 'GetAll', noInput, listOf(longJob)),
  download: call('GET', 'Download', byId, download),
  delete: call('DELETE', 'Delete', byId, z.null()),
};
