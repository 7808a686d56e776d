import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { approvalPaths } from '@/machines/paths/approval-paths';
import { charts } from '@/machines/paths/charts';
import { markdownOf, pathsOf } from '@/machines/paths/plan';
import { castOf } from '@/machines/paths/scenario';
import { scenarioOfExport } from './approval/exported-flow';
import { generated } from './generated';

const USAGE = `Usage: npm run paths -- <machine or flow.json>... [--shortest] [--json] [--run [--headed]]
       npm run paths -- --write

  machine     ${Object.keys(charts).join(', ')}
  flow.json   a flow saved with 导出 in the designer
  --shortest  the few paths that reach every state and action, in place of every transition and refusal
  --json      print JSON in place of Markdown
  --run       play the paths in Chromium, against a server of their own
  --write     regenerate ${Object.keys(generated).join(' and ')}`;

async function load(name: string, isShortest: boolean) {
  const entry = Object.hasOwn(charts, name) ? charts[name] : undefined;
  if (entry) return { machine: name, title: entry.title, given: entry.given, paths: pathsOf(entry, isShortest) };
  if (!name.endsWith('.json')) throw new Error(`There is no machine named ${name}.\n\n${USAGE}`);
  const { recordTypes } = await import('@/server/app/areas');
  const text = readFileSync(resolve(process.env.INIT_CWD ?? '.', name), 'utf8');
  const scenario = scenarioOfExport(
    text,
    recordTypes.map(({ record }) => record),
  );
  return {
    machine: 'approval',
    title: scenario.title,
    given: castOf(scenario),
    scenario,
    paths: approvalPaths(scenario, isShortest),
  };
}

function play(plans: object[], isHeaded?: boolean) {
  const folder = mkdtempSync(join(tmpdir(), 'shanlu-paths-'));
  const env = { ...process.env, PATHS_FILE: join(folder, 'paths.json') };
  writeFileSync(env.PATHS_FILE, JSON.stringify(plans));
  const node = (...args: string[]) => spawnSync(process.execPath, args, { stdio: 'inherit', env }).status ?? 1;
  const playwright = [
    'node_modules/@playwright/test/cli.js',
    'test',
    'paths.spec.ts',
    ...(isHeaded ? ['--headed', '--workers=1'] : []),
  ];
  process.exitCode = node('scripts/bootstrap.js', '--browser') || node(...playwright);
  rmSync(folder, { recursive: true });
}

async function main() {
  const flag = { type: 'boolean', default: false } as const;
  const { values, positionals: names } = parseArgs({
    allowPositionals: true,
    options: { shortest: flag, json: flag, run: flag, headed: flag, write: flag, help: flag },
  });
  if (values.write) return Object.entries(generated).forEach(([file, make]) => writeFileSync(file, make()));
  if (names.length === 0 || values.help) return console.log(USAGE);
  const plans = await Promise.all(names.map((name) => load(name, values.shortest)));
  if (values.run) return play(plans, values.headed);
  for (const plan of plans) console.log(values.json ? JSON.stringify(plan, null, 2) : markdownOf(plan, plan.paths));
}

await main().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
