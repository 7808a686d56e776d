import { randomBytes } from 'node:crypto';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultConfig } from '@chakra-ui/react';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { system } from '@/ui/theme';
import { bundleBudget } from '../../scripts/bundle-budget.js';

const root = mkdtempSync(join(tmpdir(), 'shanlu-bundle-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Code that weighs about 10 kB gzipped. */
const weight = () => `console.log('${randomBytes(10_000).toString('base64')}');`;
const FILES = {
  'index.html': '<script type="module" src="/main.js"></script>',
  'main.js': `${weight()} onclick = () => import('./page.js'); onkeyup = () => import('./other.js');`,
  'page.js': `import './shared.js'; ${weight()}`,
  'other.js': `import './shared.js'; ${weight()}`,
  'shared.js': weight(),
};
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(root, name), text);

const buildWithin = (bytes: number, ...modules: string[]) =>
  build({
    root,
    configFile: false,
    logLevel: 'silent',
    plugins: [bundleBudget({ page: { label: 'here', bytes, modules } })],
  });

test('a budget counts what its modules import, once, and not what they load later', async () => {
  await buildWithin(12_000, 'main.js');
  await buildWithin(33_000, 'main.js', 'page.js');
  await expect(buildWithin(29_000, 'main.js', 'page.js')).rejects.toThrow(/3\d{4} bytes .* the budget is 29000/);
});

test('a budget that names a module which has gone fails the build', async () => {
  await expect(buildWithin(99_000, 'moved.js')).rejects.toThrow('names moved.js');
});

test('the theme has the recipe of every Chakra component in use', () => {
  const imported = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.tsx'))
    .flatMap(
      (name) =>
        /import \{([^}]*)\} from '@chakra-ui\/react'/
          .exec(readFileSync(join('src', name), 'utf8'))?.[1]
          ?.match(/\w+/g) ?? [],
    )
    .map((name) => name[0]!.toLowerCase() + name.slice(1));
  const { recipes, slotRecipes } = defaultConfig.theme!;
  const needed = Object.keys({ ...recipes, ...slotRecipes }).filter((name) => imported.includes(name));
  expect(needed).toContain('button');
  expect(
    needed.filter((name) => !system.hasRecipe(name)),
    'add them to src/ui/base-theme.ts',
  ).toEqual([]);
});
