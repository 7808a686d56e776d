import { z } from 'zod';
import { appCall } from '../wire/call';

const flows = z.object({ income: z.number(), spending: z.number() });
const trend = z.object({
  /** Twelve of each, from January. */
  months: z.array(flows),
  lastYear: z.array(flows),
  /** Last year up to `endDate`: today's date in it while the year runs, and afterwards its end. */
  samePeriod: flows.extend({ endDate: z.string() }),
});
export type Trend = z.output<typeof trend>;

const year = z.int().min(1901, '年度应在 1901 到 2199 之间').max(2199, '年度应在 1901 到 2199 之间').optional();

export const getTrend = appCall('Ledger')('GET', 'GetTrend', z.object({ year }), trend);
