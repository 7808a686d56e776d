import { z } from 'zod';
import { opinionText } from '@/domain/approval/calls';
import { auditPhases, taskStates } from '@/domain/terms/approval';
import { appCall, noInput } from '@/domain/wire/call';
import { byUuid, bulkOutcome, enumOf, pageOf, paging, uuid } from '@/domain/wire/params';
import { matterTypes } from './areas';

export const inboxes = {
  Waiting: '待我审批',
  Blocked: '待指派',
  Decided: '我已审批',
  Mine: '我发起的',
  Copied: '抄送我的',
} as const;
export type Inbox = keyof typeof inboxes;

const inboxItem = z.object({
  /** The task's id, or in the boxes that list runs, the run's. */
  id: z.string(),
  hostType: enumOf(matterTypes),
  hostId: z.string(),
  code: z.string().nullable(),
  title: z.string(),
  summary: z.string(),
  money: z.number().nullable(),
  applicantName: z.string(),
  nodeDesc: z.string().nullable(),
  auditPhase: enumOf(auditPhases),
  taskState: enumOf(taskStates).nullable(),
  isOverdue: z.boolean(),
  wasUrged: z.boolean(),
  time: z.string(),
});
export type InboxItem = z.output<typeof inboxItem>;

const inboxCall = appCall('AuditInbox');
export const MAX_TASKS = 1000;
const { skipCount, maxResultCount } = paging(MAX_TASKS);

export const inboxCalls = {
  getTask: inboxCall(
    'GET',
    'GetTask',
    byUuid,
    inboxItem.extend({ outcome: z.string().nullable().describe('Why it no longer waits') }),
  ),
  getAll: inboxCall(
    'GET',
    'GetAll',
    z.object({
      box: enumOf(inboxes).default('Waiting'),
      hostType: enumOf(matterTypes).optional(),
      auditPhase: enumOf(auditPhases).optional(),
      keyword: z.string().optional(),
      skipCount,
      maxResultCount,
    }),
    pageOf(inboxItem),
  ),
  getCounts: inboxCall(
    'GET',
    'GetCounts',
    noInput,
    z.object({ waiting: z.int(), returned: z.int(), reviewing: z.int(), blocked: z.int() }),
  ),
  bulkPass: inboxCall(
    'POST',
    'BulkPass',
    z.object({ taskIds: z.array(uuid).min(1).max(1000), opinion: opinionText }),
    bulkOutcome,
  ),
};
