import { randomBytes } from 'node:crypto';
import { Client } from 'pg';

/** One statement on a connection of its own. */
export async function queryAt(url: string, statement: string): Promise<any[]> {
  const client = new Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** A database on the PostgreSQL that scripts/with-postgres.js started. Without one, the embedded database it is. */
export async function newDatabase(template = 'template0') {
  const server = process.env.TEST_DATABASE_URL;
  if (!server) return undefined;
  const name = `test_${randomBytes(6).toString('hex')}`;
  await queryAt(new URL('/postgres', server).href, `create database ${name} template ${template}`);
  return new URL(`/${name}`, server).href;
}
