import { z } from 'zod';
import { appCall, noInput } from '@/domain/wire/call';
import { enumOf, listOf } from '@/domain/wire/params';

/** Most urgent first. */
export const urgencies = {
  Alarm: '需要马上处理',
  Awaited: '有人在等',
  Late: '已经逾期',
  Routine: '日常事务',
} as const;
export type Urgency = keyof typeof urgencies;

const deskItem = z.object({
  kind: z.string(),
  title: z.string(),
  count: z.int(),
  /** The path in the app that lists just these. */
  url: z.string(),
  urgency: enumOf(urgencies),
  /** Such as their total. */
  hint: z.string().optional(),
});
export type DeskItem = z.output<typeof deskItem>;

/** What waits for the caller, most urgent first. A kind with nothing waiting is left out. */
export const getDeskItems = appCall('Desk')('GET', 'GetItems', noInput, listOf(deskItem));
