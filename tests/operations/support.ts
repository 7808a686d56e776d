import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect, createServer as createRelay, type AddressInfo, type Socket } from 'node:net';
import { Client as Connection } from 'pg';
import { DEMO_PASSWORD, expect, newFolder } from '../e2e/fixtures';
import { Client } from '../support/client';
import { newDatabase, queryAt } from '../support/postgres';
import { shanlu } from '../support/process';

export const DONATION = 'CapitalIncomeRecordFromDonation';
export const PLATFORM = { 'Abp-PlatformMode': 'true' };

export const gift = (donatorName: string, more = {}) => ({
  incomeDate: '2026-03-01',
  donatorName,
  incomeType: 'Transfer',
  totalIncomeMoney: 100,
  ...more,
});

/** The settings of a new installation on PostgreSQL. */
export async function onPostgres() {
  const url = await newDatabase();
  if (!url) throw new Error('These tests need PostgreSQL and MinIO: run `npm run test:operations`');
  return { DATABASE_URL: url, DATA_DIR: newFolder(), ADMIN_PASSWORD: DEMO_PASSWORD };
}

export function expectVerified(env: Record<string, string>) {
  expect(shanlu(['verify'], env)).toEqual({ status: 0, output: expect.stringContaining('全部与审批时一致，账目平衡') });
}

/** In a new installation: admin enters donations, and one reviewer's Pass is final. */
export async function staffAt(url: string) {
  const admin = (await new Client(url).signIn('admin', DEMO_PASSWORD)).with(PLATFORM);
  await admin.call('User/Create', {
    userName: 'reviewer',
    surname: '测',
    name: '审批人',
    emailAddress: 'reviewer@example.org',
    password: DEMO_PASSWORD,
    isActive: true,
    roleNames: ['财务'],
  });
  return { admin, reviewer: (await new Client(url).signIn('reviewer', DEMO_PASSWORD)).with(PLATFORM) };
}

/** The same sign-in, at another server. */
export const at = (url: string, { token, id, headers }: Client) => new Client(url, token, id, headers);

export async function submit(applicant: Client, name: string): Promise<string> {
  const { id } = await applicant.call(`${DONATION}/Create`, gift(name));
  await applicant.call(`${DONATION}/StartAudit`, { id });
  return id;
}

export async function pass(reviewer: Client, id: string) {
  const { taskId } = await reviewer.call(`${DONATION}/GetStatus`, { audit: id });
  return reviewer.call(`${DONATION}/Audit`, { id, action: 'Pass', opinion: '同意', taskId });
}

/** Takes a lock, so that the server stops halfway through whatever needs it. */
export async function holdLock(url: string, statement: string) {
  const connection = new Connection(url);
  await connection.connect();
  await connection.query(`begin; ${statement}`);
  const { pid } = (await connection.query('select pg_backend_pid() as pid')).rows[0];
  const waiting = () => queryAt(url, `select from pg_stat_activity where ${pid} = any(pg_blocking_pids(pid))`);
  return { reached: () => expect.poll(waiting, { timeout: 120_000 }).not.toEqual([]), release: () => connection.end() };
}

/** A reverse proxy with no affinity: it takes its servers in turn, and passes over one that refuses the connection. */
export async function startProxy() {
  let turn = 0;
  const proxy = { ports: [] as number[], served: [] as { port: number; path: string }[] };
  const server = createServer(async (incoming, outgoing) => {
    const first = turn++;
    for (const port of proxy.ports.map((_, index, all) => all[(first + index) % all.length]!)) {
      const socket = connect(port, '127.0.0.1');
      if (!(await once(socket, 'connect').catch(() => false))) continue;
      proxy.served.push({ port, path: incoming.url! });
      const headers = { ...incoming.headers, 'x-forwarded-for': incoming.socket.remoteAddress, connection: 'close' };
      const sent = request({ createConnection: () => socket, method: incoming.method, path: incoming.url, headers });
      sent.on('response', (reply) =>
        reply.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
      );
      outgoing.on('close', () => sent.destroy());
      return void incoming.pipe(sent.on('error', () => outgoing.destroy()));
    }
    outgoing.writeHead(502).end();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return Object.assign(proxy, { url: `http://localhost:${(server.address() as AddressInfo).port}` });
}

/** The network between a server and its database, which a test can cut. */
export async function lineTo(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const sockets = new Set<Socket>();
  let isCut = false;
  const relay = createRelay((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(target.port), target.hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(from.setNoDelay());
      from.on('error', () => {}).on('close', () => to.destroy());
      from.pipe(to);
    }
  });
  await once(relay.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: Object.assign(new URL(target), { port: (relay.address() as AddressInfo).port }).href,
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend: () => void (isCut = false),
  };
}
