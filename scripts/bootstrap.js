// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work on a bare clone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromiumPath } from './chromium.js';

const succeeds = (command) => spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;

function fingerprint(paths) {
  const hash = createHash('sha256');
  const filesIn = (path) =>
    statSync(path).isDirectory()
      ? readdirSync(path)
          .toSorted()
          .flatMap((name) => filesIn(join(path, name)))
      : [path];
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

function whenChanged(inputs, stampFile, notice, step) {
  const stamp = fingerprint(inputs);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  console.error(notice);
  if (!step()) process.exit(1);
  writeFileSync(stampFile, stamp);
}

async function ensureBrowser() {
  const { chromium } = await import('playwright');
  if (chromiumPath() || existsSync(chromium.executablePath())) return;
  const mayUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  if (succeeds('npx playwright install chromium')) return;
  if (mayUseApt && succeeds('apt-get update -qq && apt-get install -y -qq chromium-headless-shell fonts-noto-cjk'))
    return;
  console.error(
    'The browser tests need Chromium. Install it (Debian: apt-get install chromium), or set CHROMIUM_PATH.',
  );
  process.exit(1);
}

// npm runs `prepare` before it packs, also for an install from a git URL, and then the package needs its build.
// It runs it after every install in this folder too, the one below included, and then there is nothing to do.
const isPreparing = process.argv.includes('--prepare');
const isInstallingHere =
  !['pack', 'publish'].includes(process.env.npm_command) && process.env.INIT_CWD === process.cwd();
if (isPreparing && isInstallingHere) process.exit(0);

// In its clone of a git URL, npm has just installed them itself.
if (!isPreparing || !existsSync('node_modules/vite'))
  whenChanged(['package-lock.json'], 'node_modules/.installed', '正在安装依赖…', () =>
    succeeds('npm ci --include=dev --no-audit --no-fund --loglevel=error'),
  );
whenChanged(['src', 'public', 'index.html', 'vite.config.ts', 'package-lock.json'], 'dist/.built', '正在构建…', () => {
  rmSync('dist', { recursive: true, force: true });
  return succeeds('npm run --silent build');
});
if (process.argv.includes('--browser')) await ensureBrowser();
