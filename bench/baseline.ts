import Fastify from 'fastify';
import { Pool } from 'pg';

// What Shanlu is measured against: plain SQL on a copy of the rows, with no sign-in, permissions or validation.

const pool = new Pool({ connectionString: process.env.DATABASE_URL });
const server = Fastify();
const SERVICE = '/api/services/app/CapitalIncomeRecordFromDonation';

function whereOf(query: any) {
  const tests = Object.entries({
    'income_date >=': query.incomeDateStart,
    'income_date <=': query.incomeDateEnd,
    'income_type =': query.incomeType,
    'donator_name like': query.donatorName && `%${query.donatorName}%`,
    'bank_serial_no like': query.keyword && `%${query.keyword}%`,
  }).filter(([, value]) => value);
  return {
    where: ['tenant_id = 1', ...tests.map(([test], index) => `${test} $${index + 1}`)].join(' and '),
    values: tests.map(([, value]) => value),
  };
}

server.get(`${SERVICE}/GetAll`, async ({ query }: any) => {
  const { where, values } = whereOf(query);
  const page = `order by income_date desc, id desc limit ${Number(query.maxResultCount)}`;
  const { rows: items } = await pool.query(`select * from plain.donations where ${where} ${page}`, values);
  const { rows } = await pool.query(`select count(*)::int from plain.donations where ${where}`, values);
  return { result: { items, totalCount: rows[0].count } };
});

server.get(`${SERVICE}/GetDonationTotalMoney`, async ({ query }) => {
  const { where, values } = whereOf(query);
  const { rows } = await pool.query(`select sum(total_income_money) from plain.donations where ${where}`, values);
  return { result: rows[0].sum / 100 };
});

server.get(`${SERVICE}/Get`, async ({ query }: any) => {
  const { rows } = await pool.query('select * from plain.donations where tenant_id = 1 and id = $1', [query.id]);
  return { result: rows[0] };
});

server.post(`${SERVICE}/Create`, async ({ body }: any) => {
  const client = await pool.connect();
  try {
    await client.query('begin');
    const { rows } = await client.query(
      `insert into plain.donations (tenant_id, id, income_date, donator_name, total_income_money, bank_serial_no)
       values (1, gen_random_uuid(), $1, $2, $3, $4) returning *`,
      [body.incomeDate, body.donatorName, Math.round(body.totalIncomeMoney * 100), body.bankSerialNo],
    );
    await client.query('insert into plain.history (record_id, after) values ($1, $2)', [rows[0].id, body]);
    await client.query(`select pg_notify('plain', 'created')`);
    await client.query('commit');
    return { result: rows[0] };
  } finally {
    client.release();
  }
});

process.send!(await server.listen({ port: 0, host: '127.0.0.1' }));
process.on('disconnect', () => process.exit());
