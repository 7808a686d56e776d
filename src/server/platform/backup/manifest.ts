import { z } from 'zod';
import { knownMigrations } from '../database/migrate';
import { StartupError } from '../settings';
import { damaged, type ArchiveReader } from './archive';

// The format is described in docs/deployment.md. Every later version must go on reading it.

export const FORMAT = 1;
export const MANIFEST = 'manifest.json';
export const KEY_ENTRY = 'secret.key';
export const JOBS_ENTRY = 'jobs.json';

export const partName = (table: string, part: number): string => `database/${table}/${part}.json`;
export const fileEntry = (tenantId: number, id: string): string => `attachments/${tenantId}/${id}`;
export const FILE_ENTRY = /^attachments\/(\d+)\/([0-9a-f-]{36})$/;

const tableDump = z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int(), parts: z.int() });
export type TableDump = z.output<typeof tableDump>;

const header = z.object({ format: z.int(), version: z.string(), migrations: z.int().min(1) });
const manifest = header.extend({
  time: z.iso.datetime(),
  isDemo: z.boolean(),
  tables: z.array(tableDump),
  /** The last value of each that has been used. */
  sequences: z.record(z.string(), z.string()),
  /** Attachments that were missing or altered when the backup was made. */
  faultyFiles: z.int(),
});
export type Manifest = z.output<typeof manifest>;

export async function readManifest(archive: ArchiveReader): Promise<Manifest> {
  const text = String(await archive.read(MANIFEST));
  function readAs<Value>(shape: z.ZodType<Value>): Value {
    try {
      return shape.parse(JSON.parse(text));
    } catch {
      throw damaged(archive.path, `读不懂 ${MANIFEST}`);
    }
  }
  const { format, version, migrations } = readAs(header);
  if (format > FORMAT || migrations > knownMigrations())
    throw new StartupError(`这份备份来自更新版本的善录（${version}），请先升级程序`);
  return readAs(manifest);
}
