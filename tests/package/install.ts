// Installs Shanlu in an empty folder as a user would, starts it there and approves a record.
// With --git it installs from the last commit's git URL, which builds it and takes some minutes more.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '../support/client';
import { untilStarted } from '../support/process';
import { freePort } from '../support/ports';

const PASSWORD = 'correct-horse-9';
const scratch = mkdtempSync(join(tmpdir(), 'shanlu-package-'));
const folder = join(scratch, 'opt/shanlu');
const program = join(folder, 'node_modules/.bin/shanlu');

/** The manual's systemd unit, with the scratch folder as the root. */
function documentedUnit() {
  const text = /```ini\n([^`]+)/.exec(readFileSync('docs/deployment.md', 'utf8'))![1]!;
  const valuesOf = (key: string) =>
    [...text.matchAll(new RegExp(`^${key}=(.+)`, 'gm'))].flatMap(([, value]) =>
      value!.replace(/\/(opt|var|mnt)\//g, (top) => scratch + top).split(' '),
    );
  const { DATA_DIR } = Object.fromEntries(valuesOf('Environment').map((pair) => pair.split('=')));
  assert.equal(DATA_DIR, join(scratch, 'var/lib', ...valuesOf('StateDirectory')), 'systemd makes the data folder');
  return { cwd: valuesOf('WorkingDirectory')[0], args: valuesOf('ExecStart').slice(1), DATA_DIR };
}

// `npm run` describes this checkout in the environment, and a user's shell does not.
const shellEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config)|npm_config_(local_)?prefix|INIT_CWD)/.test(name)),
);
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env: shellEnv, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

function source() {
  if (process.argv.includes('--git'))
    return `git+${pathToFileURL(run('.', 'git', 'rev-parse', '--git-common-dir')).href}#${run('.', 'git', 'rev-parse', 'HEAD')}`;
  run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch);
  return join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith('.tgz'))!,
  );
}

async function approveARecord(url: string) {
  const page = await (await fetch(url)).text();
  const script = await fetch(url + /<script[^>]* src="([^"]+)"/.exec(page)![1]);
  assert.match(script.headers.get('content-type')!, /javascript/);

  const admin = await new Client(url).signIn('admin', PASSWORD);
  const person = { userName: 'secretary', surname: '测', name: '试', password: PASSWORD, roleNames: ['秘书长'] };
  await admin.call('User/Create', person);
  const reviewer = await new Client(url).signIn(person.userName, PASSWORD);
  const { id } = await admin.call('MatterAuditForm/Create', { matter: '安装后的第一件事', content: '试一试' });
  await admin.call('MatterAuditForm/StartAudit', { id });
  const [task] = (await reviewer.call('AuditInbox/GetAll', { box: 'Waiting' })).items;
  await reviewer.call('MatterAuditForm/Audit', { id, action: 'Pass', taskId: task.id });
  assert.equal((await admin.call('MatterAuditForm/Get', { id })).auditPhase, 'Approved');

  // These need the spreadsheet worker and the shipped divisions, which a package could lack and still start.
  const csv = { 'a.csv': '收入日期,捐赠人,金额\n2024-03-01,张三,100' };
  await admin.upload('CapitalIncomeRecordFromDonation/Import', csv, { preview: true });
  assert.ok((await admin.call('Province/GetAll')).totalCount > 30);
}

try {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', source());

  const { cwd, args, DATA_DIR } = documentedUnit();
  const env = { PATH: process.env.PATH, PORT: String(await freePort()), ADMIN_PASSWORD: PASSWORD, DATA_DIR };
  const server = await untilStarted(spawn(process.execPath, args, { cwd, env }));
  try {
    await approveARecord(server.url);
    assert.match(execFileSync(program, ['verify'], { cwd: folder, env, encoding: 'utf8' }), /核验了 1 条记录，全部/);
  } finally {
    await server.stop();
  }
  console.log('The installed package started and approved a record.');
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
