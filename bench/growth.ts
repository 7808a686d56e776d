import { recordTypes } from '@/server/app/areas';
import { DONATIONS, inputsFor, PAGE } from './calls';
import { call, figure, printHead, printRow, race, time, verdict, type Side } from './measure';
import { FIRST_YEAR } from './seed';
import { withServer, type Served, type Site } from './site';

type Who = 'finance' | 'secretary' | 'chair';
type Work = (server: Served) => Side;

const reading =
  (who: Who, name: string, inputOf: (n: number) => object = () => ({})): Work =>
  (server) =>
  (n) =>
  () =>
    call(server[who], name, { ...PAGE, ...inputOf(n) });
const inSomeYear = (n: number) => ({ year: FIRST_YEAR + (n % 10) });
const statement = (name: string) => (n: number) => ({ name, ...inSomeYear(n) });
const { gift } = inputsFor(100_000);

/** Enters a donation and submits it. Returns the approval, which books the money. */
export async function submitGift({ finance, secretary }: Served, n: number) {
  const { id } = await call(finance, `${DONATIONS}/Create`, gift(n));
  await call(finance, `${DONATIONS}/StartAudit`, { id });
  const { taskId } = await call(secretary, 'AuditFlow/CanAudit', { hostType: DONATIONS, hostId: id });
  return () => call(secretary, `${DONATIONS}/Audit`, { id, taskId, action: 'Pass' });
}

export const WORKS = {
  'Inbox: waiting': reading('chair', 'AuditInbox/GetAll', () => ({ box: 'Waiting' })),
  'Inbox: decided': reading('chair', 'AuditInbox/GetAll', () => ({ box: 'Decided' })),
  'Inbox: my requests': reading('finance', 'AuditInbox/GetAll', () => ({ box: 'Mine' })),
  'Inbox: the counts on the home page': reading('finance', 'AuditInbox/GetCounts'),
  'Desk: finance': reading('finance', 'Desk/GetItems'),
  'Desk: secretary-general': reading('secretary', 'Desk/GetItems'),
  'A final approval, with its booking': (server) => (n) => submitGift(server, n),
  'Finance overview': reading('finance', 'Ledger/GetOverview', inSomeYear),
  'Trial balance': reading('finance', 'Books/GetTrialBalance', inSomeYear),
  'Balance sheet': reading('finance', 'Books/GetStatement', statement('Balance')),
  'Activity statement': reading('finance', 'Books/GetStatement', statement('Activity')),
  'Cash flow statement': reading('finance', 'Books/GetStatement', statement('CashFlow')),
  'Board picture: by month': reading('secretary', 'Ledger/GetTrend', inSomeYear),
  'Board picture: projects at risk': reading('secretary', 'Project/GetAtRisk'),
  'Project dashboard: figures': reading('secretary', 'ExternalProjectReport/GetMacroscopic', inSomeYear),
  'Project dashboard: table': reading('secretary', 'ExternalProjectReport/GetMicrocosmics', inSomeYear),
  'Ledger: first page and total': reading('finance', 'Ledger/GetAll'),
  'Donations: counts and total above the list': reading('finance', `${DONATIONS}/GetSummary`),
} satisfies Record<string, Work>;

/** These read every row that might match. They have no target, and are here to show what that costs. */
export const SCANS = {
  'Search by serial number': reading('finance', `${DONATIONS}/GetAll`, (n) => ({
    keyword: `S${String(n * 2).padStart(12, '0')}`,
  })),
  'Search for the name on one gift in twenty': reading('finance', `${DONATIONS}/GetAll`, () => ({ keyword: '爱心' })),
} satisfies Record<string, Work>;

const LISTS_THAT_GROW = ['donation', 'donor', 'beneficiary', 'enrolment', 'project'];

function printGrowth(work: string, [small, large]: number[], hasTarget = true) {
  const ratio = large! / small!;
  printRow(
    work,
    time(small!),
    time(large!),
    `${figure(ratio)} times`,
    hasTarget ? verdict('at most 2 times', ratio <= 2) : 'none',
  );
}

async function measureLists(servers: Served[]) {
  const others: number[][] = [];
  for (const { record } of recordTypes.filter((type) => !type.record.withoutStandardCalls)) {
    const name = `${record.service}/GetAll`;
    const mayRead = await Promise.all(
      (['finance', 'secretary'] as const).map((who) =>
        call(servers[0]![who], name).then(
          () => [who],
          () => [],
        ),
      ),
    );
    const [who] = mayRead.flat();
    const grows = LISTS_THAT_GROW.includes(record.name);
    const times = who && (await race(servers.map(reading(who, name)), grows ? 200 : 40));
    if (times && grows) printGrowth(`First page of the ${record.name} list`, times);
    else if (times) others.push(times);
  }
  const worst = others.reduce((a, b) => (b[1]! / b[0]! > a[1]! / a[0]! ? b : a));
  printGrowth(`The worst of ${others.length} lists that keep the demo's size`, worst);
}

export async function measureGrowth(sites: [small: Site, large: Site]) {
  printHead('Work', ...sites.map(({ donations }) => `${figure(donations)} donations`), 'Growth', 'Target');
  await withServer(sites[0], (small) =>
    withServer(sites[1], async (large) => {
      for (const [name, work] of Object.entries<Work>(WORKS))
        printGrowth(name, await race([small, large].map(work), 100));
      await measureLists([small, large]);
      for (const [name, work] of Object.entries(SCANS))
        printGrowth(name, await race([small, large].map(work), 6), false);
    }),
  );
}
