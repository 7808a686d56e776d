import { z } from 'zod';
import { knownMigrations } from '../database/migrate';
import { StartupError } from '../settings';
import { Vault } from '../vault';
import { damaged, type ArchiveReader } from './archive';

// The format is described in docs/deployment.md. Every later version must go on reading it.

const FORMAT = 2;
/** The versions with this many migrations (0000 to 0026) or fewer read only format 1, which is in clear and holds the key. */
const LAST_OF_FORMAT_1 = 27;

/** Data that awaits its upgrade is backed up so that the version which made it can restore it. */
export const formatFor = (migrations: number): number => (migrations > LAST_OF_FORMAT_1 ? FORMAT : 1);

export const MANIFEST = 'manifest.json';
export const KEY_ENTRY = 'secret.key';
export const JOBS_ENTRY = 'jobs.json';

export const keyCheckOf = (secret: string): string => new Vault(secret).keyedHash('archive');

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
  // These two come with format 2.
  /** Where the installation kept its journal of erasures. */
  backupDir: z.string().optional(),
  /** Tells the right key from a wrong one, in a copy that was decrypted. */
  keyCheck: z.string().optional(),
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
