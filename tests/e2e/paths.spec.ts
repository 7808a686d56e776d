import { readFileSync } from 'node:fs';
import { approvalPaths } from '../model/approval/model';
import { STANDARD } from '../model/approval/scenario';
import type { Path } from '../model/tour';
import { copyOf, expect, test } from './fixtures';
import { approvalPlayer } from './players/approval';
import type { Player } from './players/player';

const players: Record<string, Player> = { approval: approvalPlayer };

// `npm run paths -- … --run` hands its paths over in a file.
const asked = process.env.PATHS_FILE && JSON.parse(readFileSync(process.env.PATHS_FILE, 'utf8'));

test(`the generated paths of ${asked ? asked.title : 'the approval machine'} hold in the browser`, async ({
  browser,
  serve,
}) => {
  const { machine, scenario, paths } = asked || { machine: 'approval', paths: approvalPaths(STANDARD, true) };
  test.setTimeout(120_000 + paths.flat().length * 15_000);
  const { url } = await serve({ DATA_DIR: copyOf('empty') });
  const errors: Error[] = [];
  const contexts: Awaited<ReturnType<typeof browser.newContext>>[] = [];
  async function newPage() {
    const context = await browser.newContext({ baseURL: url, reducedMotion: 'reduce' });
    contexts.push(context.on('weberror', (error) => errors.push(error.error())));
    return context.newPage();
  }

  const startPath = await players[machine]!({ url, newPage, scenario });
  for (const [index, path] of (paths as Path[]).entries()) {
    const play = await startPath();
    for (const [no, step] of path.entries())
      await test.step(`Path ${index + 1}, step ${no + 1}: ${step.action}`, () => play(step));
    if (asked) console.log(`Path ${index + 1}: ${path.length} steps passed`);
  }
  for (const context of contexts) await context.close();
  expect(errors).toEqual([]);
});
