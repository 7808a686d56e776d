import { z } from 'zod';
import { defineRecord } from '../records/declaration';
import { f } from '../records/fields';
import { defineLines, linesField } from '../records/lines';
import { appCall, download } from '../wire/call';
import { byUuid } from '../wire/params';
import { callApplication } from './application';
import { openCall } from './open-call';

const rankedRow = z.object({
  id: z.string().describe("The application's"),
  code: z.string(),
  organizationName: z.string(),
  projectName: z.string(),
  applyMoney: z.number(),
  rank: z.int().nullable(),
  mean: z.number().nullable(),
  /** The highest score less the lowest. */
  spread: z.number().nullable(),
  missingCount: z.int(),
  scores: z.array(z.object({ expertName: z.string(), score: z.number() })),
  /** An earlier decision gave it an award, so it is no candidate. */
  isSettled: z.boolean(),
  /** That award, while it stands. */
  awardMoney: z.number().nullable(),
});
export type RankedRow = z.output<typeof rankedRow>;

const sealedRow = rankedRow.extend({
  scores: z.array(z.object({ expertName: z.string(), score: z.number(), marks: z.array(z.int()).optional() })),
});

/** Money is in yuan. */
export const ranking = z.object({
  potMoney: z.number(),
  maxMoney: z.number(),
  dropsExtremes: z.boolean(),
  /** In the order of each score's `marks`, which only a decision holds. */
  criteria: z.array(z.object({ name: z.string(), weight: z.int() })),
  items: z.array(sealedRow),
});
export type Ranking = z.output<typeof ranking>;

export const award = defineLines({
  name: 'callAward',
  label: '资助',
  of: 'callDecision',
  fields: {
    applicationId: f.ref('申请', callApplication, { required: true, internal: true }),
    organizationName: f.text('机构', { computed: true }),
    projectName: f.text('项目', { computed: true }),
    money: f.money('资助金额', { required: true, positive: true }),
    reason: f.text('不按名次的理由'),
  },
  title: 'organizationName',
  amount: ({ money }) => Number(money ?? 0),
});

const describe = (value: unknown): string =>
  (value as Ranking).items
    .map(({ rank, organizationName, mean }) => `${rank ?? '—'}. ${organizationName} ${mean?.toFixed(2) ?? '没有分数'}`)
    .join('；');

/** The first decides a call. A later one gives what is left of the pot to those who lost. */
export const callDecision = defineRecord({
  name: 'callDecision',
  label: '资助决议',
  service: 'CallDecision',
  permission: 'Pages.CallDecision',
  fields: {
    displayName: f.text('标题', { required: true }),
    openCallId: f.ref('公开征集', openCall, { required: true }),
    awards: linesField('资助名单', award),
    totalMoney: f.money('资助合计', { computed: true }),
    /** As it stood at submission. */
    ranking: f.structured('排名与分数', ranking, { computed: true, describe }),
    remark: f.longText('说明'),
  },
  title: 'displayName',
  amount: 'totalMoney',
  filters: { openCallId: 'equals' },
  approval: {
    matterType: 'CallDecision',
    codePrefix: 'JY',
    drafts: 'shared',
    defaultFlow: ['秘书长'],
    summary: ['openCallId'],
  },
});

const call = appCall(openCall.service);

export const rankingCalls = {
  get: call('GET', 'GetRanking', byUuid, ranking),
  export: call('POST', 'ExportRanking', byUuid, download),
};
