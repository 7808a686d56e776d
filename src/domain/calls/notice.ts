import { z } from 'zod';
import { CALL_PATH } from '../identity/sign-in';
import { appCall, callUnder, download } from '../wire/call';
import { enumOf, integerId, listOf, uuid } from '../wire/params';
import { openCall } from './open-call';

// What anyone may read of a call. It is written out, so that a new field is never public by accident.

export const noticeStages = {
  Upcoming: '尚未开始',
  Accepting: '正在征集',
  Reviewing: '已截止，评审中',
  Decided: '已出结果',
  Cancelled: '已取消',
} as const;
export type NoticeStage = keyof typeof noticeStages;

export const callSummary = z.object({
  id: z.string(),
  displayName: z.string(),
  stage: enumOf(noticeStages),
  potMoney: z.number(),
  maxMoney: z.number(),
  startTime: z.string().nullable(),
  deadline: z.string(),
  resultDate: z.string().nullable(),
  url: z.string().describe('The page on which one applies'),
});
export type CallSummary = z.output<typeof callSummary>;

export const callNotice = callSummary.extend({
  foundationName: z.string(),
  content: z.string().describe('Plain text'),
  papers: z.array(z.string()),
  criteria: z.array(z.object({ name: z.string(), weight: z.int() })),
  files: z.array(z.object({ fileName: z.string(), url: z.string() })),
  hidesNames: z.boolean(),
  keepDays: z.int(),
  cancelReason: z.string().nullable(),
  winners: z
    .array(z.object({ organizationName: z.string(), projectName: z.string(), money: z.number() }))
    .nullable()
    .describe('Null until the list is published'),
});
export type CallNotice = z.output<typeof callNotice>;

export const noticeLink = (tenantId: number, id: string): string => `${CALL_PATH}?id=${id}&t=${tenantId}`;

/** As the website's call, but never cached. */
export const getCallNotice = appCall(openCall.service)(
  'GET',
  'GetNotice',
  z.object({ tenantId: integerId, id: uuid }),
  callNotice,
);

const call = callUnder('/api/public/:tenant');
const site = z.object({ tenant: z.string().describe("The tenant's name or id") });

export const websiteCalls = {
  calls: call('GET', 'calls', site, listOf(callSummary)),
  call: call('GET', 'calls/:id', site.extend({ id: uuid }), callNotice),
  file: call('GET', 'calls/:id/files/:fileId', site.extend({ id: uuid, fileId: uuid }), download),
};
