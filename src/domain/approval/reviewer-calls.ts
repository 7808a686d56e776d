import { z } from 'zod';
import { f } from '@/domain/records/fields';
import { appCall, noInput } from '@/domain/wire/call';
import { byUuid, bulkOutcome, integerId, listOf } from '@/domain/wire/params';
import { opinionText } from './calls';

// A reviewer's own arrangements: who stands in, who takes over, and what they often say.

const call = appCall('Reviewer');

export const agencyFields = {
  startDate: f.date('开始日期'),
  endDate: f.date('结束日期'),
};

const agency = z.object({ id: z.string(), agentName: z.string(), startDate: z.string(), endDate: z.string() });

const taskHolder = z.object({
  userId: z.int(),
  name: z.string(),
  isActive: z.boolean(),
  tasks: z.array(z.object({ id: z.string(), title: z.string() })),
  /** A leaver's drafts, and their returned and rejected requests. */
  requests: z.array(z.object({ id: z.string(), hostType: z.string(), title: z.string() })),
  /** Active flows that name them, and so would still ask for them after a handover. */
  flows: z.array(z.string()),
});
export type TaskHolder = z.output<typeof taskHolder>;

export const DEFAULT_PHRASES = ['同意', '已核对，同意', '请补充附件', '金额有误，请核对'];
export const MAX_PHRASES = 12;
export const MAX_PHRASE_LENGTH = 100;

const phrases = z.object({
  items: z
    .array(
      z.string().trim().min(1, '常用意见不能为空').max(MAX_PHRASE_LENGTH, `常用意见最多 ${MAX_PHRASE_LENGTH} 个字`),
    )
    .max(MAX_PHRASES, `最多保存 ${MAX_PHRASES} 条常用意见`),
});

export const reviewerCalls = {
  /** The active people of the caller's own organisation. */
  lookupColleagues: call(
    'GET',
    'LookupColleagues',
    z.object({ keyword: z.string().optional() }),
    listOf(z.object({ id: z.int(), title: z.string() })),
  ),
  getAgents: call('GET', 'GetAgents', noInput, listOf(agency)),
  createAgent: call(
    'POST',
    'CreateAgent',
    z.object({ agentUserId: integerId, startDate: z.string(), endDate: z.string() }),
    z.null(),
  ),
  deleteAgent: call('DELETE', 'DeleteAgent', byUuid, z.null()),
  /** The caller's open tasks, and those of others on the types that the caller oversees. */
  getTaskHolders: call('GET', 'GetTaskHolders', noInput, listOf(taskHolder)),
  handOver: call(
    'POST',
    'HandOver',
    z.object({ fromUserId: integerId, toUserId: integerId, opinion: opinionText }),
    bulkOutcome,
  ),
  getPhrases: call('GET', 'GetPhrases', noInput, phrases),
  updatePhrases: call('PUT', 'UpdatePhrases', phrases, phrases),
};
