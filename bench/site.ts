import { mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client as Connection } from 'pg';
import { Client } from '../tests/support/client';
import { startServerIn } from '../tests/support/process';
import { buildReference, REFERENCE, seedReference } from './reference';
import { seed } from './seed';

/** With BENCH_DIR set, seeded databases are used again, which suits profiling. The figures in the docs come from new ones. */
export const workFolder = process.env.BENCH_DIR ?? mkdtempSync(join(tmpdir(), 'shanlu-bench-'));

export async function query(url: string, text: string) {
  const client = new Connection(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

/** A seeded installation. */
export interface Site {
  donations: number;
  env: { DATA_DIR: string; DATABASE_URL?: string };
  /** The folder of the build that serves it, if that is not this one. */
  program?: string;
}

export async function makeSite(kind: 'postgres' | 'embedded', donations: number, program?: string): Promise<Site> {
  const name = `bench_${kind}_${donations}${program ? `_${REFERENCE}` : ''}`;
  const env: Site['env'] = { DATA_DIR: join(workFolder, name) };
  const isNew = mkdirSync(env.DATA_DIR, { recursive: true }) !== undefined;
  if (kind === 'postgres') {
    const cluster = process.env.TEST_DATABASE_URL!;
    env.DATABASE_URL = new URL(name, cluster).href;
    if (isNew) await query(cluster, `create database ${name}`);
  }
  if (isNew) {
    console.error(`Seeding ${kind} with ${donations.toLocaleString('en')} donations…`);
    if (program) seedReference(program, env, donations);
    else await seed(env, donations);
  }
  return { donations, env, program };
}

export const referenceSite: typeof makeSite = (kind, donations) =>
  makeSite(kind, donations, buildReference(workFolder));

/** The built server in a process of its own, with the demo's people signed in. None of them is an administrator. */
export async function serve({ env, program }: Site) {
  const server = await startServerIn(program, { ...env, BACKUP_KEEP: '0' }, '--demo');
  const signIn = (userName: string) => new Client(server.url).signIn(userName, 'shanlu-demo');
  return {
    ...server,
    finance: await signIn('finance'),
    secretary: await signIn('secretary'),
    chair: await signIn('chair'),
    /** The most memory that the process has held, in MB. Linux only. */
    peakMemory: () => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))![1]) / 1024,
  };
}
export type Served = Awaited<ReturnType<typeof serve>>;

export async function withServer<Result>(site: Site, work: (server: Served) => Promise<Result>) {
  const server = await serve(site);
  return work(server).finally(() => server.stop());
}
