import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { searchedSpellings } from '@/domain/values/reading';
import { runTask } from '@/server/app/tasks';
import { fileSearchBacklog, verifySearchIndexes } from '@/server/platform/database/search-filing';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { booksCast } from '../support/books';
import { child } from '../support/children';
import type { Client } from '../support/client';
import { DONATION, file, gift, newFoundation, PLATFORM } from '../support/foundation';
import { runtime } from '../support/server';
import { rowsOfTenant } from '../support/tenant-rows';

// The index must never change an answer, whether a row's words are filed or still in the backlog.

const { foundation, finance, secretary, give } = await booksCast();
const abroad = await newFoundation();
const ask = async (statement: string, tenantId = foundation.tenantId): Promise<any[]> =>
  (await runtime.database.withTenant(tenantId, (tx) => tx.execute(statement))).rows;
const fileAll = () => fileSearchBacklog(runtime.database);
const problems = () => inTenant(runtime, foundation.tenantId, verifySearchIndexes);
const ALL = { maxResultCount: 1000 };

const NAMES = [
  '欧阳明月',
  '明月光',
  '阳明 月',
  '明月Moon基金',
  '𠮷明',
  '曾小单',
  "O'Neil & Élan",
  '5%_\\:*|!',
  '爱心人士',
  'No.000000012000000',
];
const SERIALS = ['S0000000123', 's00001234', '现金收据1', '4200-2026/01', '12', 'AB 000012'];

test('a search finds what the plain filter finds, for each caller, after any writes and filings', async () => {
  const partnerOf = async (userName: string) =>
    foundation.hire(userName, ['伙伴'], { organizationUnitIds: [await foundation.addPartnerUnit(userName)] });
  const [admin, east, west] = [foundation.admin.with(PLATFORM), await partnerOf('east'), await partnerOf('west')];
  const KINDS = {
    [DONATION]: {
      table: 'donations',
      title: 'donatorName',
      columns: 'donator_name, search_key, code, receipt_no, bank_serial_no',
      people: [finance, abroad.admin],
    },
    Beneficiary: {
      table: 'beneficiaries',
      title: 'realName',
      columns: 'real_name, search_key, code',
      people: [admin, east, west],
    },
  };
  const drafts: { author: Client; title: string; record: Awaited<ReturnType<typeof file>> }[] = [];
  let serial = 0;
  async function write(act: string, n: number, name: string) {
    const service = act === 'person' ? 'Beneficiary' : DONATION;
    const { people, title } = KINDS[service];
    const author = people[n % people.length]!;
    const bankSerialNo = `${SERIALS[n % SERIALS.length]}${++serial}`;
    const input = act === 'person' ? child({ realName: name }) : gift({ donatorName: name, bankSerialNo });
    const draft = drafts[n % drafts.length];
    if (act === 'gift' || act === 'person') drafts.push({ author, title, record: await file(author, service, input) });
    else if (act === 'book') await give(input);
    else if (act === 'file') await fileAll();
    else if (act === 'rename') await draft?.record.update({ [draft.title]: name, bankSerialNo });
    else if (draft) await drafts.splice(drafts.indexOf(draft), 1)[0]!.record.send(draft.author, 'Delete');
  }

  let [found, missed] = [0, 0];
  async function compare(service: keyof typeof KINDS, [row, column, from, length]: number[], isUpper: boolean) {
    const { table, title, columns, people } = KINDS[service];
    const texts = await ask(`select unnest(array[${columns}]) as text from ${table} order by id`);
    const sources = column! % 3 ? texts.flatMap(({ text }) => text ?? []) : NAMES;
    const letters = Array.from<string>(sources[row! % sources.length] ?? '无');
    const part = letters.slice(from! % letters.length).slice(0, 1 + (length! % 9));
    const keyword = part.join('').trim()[isUpper ? 'toUpperCase' : 'toString']() || '月';
    for (const who of people) {
      const tenantId = who === abroad.admin ? abroad.tenantId : foundation.tenantId;
      const having = async (searched: string) => {
        const quoted = searchedSpellings(keyword).map((spelling) => `lower($text$${spelling}$text$)`);
        const isFound = `exists (select from unnest(array[${searched}]) text, unnest(array[${quoted.join()}]) sought
          where strpos(lower(text), sought) > 0)`;
        const ids = (await ask(`select id from ${table} where ${isFound}`, tenantId)).map(({ id }) => id);
        return shown.filter((id) => ids.includes(id));
      };
      const shown: string[] = (await who.call(`${service}/GetAll`, ALL)).items.map(({ id }: any) => id);
      const wanted = await having(columns);
      for (const [filter, ids] of [
        [{ keyword }, wanted],
        [{ [title]: keyword }, await having(columns.split(',')[0]!)],
      ] as const) {
        const { items, totalCount } = await who.call(`${service}/GetAll`, { ...filter, maxResultCount: 2 });
        expect([totalCount, items.map(({ id }: any) => id)], keyword).toEqual([ids.length, ids.slice(0, 2)]);
      }
      const { records } = await who.call('Search/GetAll', { keyword });
      expect(
        records.flatMap((hit: any) => (hit.service === service ? [hit.id] : [])),
        keyword,
      ).toEqual(wanted.toSorted().toReversed().slice(0, 4));
      found += wanted.length;
      missed += shown.length - wanted.length;
    }
  }

  const acts = fc.constantFrom('gift', 'gift', 'person', 'person', 'book', 'rename', 'delete', 'file');
  const numbers = fc.noBias(fc.nat(1000));
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(acts, numbers, fc.constantFrom(...NAMES)), { minLength: 3, maxLength: 3 }),
      fc.tuple(numbers, numbers, numbers, numbers),
      fc.boolean(),
      async (writes, choice, isUpper) => {
        for (const each of writes) await write(...each);
        for (const service of [DONATION, 'Beneficiary'] as const) await compare(service, choice, isUpper);
      },
    ),
    { seed: 24, numRuns: 24, endOnFailure: true },
  );
  expect(Math.min(found, missed)).toBeGreaterThan(100);
  expect(await problems()).toEqual([]);
}, 120_000);

test('a first page and its totals are the same on both sides of a thousand matches, in any order', async () => {
  const { admin, tenantId } = await newFoundation();
  const add = (name: string, from: number, howMany: number) => {
    const lines = Array.from(
      { length: howMany },
      (_, n) => `2026-01-${10 + ((n * 7) % 19)},${name},${from + n},M${from + n}`,
    );
    return admin.upload(`${DONATION}/Import`, { 'gifts.csv': ['到账日期,捐赠人,金额,流水号', ...lines].join('\n') });
  };
  await add('路人乙', 5000, 3);
  for (const [from, howMany] of [
    [1, 999],
    [1000, 1],
    [1001, 30],
  ] as const) {
    await add('热心市民', from, howMany);
    const count = from + howMany - 1;
    for (const search of [{ donatorName: '热心' }, { keyword: 'rxsm', auditPhase: 'Draft' }]) {
      for (const [sorting, order] of [
        [undefined, 'income_date desc, id desc'],
        ['totalIncomeMoney desc', 'total_income_money desc'],
        ['totalIncomeMoney', 'total_income_money'],
      ]) {
        const page = await admin.call(`${DONATION}/GetAll`, { ...search, sorting, maxResultCount: 5 });
        const plain = await ask(
          `select id from donations where donator_name = '热心市民' order by ${order} limit 5`,
          tenantId,
        );
        expect([page.totalCount, page.items.map(({ id }: any) => id)]).toEqual([count, plain.map(({ id }) => id)]);
      }
      expect(await admin.call(`${DONATION}/GetDonationTotalMoney`, search)).toBe((count * (count + 1)) / 2);
    }
  }
  await fileAll();
});

test('a search minds neither width nor spaces, and pinyin skips the marks in a name', async () => {
  const { admin } = await newFoundation();
  const typed = {
    '星光（北京）有限公司': ['(北京)', '（北京）', 'xgbj', 'xingguangbeijing'],
    ＡＢＣ商行: ['ABC商', 'ＡＢＣ'],
    '买买提·艾力': ['mmtal', 'maimaitiaili', '提·艾'],
    '张 三丰': ['zsf', 'zhangsanfeng'],
    有流水号的: ['ＱＷ１２３４ ５６７８', 'qw1234 5678', '有流 水号'],
  };
  for (const donatorName of Object.keys(typed)) {
    const bankSerialNo = donatorName === '有流水号的' ? 'ＱＷ１２３４ ５６７８' : null;
    await file(admin, DONATION, gift({ donatorName, bankSerialNo }));
  }
  for (const prepare of [async () => {}, fileAll]) {
    await prepare();
    for (const [donatorName, keywords] of Object.entries(typed))
      for (const keyword of keywords)
        expect((await admin.call(`${DONATION}/GetAll`, { keyword })).items, keyword).toMatchObject([{ donatorName }]);
  }
});

test('pinyin finds the names with a space that the released version stored', async () => {
  const { admin, tenantId } = await newFoundation();
  const released = { '王 华': 'wang hua w h', '李\u3000明亮': 'li\u3000mingliang l\u3000ml' };
  for (const [donatorName, key] of Object.entries(released)) {
    const { id } = await file(admin, DONATION, gift());
    await ask(
      `update donations set donator_name = '${donatorName}', search_key = '${key}' where id = '${id}'`,
      tenantId,
    );
  }
  await file(admin, DONATION, gift({ donatorName: '张 三丰' }));
  const keyOfNewer = () => ask(`select search_key from donations where donator_name like '张%'`, tenantId);
  const found = async (keyword: string) =>
    (await admin.call(`${DONATION}/GetAll`, { keyword })).items.map(({ donatorName }: any) => donatorName);
  const before = await keyOfNewer();
  expect(await found('wanghua')).toEqual([]);

  await runtime.database.runBatch(readFileSync('migrations/0064_pinyin-without-spaces.sql', 'utf8'));
  for (const keyword of ['wanghua', 'wh']) expect(await found(keyword)).toEqual(['王 华']);
  for (const keyword of ['limingliang', 'lml']) expect(await found(keyword)).toEqual(['李\u3000明亮']);
  expect(await keyOfNewer()).toEqual(before);
});

test('pinyin without marks finds the older titles of other tables, and newer keys stay as they are', async () => {
  const { admin, tenantId } = await newFoundation();
  const released = [
    ['王 华', 'wang hua w h', 'wanghua', 'wh'],
    ['买买提·艾力', 'maimaiti·aili mmt·al', 'maimaitiaili', 'mmtal'],
    ['“春苗” 夏令营（二期）', '“chunmiao” xialingying（erqi） “cm” xly（eq）', 'chunmiaoxialingyingerqi', 'cmxlyeq'],
    ['村小-图书角', 'cunxiao-tushujiao cx-tsj', 'cunxiaotushujiao', 'cxtsj'],
  ];
  const add = (displayName: string) => admin.call('Department/Create', { displayName });
  for (const [name, key] of released)
    await ask(`update departments set search_key = '${key}' where id = '${(await add(name!)).id}'`, tenantId);
  for (const name of ['张 三丰', '曾·阿里', '《读书》会', '普通名称']) await add(name);
  const keys = () => ask('select search_key from departments order by id', tenantId);
  const found = async (keyword?: string) =>
    (await admin.call('Department/GetAll', { keyword })).items.map(({ displayName }: any) => displayName);
  const newer = (await keys()).slice(-4);
  expect(await found('wanghua')).toEqual([]);

  await runtime.database.runBatch(readFileSync('migrations/0065_pinyin-of-all-titles.sql', 'utf8'));
  for (const [name, , ...keywords] of released)
    for (const keyword of keywords) expect(await found(keyword), keyword).toEqual([name]);
  expect((await keys()).slice(-4)).toEqual(newer);
});

test('every part of every text is found once it is filed, in its own tenant alone', async () => {
  const { admin, tenantId } = await newFoundation();
  const ids: string[] = [];
  for (const donatorName of NAMES) ids.push((await file(admin, DONATION, gift({ donatorName }))).id);
  // Longer than the index takes apart.
  await ask(`update donations set receipt_no = repeat('长', 2100) || '尾巴' where id = '${ids[0]}'`, tenantId);
  await fileAll();
  const lost = await ask(
    `select words, text from search_terms, generate_series(greatest(length(words) - 60, 1), length(words)) place,
      unnest(array[1, 2, 4, 5, 6, 7, 11]) size, upper(substr(words, place, size)) text
    where part like 'donations.%' and exists (select from search_keys(array[part], text, 100) where key <> all(keys))`,
    tenantId,
  );
  expect(lost).toEqual([]);
  const keysOf = (text: string, most: number, asker = tenantId) =>
    ask(`select keys from search_keys('{donations.id}', '${text}', ${most})`, asker);
  expect(await keysOf('尾巴', 100)).toEqual([{ keys: [ids[0]] }]);
  expect(await keysOf('尾巴', 100, abroad.tenantId)).toEqual([{ keys: [] }]);
  // With no list of keys, the filter reads the table.
  expect([await keysOf('JZ', 3), await keysOf('20', 100)]).toEqual([[], []]);
  expect((await admin.call(`${DONATION}/GetAll`, { keyword: '20', maxResultCount: 1 })).totalCount).toBe(NAMES.length);
});

test('the ledger and the inbox are searched through it too', async () => {
  const { code } = await (await give({ donatorName: '司马青衫', bankSerialNo: 'ZX-778899' })).get();
  for (const step of [async () => {}, fileAll]) {
    await step();
    for (const [keyword, total] of Object.entries({ 马青: 1, 'x-7788': 1, [code]: 1, 马衫: 0 }))
      expect((await finance.call('Ledger/GetAll', { keyword })).totalCount, keyword).toBe(total);
    for (const [keyword, total] of Object.entries({ 马青: 1, [code]: 1, 马衫: 0 }))
      for (const [who, box] of [[finance, 'Mine'] as const, [secretary, 'Decided'] as const])
        expect((await who.call('AuditInbox/GetAll', { box, keyword })).items, keyword).toHaveLength(total);
  }
});

test('a name that was filed leaves with its erasure, and a namesake is still found', async () => {
  const { admin, tenantId } = await newFoundation();
  const traces = async () => (await rowsOfTenant(tenantId)).filter((row) => /^search_.*(阿依古|ayigu)/.test(row));
  const person = await admin.call('Beneficiary/Create', child({ realName: '阿依古' }));
  await fileAll();
  expect(await traces()).toHaveLength(1);
  await admin.call('Beneficiary/Erase', { id: person.id, code: person.code });
  expect(await traces()).toEqual([]);

  const gifts = [await file(admin, DONATION, gift()), await file(admin, DONATION, gift())];
  await fileAll();
  await gifts[0]!.send(admin, 'Delete');
  await fileAll();
  expect((await admin.call(`${DONATION}/GetAll`, { keyword: 'zhangs' })).totalCount).toBe(1);
});

test('verify notices terms that are lost, and a rebuild brings them back with the triggers of the migrations', async () => {
  const triggers = () => ask(`select prosrc from pg_proc where proname like 'keep%search' order by proname`);
  const count = async () => (await finance.call(`${DONATION}/GetAll`, { keyword: '上官' })).totalCount;
  const migrated = await triggers();
  await give({ donatorName: '上官云' });
  await fileAll();
  await ask(`delete from search_terms where part = 'donations.search_key' and words like '上官%'`);
  expect([await problems(), await count()]).toEqual([[expect.stringContaining('donations 的搜索索引')], 0]);
  await runTask(runtime, { name: 'rebuild-totals' });
  expect([await problems(), await count(), await triggers()]).toEqual([[], 1, migrated]);
});

test('a round of filing ends although a write comes after each slice', async () => {
  await fileAll();
  const { database } = runtime;
  const asSystem = database.asSystem.bind(database);
  let slices = 0;
  const spy = vi.spyOn(database, 'asSystem').mockImplementation(async (work) => {
    if (++slices < 5) await finance.call(`${DONATION}/Create`, gift());
    return asSystem(work);
  });
  await fileAll().finally(() => spy.mockRestore());
  expect(slices).toBe(1);
});
