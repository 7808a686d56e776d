import { z } from 'zod';
import { appCall } from '../wire/call';
import { enumOf, pageOf, paging } from '../wire/params';
import { projectTypes, stages } from './enums';
import { project } from './project';

/** From half time, payments that trail the calendar by this many percentage points put a project at risk. */
export const LAG_POINTS = 40;

const atRisk = z.object({
  id: z.string(),
  displayName: z.string(),
  projectType: enumOf(projectTypes),
  totalMoney: z.number(),
  reasons: z.array(z.string()),
});
export type ProjectAtRisk = z.output<typeof atRisk>;

const call = appCall(project.service);
const { skipCount, maxResultCount } = paging(1000);

export const standingCalls = {
  /** Every project that is under way, and those that have ended and ran in the year. Each count has its list's `year`. */
  getStages: call(
    'GET',
    'GetStageCounts',
    z.object({ year: z.int().min(1900).max(2199).optional() }),
    z.object({
      items: z.array(
        z.object({
          projectType: enumOf(projectTypes),
          stage: enumOf(stages),
          year: z.int().optional(),
          count: z.int(),
        }),
      ),
    }),
  ),
  /** As they stand today, the worst first. */
  getAtRisk: call('GET', 'GetAtRisk', z.object({ skipCount, maxResultCount }), pageOf(atRisk)),
};
