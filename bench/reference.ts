import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Some targets are shares of what an earlier commit does, so that commit is built and measured in the same run.

export const REFERENCE = '0a7df36';

const runIn = (cwd: string, program: string, args: string[], input?: Buffer) =>
  execFileSync(program, args, { cwd, input, stdio: [input ? 'pipe' : 'ignore', 'ignore', 'inherit'] });

/** The folder of its build, made from this repository's history. */
export function buildReference(workFolder: string) {
  const folder = join(workFolder, REFERENCE);
  if (existsSync(join(folder, 'dist'))) return folder;
  console.error(`Building ${REFERENCE}…`);
  mkdirSync(folder, { recursive: true });
  runIn(folder, 'tar', ['-x'], execFileSync('git', ['archive', REFERENCE], { maxBuffer: 2 ** 30 }));
  runIn(folder, process.execPath, ['scripts/bootstrap.js']);
  return folder;
}

/** With its own seeding, which knows its tables. */
export function seedReference(folder: string, env: object, donations: number) {
  const script = `import { seed } from './seed'; await seed(${JSON.stringify(env)}, ${donations});`;
  writeFileSync(join(folder, 'bench/seed-once.ts'), script);
  runIn(folder, 'npx', ['tsx', '--tsconfig', 'bench/tsconfig.json', 'bench/seed-once.ts']);
}
