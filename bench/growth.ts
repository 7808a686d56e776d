import { recordTypes } from '@/server/app/areas';
import { searchKeyOf } from '@/server/platform/schema/search-key';
import { DONATIONS, inputsFor, PAGE } from './calls';
import { seededId } from './clone';
import { call, figure, isAsked, printHead, printRow, race, time, verdict, type Side } from './measure';
import { makeNames } from './names';
import { FIRST_YEAR, KINDS } from './seed';
import { withServer, type Served, type Site } from './site';

const EXPENSES = 'CapitalExpenseRecordAppservice';

type Who = 'finance' | 'secretary' | 'chair';
type Work = (server: Served) => Side;

const reading =
  (who: Who, action: string, inputOf: (n: number) => object = () => ({})): Work =>
  (server) =>
  (n) =>
  () =>
    call(server[who], action, { ...PAGE, ...inputOf(n) });
const inSomeYear = (n: number) => ({ year: FIRST_YEAR + (n % 10) });
const daysOfSomeYear = (n: number) => ({
  startDate: `${FIRST_YEAR + (n % 10)}-01-01`,
  endDate: `${FIRST_YEAR + (n % 10)}-12-31`,
});
const someDonor = (n: number) => ({ id: seededId(KINDS.donor, 1 + ((n * 7919) % 9999)) });
const statement = (which: string) => (n: number) => ({ name: which, ...inSomeYear(n) });
const { gift, name: twoCharacters } = inputsFor(100_000);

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
  'Projects: counts by stage': reading('secretary', 'Project/GetStageCounts', inSomeYear),
  'Projects: budgets and spending': reading('finance', `${EXPENSES}/GetProjectReportList`, inSomeYear),
  'Spending by month': reading('finance', `${EXPENSES}/GetExpenseRecordDetailByYear`, inSomeYear),
  'Income by month, for the bank': reading(
    'finance',
    'BankReconciliation/GetBankReconciliationIncomeReport',
    inSomeYear,
  ),
  'General ledger': reading('finance', 'Books/GetGeneralLedger', inSomeYear),
  'Vouchers: first page': reading('finance', 'Books/GetVouchers', inSomeYear),
  "The budget's execution": reading('finance', 'AnnualBudget/GetReport', inSomeYear),
  "A donor's statement": reading('finance', 'Donor/GetStatement', (n) => ({ ...someDonor(n), ...daysOfSomeYear(n) })),
  "Donors' statements: first page": reading('finance', 'Donor/GetStatements', daysOfSomeYear),
  "The use of a donor's gifts": reading('finance', 'Donor/GetUseReport', someDonor),
  "A fund's statement": (server) => async (n) => {
    const { items } = await call(server.finance, 'Fund/GetAll');
    const { id } = items.find(({ kind }: any) => kind === 'Unrestricted');
    return reading('finance', 'Fund/GetStatement', () => ({ id, ...inSomeYear(n) }))(server)(n);
  },
  'Ledger: first page and total': reading('finance', 'Ledger/GetAll'),
  'Donations: counts and total above the list': reading('finance', `${DONATIONS}/GetSummary`),
} satisfies Record<string, Work>;

const SLOW_WORKS = {
  'Annual report': reading('finance', 'AnnualReport/Get', inSomeYear),
} satisfies Record<string, Work>;

// The smaller database has the first tenth of the larger one's names, codes and serials, so both have what is sought.
const NAMES = makeNames(10_000).filter((each) => each.length === 3);
const nameOf = (n: number) => NAMES[(n * 7919) % NAMES.length]!;
const pinyinOf = (n: number) => searchKeyOf(nameOf(n)).split(' ');
const numberOf = (n: number, digits: number) => String(10_000 + 2 * ((n * 7919) % 45_000)).padStart(digits, '0');
const searching = (who: Who, service: string, keywordOf: (n: number) => string, more = {}): Work =>
  reading(who, `${service}/GetAll`, (n) => ({ keyword: keywordOf(n), ...more }));

export const SEARCHES = {
  'Search: a name': searching('finance', DONATIONS, nameOf),
  'Search: two characters of a name': reading('finance', `${DONATIONS}/GetAll`, twoCharacters),
  'Search: one rare character': searching('finance', DONATIONS, (n) => '禾溪岚'[n % 3]!),
  'Search: pinyin': searching('finance', DONATIONS, (n) => pinyinOf(n)[0]!),
  'Search: initials': searching('finance', DONATIONS, (n) => pinyinOf(n)[1]!),
  'Search: a serial number': searching('finance', DONATIONS, (n) => `S${numberOf(n, 12)}`),
  'Search: part of a serial number': searching('finance', DONATIONS, (n) => numberOf(n, 6)),
  'Search: a code': searching('finance', DONATIONS, (n) => `JZ-0000-${numberOf(n, 7)}`),
  'Search: a receipt number': (server) => async (n) => {
    const { items } = await call(server.finance, `${DONATIONS}/GetAll`, { receiptStatus: 'Issued' });
    return searching('finance', DONATIONS, () => items[n % items.length].receiptNo)(server)(n);
  },
  'Search: donors, by name': searching('finance', 'Donor', nameOf),
  'Search: beneficiaries, by pinyin': searching('secretary', 'Beneficiary', (n) => pinyinOf(n)[0]!),
  'Search: enrolments, by name': searching('secretary', 'ProjectBeneficiaryMapping', nameOf),
  'Search: the ledger, by name': searching('finance', 'Ledger', nameOf),
  'Search: the ledger, by serial number': searching('finance', 'Ledger', (n) => `S${numberOf(n, 12)}`),
  'Search: decided approvals, by name': searching('chair', 'AuditInbox', nameOf, { box: 'Decided' }),
  'Search: the top bar, by name': searching('secretary', 'Search', nameOf),
  'Search: the top bar, by code': searching('secretary', 'Search', (n) => `JZ-0000-${numberOf(n, 7)}`),
  'Search: the top bar, for a common name': searching('secretary', 'Search', () => '爱心'),
} satisfies Record<string, Work>;

/** These count a share of all rows. They have no target, and are here to show what that costs. */
const SHARES = {
  'Search: the name on one gift in twenty': searching('finance', DONATIONS, () => '爱心'),
  'Search: the commonest surname': searching('finance', DONATIONS, () => '王'),
  'Search: what every code has': searching('finance', DONATIONS, () => 'JZ'),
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
  // New servers for each part, since after five minutes a server begins its daily verification.
  const withBoth = (work: (servers: Served[]) => Promise<void>) =>
    withServer(sites[0], (small) => withServer(sites[1], (large) => work([small, large])));
  async function measure(servers: Served[], works: Record<string, Work>, usual: number, hasTarget = true) {
    const rounds = Number(process.env.BENCH_ROUNDS ?? usual);
    for (const [title, work] of Object.entries(works))
      if (isAsked(title)) printGrowth(title, await race(servers.map(work), rounds), hasTarget);
  }
  await withBoth(async (servers) => {
    await measure(servers, WORKS, 100);
    await measure(servers, SLOW_WORKS, 4);
  });
  await withBoth(async (servers) => {
    if (isAsked('lists')) await measureLists(servers);
    await measure(servers, SEARCHES, 60);
    await measure(servers, SHARES, 10, false);
  });
}
