// Checks every import under src, type-only and lazy ones too, against the order of the layers. `npm run lint` runs it.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/**
 * What each folder holds, lowest first. An entry imports only those before it. Names in one entry share a layer.
 * What a folder holds besides, such as an area's `area.ts`, stands above them all.
 */
const ORDER = {
  src: ['domain', 'machines', 'api', 'ui', 'features', 'app', 'server'],
  'src/domain': [
    'values',
    'wire',
    'terms',
    'files',
    'rich-text',
    'records',
    'approval',
    'reference',
    'identity',
    'pages',
    'upkeep',
    'notices',
    'discussion',
    'services',
    'chat',
    'forms',
    'help',
    'desk',
    'projects',
    'organisations',
    'calls',
    'cms',
    'office',
    'finance',
    'people',
    'activities',
    'payroll',
    'catalog',
  ],
  'src/ui': [
    'base-theme charts commands dropdown feature figure kept-typing menu-icons modal page permission-tree preferences printable shortcuts statechart states theme toaster today tree use-record use-settled values viewer',
    'controls',
    'rich-text',
    'inputs',
    'approval',
    'form',
    'import',
    'discussion',
    'list',
    'record',
    'answers',
  ],
  'src/server': [
    'platform',
    'organisations',
    'help',
    'projects',
    'chat',
    'calls',
    'cms',
    'office',
    'finance',
    'people',
    'activities',
    'payroll',
  ],
  'src/server/platform': [
    'address-ranges disk file-types package refusal settings vault',
    'database',
    'file-store context hook',
    'paced schema',
    'tenancy',
    'jobs',
    'rich-text',
    'http',
    'records',
    'services',
    'notices',
    'long-jobs',
    'files',
    'reference',
    'approval',
    'privacy',
    'discussion',
    'writing',
    'sheets',
    'word',
    'forms',
    'identity',
    'endpoints',
    'checkpoints',
    'backup',
    'doctor',
    'desk',
  ],
  'src/server/finance': [
    'lookups',
    'tables',
    'vouchers',
    'books',
    'parties',
    'goods',
    'budget',
    'income',
    'spending',
    'statements',
    'reconciliation',
    'platforms',
    'runs',
    'receipts',
    'donors',
    'reports',
    'accounting',
    'annual',
    'exports',
    'auditing',
    'cutover',
  ],
  'src/features/finance': [
    'paths',
    'books',
    'receipts',
    'donors',
    'income',
    'runs',
    'spending',
    'reconciliation',
    'reports',
    'accounting',
    'budget',
    'annual',
    'auditing',
    'cutover',
  ],
};

/** What the order would allow, and the layers do not. */
const APART = [
  [/^src\/server\//, /^src\/(api|ui|features|app)\//, 'the server imports nothing of the browser'],
  [/^src\/features\/([^/]+)\//, /^src\/features\/([^/]+)\//, 'a feature imports no other feature'],
];

const IMPORT = /(?:from |import\(|import )'([.@][^']*)'/g;

function targetOf(file, specifier) {
  if (!/^(\.|@\/)/.test(specifier)) return undefined;
  const path = specifier.startsWith('@/') ? `src${specifier.slice(1)}` : posix.join(posix.dirname(file), specifier);
  return ['.ts', '.tsx'].map((extension) => path + extension).find((candidate) => existsSync(candidate));
}

function rankIn(folder, file) {
  const name = file.slice(folder.length + 1).split(/[/.]/)[0];
  const rank = ORDER[folder].findIndex((layer) => layer.split(' ').includes(name));
  return { name, rank: rank < 0 ? Infinity : rank };
}

function faultOf(file, target) {
  for (const [from, to, rule] of APART) {
    const [own, other] = [from.exec(file), to.exec(target)];
    if (own && other && own[0] !== other[0]) return rule;
  }
  for (const folder of Object.keys(ORDER).filter((one) => [file, target].every((path) => path.startsWith(`${one}/`)))) {
    const [own, other] = [rankIn(folder, file), rankIn(folder, target)];
    if (other.rank > own.rank) return `${own.name} comes before ${other.name} in ${folder}`;
  }
  return undefined;
}

const sources = readdirSync('src', { recursive: true })
  .map((path) => `src/${path.replaceAll('\\', '/')}`)
  .filter((path) => /\.tsx?$/.test(path));
const imported = new Set();
for (const file of sources) {
  for (const [, specifier] of readFileSync(file, 'utf8').matchAll(IMPORT)) {
    const target = targetOf(file, specifier);
    imported.add(target);
    const fault = target && faultOf(file, target);
    if (!fault) continue;
    console.error(`${file} imports ${target}, but ${fault}`);
    process.exitCode = 1;
  }
}

// A type whose rules no `area.ts` reaches would be served without them.
for (const file of sources.filter((path) => /^src\/server\/(?!app|platform)/.test(path) && !imported.has(path))) {
  if (!readFileSync(file, 'utf8').includes('recordType(')) continue;
  console.error(`Nothing imports ${file}: list its types in the area's area.ts`);
  process.exitCode = 1;
}
