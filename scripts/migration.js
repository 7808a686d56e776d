// Writes the migration that the tables need. The next one is made from the newest snapshot alone, so older ones go.
import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const [name] = process.argv.slice(2);
const args = ['node_modules/drizzle-kit/bin.cjs', 'generate', '--name', name ?? 'change', ...process.argv.slice(3)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

const folder = join('migrations', 'meta');
const snapshots = readdirSync(folder).filter((file) => file.endsWith('_snapshot.json'));
for (const file of snapshots.toSorted().slice(0, -1)) rmSync(join(folder, file));
