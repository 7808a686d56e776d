import { equal } from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { chinaDate } from '@/domain/values/dates';
import { DONATIONS, inputsFor } from './calls';
import { call, figure, printHead, printRow, time, timed, verdict } from './measure';
import { REFERENCE } from './reference';
import { withServer, type Served, type Site } from './site';

// Only calls that the released commit has too, so that its build can be measured beside this one.

const ROWS = 10_000;
const { gift } = inputsFor(100_000);

export interface Wait {
  ms: number;
  longestWait: number;
  longestSave: number;
}
export type Waits = Record<'Import' | 'Submit the batch' | 'Approve the batch', Wait> & { memory: number };

/** Meanwhile another person opens a record again and again, and a form of theirs is autosaved. */
async function watched<Result>(server: Served, site: Site, work: () => Promise<Result>) {
  const { id } = inputsFor(site.donations);
  const working = timed(work);
  async function longest(pauseMs: number, ask: (n: number) => Promise<unknown>) {
    let most = 0;
    for (let n = 0; !(await Promise.race([working, sleep(pauseMs)])); n++)
      most = Math.max(most, (await timed(() => ask(n))).ms);
    return most;
  }
  const [longestWait, longestSave] = await Promise.all([
    longest(50, (n) => call(server.chair, `${DONATIONS}/Get`, id(n))),
    longest(100, (n) => call(server.chair, 'FormCache/SetCache', { formType: 'bench', hostId: '1', data: String(n) })),
  ]);
  return { ...(await working), longestWait, longestSave };
}

/** 10,000 of today's gifts, from their file to their booking. */
export const waitsOf = (site: Site): Promise<Waits> =>
  withServer(site, async (server) => {
    const { finance, secretary } = server;
    const [today, batch] = [chinaDate(new Date()), randomUUID().slice(0, 8)];
    const lines = Array.from({ length: ROWS }, (_, n) =>
      Object.values({ ...gift(n), incomeDate: today, bankSerialNo: `${batch}-${n}` }).join(','),
    );
    const csv = ['到账日期,捐赠人,金额,流水号', ...lines].join('\n');
    const imported = await watched(server, site, () => finance.upload(`${DONATIONS}/Import`, { 'gifts.csv': csv }));
    const { reportName } = imported.result;
    const submitted = await watched(server, site, () => call(finance, `${DONATIONS}/StartBatchAudit`, { reportName }));
    const { id, totalCount } = submitted.result;
    equal(totalCount, ROWS);
    const { taskId } = await call(secretary, 'AuditFlow/CanAudit', { hostType: DONATIONS, hostId: id });
    const approved = await watched(server, site, () =>
      call(secretary, `${DONATIONS}/Audit`, { id, taskId, action: 'Pass' }),
    );
    equal(approved.result.auditPhase, 'Approved');
    return {
      Import: imported,
      'Submit the batch': submitted,
      'Approve the batch': approved,
      memory: server.peakMemory(),
    };
  });

export function printWaits({ memory, ...ours }: Waits, released: Waits) {
  const both = (now: number, before: number) => `${time(now)} (${time(before)})`;
  const aFifth = (of: string, share: number) => verdict(`a fifth for ${of} (${figure(share)})`, share <= 0.2);
  printHead(`10,000 gifts (in brackets: ${REFERENCE})`, 'Time', 'Longest read', 'Longest save', 'Target');
  for (const [work, { ms, longestWait, longestSave }] of Object.entries(ours)) {
    const before = released[work as keyof typeof ours];
    printRow(
      work,
      both(ms, before.ms),
      both(longestWait, before.longestWait),
      both(longestSave, before.longestSave),
      `${aFifth('reads', longestWait / before.longestWait)}; ${aFifth('saves', longestSave / before.longestSave)}`,
    );
  }
  console.log(`\nPeak memory: ${figure(memory)} MB (${figure(released.memory)} MB).`);
}
