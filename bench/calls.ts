import { deepEqual } from 'node:assert/strict';
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chinaDate, lastDayOf } from '@/domain/values/dates';
import { seededId } from './clone';
import { call, isAsked, printAgainst, race, type Target } from './measure';
import { makeNames, pick, randomFrom } from './names';
import { FIRST_YEAR, KINDS, sizesFor } from './seed';
import { query, withServer, type Site } from './site';

export const DONATIONS = 'CapitalIncomeRecordFromDonation';
export const PAGE = { maxResultCount: 20 };

/** The same rows with the indexes that anyone would give them: the id, the tenant with the date, and the serial number. */
export const copyForBaseline = ({ env }: Site) =>
  query(
    env.DATABASE_URL!,
    `drop schema if exists plain cascade;
     create schema plain;
     create table plain.donations as select * from donations order by id;
     alter table plain.donations add primary key (id), add unique (tenant_id, bank_serial_no);
     create index on plain.donations (tenant_id, income_date, id);
     create table plain.history (id bigserial primary key, record_id uuid, time timestamptz default now(), after jsonb);
     create index on plain.history (record_id)`,
  ).then(() => query(env.DATABASE_URL!, 'vacuum analyze plain.donations, donations'));

/** Varied and repeatable input for each kind of call. */
export function inputsFor(donations: number) {
  const names = makeNames(sizesFor(donations).donors);
  const random = randomFrom(7);
  const chances = Array.from({ length: 10_000 }, random);
  const chance = (n: number) => chances[n % chances.length]!;
  return {
    name: (n: number) => {
      const name = pick(names, chance(n));
      const start = n % (name.length - 1);
      return { ...PAGE, donatorName: name.slice(start, start + 2) };
    },
    commonName: () => ({ ...PAGE, donatorName: '爱心' }),
    /** Eight digits, which no code has. */
    serial: (n: number) => ({ ...PAGE, keyword: String(2 * Math.floor((chance(n) * donations) / 2)).padStart(8, '0') }),
    year: (n: number) => ({
      incomeDateStart: `${FIRST_YEAR + (n % 10)}-01-01`,
      incomeDateEnd: `${FIRST_YEAR + (n % 10)}-12-31`,
    }),
    month: (n: number) => {
      const month = `${FIRST_YEAR + (n % 10)}-${String(1 + Math.floor(chance(n) * 12)).padStart(2, '0')}`;
      const incomeType = n % 3 === 0 ? 'Cash' : 'Transfer';
      return { ...PAGE, incomeDateStart: `${month}-01`, incomeDateEnd: lastDayOf(month), incomeType };
    },
    id: (n: number) => ({ id: seededId(KINDS.donation, 2 * Math.floor((chance(n) * donations) / 2)) }),
    gift: (n: number) => ({
      incomeDate: chinaDate(new Date()),
      donatorName: pick(names, chance(n)),
      totalIncomeMoney: 1 + (n % 500),
      bankSerialNo: randomUUID(),
    }),
  };
}

const ofPage = ({ totalCount, items }: any) => [totalCount, items.map(({ id }: any) => id)];
const ofGift = (gift: any) => [
  gift.donatorName ?? gift.donator_name,
  Math.round(gift.totalIncomeMoney * 100) || Number(gift.total_income_money),
];

export async function measureCalls(site: Site) {
  const child = fork(new URL('baseline.ts', import.meta.url), { env: { ...process.env, ...site.env } });
  const [url] = await once(child, 'message');
  const inputs = inputsFor(site.donations);
  const firstPage = (n: number) => ({ maxResultCount: [10, 20, 30][n % 3] });
  const works: [string, string, (n: number) => object, (answer: any) => unknown, rounds: number, Target][] = [
    ['First page with its exact count', 'GetAll', firstPage, ofPage, 200, { faster: 13 }],
    ['Donor name contains two characters, with count', 'GetAll', inputs.name, ofPage, 60, { faster: 30 }],
    ['The name on one gift in twenty, with count', 'GetAll', inputs.commonName, ofPage, 30, { faster: 4 }],
    ['Part of a serial number, with count', 'GetAll', inputs.serial, ofPage, 30, { faster: 10 }],
    ["A year's total", 'GetDonationTotalMoney', inputs.year, Number, 400, { faster: 20 }],
    ['One month and one type, with count', 'GetAll', inputs.month, ofPage, 600, { faster: 1.5 }],
    ['Get by id', 'Get', inputs.id, ofGift, 3000, { within: 1.5 }],
    ['Create, with history and event', 'Create', inputs.gift, ofGift, 1000, { within: 1.6 }],
  ];
  await withServer(site, async ({ finance }) => {
    for (const [work, action, inputOf, essence, rounds, target] of works.filter(([name]) => isAsked(name))) {
      const sides = [finance, { url }].map(
        (who) => (n: number) => () => call(who, `${DONATIONS}/${action}`, inputOf(n)),
      );
      const times = await race(sides, rounds, ([ours, plain], n) =>
        deepEqual(essence(ours), essence(plain), `${work}: the answers to ${JSON.stringify(inputOf(n))} differ`),
      );
      printAgainst(work, times, target);
    }
  }).finally(() => child.disconnect());
}
