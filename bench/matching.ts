import { equal } from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { chinaDate } from '@/domain/values/dates';
import { DONATIONS } from './calls';
import { call, figure, median, printHead, printRow, time, timed, verdict } from './measure';
import { withServer, type Served, type Site } from './site';

const BANK = 'BankReconciliation';
const SIZES = [500, 5000];
const BATCH = 1000;

/** A campaign's day in an account of its own: gifts of one amount with no serials, half of them nameless. */
async function campaign({ finance, secretary }: Served, howMany: number) {
  const accountNo = randomUUID().slice(0, 8);
  const { id: accountId } = await call(finance, 'BankAccount/Create', { name: accountNo, accountNo });
  const upload = (nameOf: (n: number) => string) => {
    const rows = Array.from({ length: howMany }, (_, n) => `${chinaDate(new Date())},1,${nameOf(n)}`);
    return finance.upload(
      `${BANK}/ImportStatement`,
      { 'day.csv': ['日期,收入,对方户名', ...rows].join('\n') },
      { accountId },
    );
  };
  const nameOf = (n: number) => (n % 2 ? '' : `捐赠人${accountNo}第${n}位`);

  await upload(nameOf);
  const drafting = await timed(() => call(finance, `${BANK}/DraftDonations`, { accountId }));
  const { ids } = drafting.result;
  equal(ids.length, howMany);

  // The statement comes again before the gifts are approved, so that all are left for AutoMatch.
  const [statement] = (await call(finance, `${BANK}/GetStatements`, { accountId })).items;
  await finance.call(`${BANK}/DeleteStatement`, { id: statement.id });
  await upload(nameOf);
  for (let first = 0; first < howMany; first += BATCH) {
    const id = ids[first];
    await call(finance, `${DONATIONS}/StartBatchAudit`, { ids: ids.slice(first, first + BATCH) });
    const { taskId } = await call(secretary, 'AuditFlow/CanAudit', { hostType: DONATIONS, hostId: id });
    await call(secretary, `${DONATIONS}/Audit`, { id, taskId, action: 'Pass' });
  }
  const doubting = await timed(() => call(finance, `${BANK}/DraftDonations`, { accountId }));
  equal(doubting.result.skipped.length, howMany);
  const matching = await timed(() => call(finance, `${BANK}/AutoMatch`, { accountId }));
  equal(matching.result.matchedCount, howMany);
  return {
    AutoMatch: matching.ms,
    'DraftDonations, all new': drafting.ms,
    'DraftDonations, all booked already': doubting.ms,
  };
}

export const measureMatching = (site: Site) =>
  withServer(site, async (server) => {
    await campaign(server, 100);
    const runs: Record<string, number>[][] = SIZES.map(() => []);
    for (let round = 0; round < 3; round++)
      for (const [index, size] of SIZES.entries()) runs[index]!.push(await campaign(server, size));
    printHead('Gifts of one amount on one day', ...SIZES.map((size) => `${figure(size)} lines`), 'Growth', 'Target');
    for (const work of Object.keys(runs[0]![0]!)) {
      const [few, many] = runs.map((run) => median(run.map((times) => times[work]!))) as [number, number];
      printRow(
        work,
        time(few),
        time(many),
        `${figure(many / few)} times`,
        verdict('at most 12 times', many <= 12 * few),
      );
    }
  });
