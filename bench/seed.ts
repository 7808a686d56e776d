import { sql } from 'drizzle-orm';
import { openInstallation, setUpIfNew } from '@/server/app/installation';
import { updateTenants } from '@/server/platform/identity/new-tenant';
import type { Database, Tx } from '@/server/platform/database/database';
import { rebuildSearchIndexes } from '@/server/platform/database/search-filing';
import { createTenant } from '@/server/platform/identity/new-tenant';
import { searchKeyOf } from '@/server/platform/schema/search-key';
import { readSettings } from '@/server/platform/settings';
import { clone, idOf, roll } from './clone';
import { makeNames } from './names';

// The demo, grown with SQL. The added rows have no history and no seals, which no measured call reads.

export const FIRST_YEAR = new Date().getFullYear() - 10;
export const KINDS = {
  donation: 1,
  donor: 2,
  entry: 3,
  project: 4,
  person: 5,
  enrolment: 6,
  run: 7,
  task: 8,
  other: 9,
};

/** Every other count follows from the number of donations. */
export const sizesFor = (donations: number) => ({
  donations,
  donors: donations / 10,
  beneficiaries: donations / 10,
  projects: donations / 500,
  runs: donations / 10,
});
type Sizes = ReturnType<typeof sizesFor>;

const series = (howMany: number) => `generate_series(0, ${howMany - 1}) n`;
const dayOf = (howMany: number) => `(date '${FIRST_YEAR}-01-01' + (n::bigint * 3652 / ${howMany})::int)`;
const codeOf = (prefix: string) => `'${prefix}-0000-' || lpad(n::text, 7, '0')`;
const userNamed = (name: string) => `(select id from users where tenant_id = 1 and user_name = '${name}')`;

async function addNames(tx: Tx, howMany: number) {
  const names = makeNames(howMany);
  await tx.execute('create temporary table names (no integer primary key, name text, key text) on commit drop');
  await tx.execute(sql`insert into names select no - 1, name, key
    from unnest(${sql.param(names)}::text[], ${sql.param(names.map(searchKeyOf))}::text[]) with ordinality given (name, key, no)`);
  await tx.execute('analyze names');
}

/** Every second donation is the measured foundation's. One in twenty is from 爱心人士, and one in fifty is a draft. */
async function addDonations(tx: Tx, { donations, donors }: Sizes) {
  await clone(tx, 'donors', {
    like: 'true limit 1',
    from: '(select no as n, name, key from names) named',
    set: { id: idOf(KINDS.donor), name: 'named.name', search_key: 'key', type: `'Person'`, credit_code: 'null' },
  });
  await clone(tx, 'donations', {
    like: 'is_approved and receipt_no is null limit 1',
    from: `${series(donations)}
      join names on no = case when ${roll(1, 20)} = 0 then 0 else ${roll(2, donors)} end
      join (select u.tenant_id, u.id as user_id, m.unit_id from users u join user_units m on m.user_id = u.id
        where u.user_name = case u.tenant_id when 1 then 'finance' else 'admin' end) owner
        on owner.tenant_id = case n % 2 when 0 then 1 else 2 + n / 2 % 4 end`,
    set: {
      id: idOf(KINDS.donation),
      tenant_id: 'owner.tenant_id',
      code: codeOf('JZ'),
      owner_unit_id: 'unit_id',
      creator_user_id: 'user_id',
      handler_user_id: 'user_id',
      income_date: dayOf(donations),
      donator_name: 'name',
      search_key: 'key',
      donator_id: `case n % 2 when 0 then ${idOf(KINDS.donor, 'no')} end`,
      donator_type: `'Person'`,
      total_income_money: `100 + ${roll(3, 20_000)}`,
      income_type: `case when ${roll(4, 10)} = 0 then 'Cash' else 'Transfer' end`,
      capital_property: `'NonFinite'`,
      fund_id: 'null',
      bank_serial_no: `'S' || lpad(n::text, 12, '0')`,
      audit_phase: `case when ${roll(5, 50)} = 0 then 'Draft' else 'Approved' end`,
    },
  });
  await clone(tx, 'ledger_entries', {
    like: `kind = 'Donation' and place = 'Account' and fund_id in (select id from funds where kind = 'Unrestricted') limit 1`,
    from: `(select row_number() over (order by id) as n, * from donations
      where tenant_id = 1 and is_approved and code like 'JZ-0000-%') gift`,
    set: {
      id: idOf(KINDS.entry),
      date: 'gift.income_date',
      money: 'gift.total_income_money',
      source_id: 'gift.id',
      code: 'gift.code',
      counterparty: 'gift.donator_name',
      serial_no: 'gift.bank_serial_no',
      // They get their vouchers as entries do after an upgrade.
      voucher_id: 'null',
    },
  });
  for (const [table, key] of Object.entries({ funds: 'fund_id', bank_accounts: 'account_id' }))
    await tx.execute(`update ${table} set balance = booked.money
      from (select ${key} as id, sum(money) as money from ledger_entries group by 1) booked where booked.id = ${table}.id`);
}

/** Each project runs within a year, with eleven reports, two budget lines and fifty beneficiaries. */
async function addProjects(tx: Tx, { projects, beneficiaries }: Sizes) {
  const year = `(${FIRST_YEAR} + n * 10 / ${projects})`;
  const model = `(select id from projects where stage = 'Closed' and code not like 'WX-0000-%' limit 1)`;
  await clone(tx, 'projects', {
    like: `id = ${model}`,
    from: series(projects),
    set: {
      id: idOf(KINDS.project),
      code: codeOf('WX'),
      contract_no: 'null',
      display_name: `display_name || n`,
      year,
      start_date: `make_date(${year}, 2, 1)`,
      end_date: `make_date(${year}, 11, 30)`,
      close_date: `make_date(${year}, 12, 20)`,
    },
  });
  for (const table of ['duties', 'budget_items'])
    await clone(tx, table, {
      like: `project_id = ${model}`,
      from: series(projects),
      set: { id: 'gen_random_uuid()', project_id: idOf(KINDS.project) },
    });

  const named = `${series(beneficiaries)} join names on no = n`;
  const guardian = `(select name from names where no = ${roll(6, beneficiaries)})`;
  await clone(tx, 'beneficiaries', {
    like: `is_approved and beneficiary_type = 'Beneficiary' limit 1`,
    from: named,
    set: {
      id: idOf(KINDS.person),
      code: codeOf('SY'),
      real_name: 'name',
      search_key: 'key',
      id_card_no: 'null',
      guardian_name: guardian,
      // A child's consent is its guardian's.
      consent_by: guardian,
    },
  });
  await clone(tx, 'enrolments', {
    like: `is_approved and beneficiary_type = 'Beneficiary' limit 1`,
    from: named,
    set: {
      id: idOf(KINDS.enrolment),
      code: codeOf('RX'),
      project_id: idOf(KINDS.project, 'n / 50'),
      beneficiary_id: idOf(KINDS.person),
      beneficiary_name: 'name',
      search_key: 'key',
    },
  });
}

/** Each run is finance's own and has two tasks: the secretary's, which is done, and the chair's, of which one in a hundred waits. */
async function addApprovals(tx: Tx, { runs }: Sizes) {
  const isOpen = `n % 100 = 0`;
  const donationId = `${idOf(KINDS.donation, 'n * 10')}::text`;
  const isOfDonation = `host_type = 'CapitalIncomeRecordFromDonation' limit 1`;
  await clone(tx, 'audit_runs', {
    like: `phase = 'Approved' and ${isOfDonation}`,
    from: series(runs),
    set: {
      id: idOf(KINDS.run),
      host_id: donationId,
      applicant_id: userNamed('finance'),
      phase: `case when ${isOpen} then 'Reviewing' else 'Approved' end`,
      started_at: dayOf(runs),
    },
  });
  await clone(tx, 'audit_run_items', {
    like: `is_latest and ${isOfDonation}`,
    from: series(runs),
    set: { run_id: idOf(KINDS.run), host_id: donationId },
  });
  await clone(tx, 'audit_tasks', {
    like: `state = 'Pass' limit 1`,
    from: `${series(runs)}, generate_series(1, 2) step`,
    set: {
      id: idOf(KINDS.task, 'n * 2 + step'),
      run_id: idOf(KINDS.run),
      no: 'step',
      user_id: `case step when 1 then ${userNamed('secretary')} else ${userNamed('chair')} end`,
      state: `case when step = 2 and ${isOpen} then 'Open' else 'Pass' end`,
      opened_at: dayOf(runs),
      closed_at: `case when step = 1 or not ${isOpen} then ${dayOf(runs)} end`,
    },
  });
}

/** As an upgrade does, which is several times quicker than filing the backlog. */
async function indexAtOnce(database: Database) {
  const { rows } = await database.runBatch(`select pg_get_indexdef('search_terms_grams_idx'::regclass) as definition`);
  await database.runBatch('drop index search_terms_grams_idx; truncate search_backlog, search_terms');
  await rebuildSearchIndexes(database);
  await database.runBatch(rows[0].definition);
}

/** Fills the empty installation that `env` names. */
export async function seed(env: Record<string, string>, donations: number) {
  const runtime = await openInstallation(readSettings(env, true));
  try {
    await setUpIfNew(runtime);
    for (const no of [2, 3, 4, 5])
      await createTenant(runtime, {
        tenancyName: `Other${no}`,
        name: `虚构基金会 ${no}`,
        adminPassword: 'shanlu-demo',
      });
    const sizes = sizesFor(donations);
    await runtime.database.asSystem(async (tx) => {
      await tx.execute(`set local work_mem = '128MB'; set local maintenance_work_mem = '256MB'`);
      await addNames(tx, sizes.donors);
      for (const add of [addDonations, addProjects, addApprovals]) await add(tx, sizes);
    });
    await updateTenants(runtime);
    await indexAtOnce(runtime.database);
    await runtime.database.runBatch('vacuum analyze');
  } finally {
    await runtime.database.close();
  }
}
