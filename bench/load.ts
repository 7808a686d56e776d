import { Client } from '../tests/support/client';
import { DONATIONS, inputsFor, PAGE } from './calls';
import { call, figure, printHead, printRow, time, timed, verdict } from './measure';
import { REFERENCE } from './reference';
import { query, withServer, type Site } from './site';

const USERS = 50;
const DURATION_MS = 60_000;

async function addUsers(url: string) {
  const admin = await new Client(url).signIn('admin', 'shanlu-demo');
  const users = [];
  for (let no = 0; no < USERS; no++) {
    const [userName, password] = [`clerk${Date.now()}${no}`, 'shanlu-bench'];
    await admin.call('User/Create', { userName, password, surname: '虚构', name: `出纳${no}`, roleNames: ['财务'] });
    users.push(await new Client(url).signIn(userName, password));
  }
  return users;
}

/** The server tries a deadlocked transaction again, so only PostgreSQL's own count shows them. */
async function deadlocksIn({ env }: Site) {
  const counted = 'select deadlocks from pg_stat_database where datname = current_database()';
  return Number((await query(env.DATABASE_URL!, counted)).rows[0].deadlocks);
}

/** Each user reads, enters, corrects and submits a donation without a pause, and the next one approves it. */
async function loadOn(site: Site) {
  const inputs = inputsFor(site.donations);
  const [waits, errors]: [number[], string[]] = [[], []];
  const before = await deadlocksIn(site);
  let [end, inTime] = [0, 0];

  async function ask(who: Client, name: string, input: object) {
    const { result, ms } = await timed(() => call(who, name, input));
    waits.push(ms);
    if (performance.now() <= end) inTime++;
    return result;
  }

  async function work(user: Client, reviewer: Client, n: number) {
    await ask(user, `${DONATIONS}/GetAll`, [PAGE, inputs.name(n), inputs.month(n)][n % 3]!);
    await ask(user, `${DONATIONS}/Get`, inputs.id(n));
    await ask(user, n % 2 ? 'Ledger/GetOverview' : `${DONATIONS}/GetSummary`, {});
    const { id, version } = await ask(user, `${DONATIONS}/Create`, inputs.gift(n));
    await ask(user, `${DONATIONS}/Update`, { id, version, totalIncomeMoney: 501 + (n % 500) });
    await ask(user, `${DONATIONS}/StartAudit`, { id });
    await ask(reviewer, 'AuditInbox/GetAll', { ...PAGE, box: 'Waiting' });
    const { taskId } = await ask(reviewer, 'AuditFlow/CanAudit', { hostType: DONATIONS, hostId: id });
    await ask(reviewer, `${DONATIONS}/Audit`, { id, taskId, action: n % 10 ? 'Pass' : 'Reject', opinion: '已核对' });
  }

  await withServer(site, async ({ url }) => {
    const users = await addUsers(url);
    end = performance.now() + DURATION_MS;
    let round = 0;
    await Promise.all(
      users.map(async (user, no) => {
        while (performance.now() < end)
          await work(user, users[(no + 1) % USERS]!, round++).catch((error) => errors.push(error.message));
      }),
    );
  });

  const deadlocks = (await deadlocksIn(site)) - before;
  for (const message of [...new Set(errors)].slice(0, 5)) console.error(message);
  return { waits: waits.toSorted((a, b) => a - b), errors: errors.length, deadlocks, inTime };
}

export async function measureLoad(site: Site, reference: Site) {
  const [earlier, ours] = [await loadOn(reference), await loadOn(site)];
  function print(name: string, { waits, errors, deadlocks, inTime }: typeof ours, ...targets: string[]) {
    const percentiles = [0.5, 0.99].map((share) => time(waits[Math.floor(waits.length * share)]!));
    printRow(name, figure(inTime), ...percentiles, String(errors), String(deadlocks), targets.join('; '));
  }
  const ratio = ours.inTime / earlier.inTime;
  printHead(
    `${USERS} users with no pauses`,
    'Calls in a minute',
    'Median',
    '99th percentile',
    'Errors',
    'Deadlocks',
    'Target',
  );
  print(REFERENCE, earlier);
  print(
    'Now',
    ours,
    verdict(`3 times the calls (${figure(ratio)})`, ratio >= 3),
    verdict('no error, no deadlock', ours.errors + ours.deadlocks === 0),
  );
}
