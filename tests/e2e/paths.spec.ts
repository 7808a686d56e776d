import { readFileSync } from 'node:fs';
import type { BrowserContext } from '@playwright/test';
import { charts } from '@/machines/paths/charts';
import { pathsOf } from '@/machines/paths/plan';
import type { Scenario } from '@/machines/paths/scenario';
import type { Path } from '@/machines/paths/tour';
import { expect, test, withoutDemo } from './fixtures';
import { activityPlayer } from './players/activity';
import { approvalPlayer } from './players/approval';
import { contentPlayer } from './players/content';
import { expenseChangePlayer } from './players/expense-change';
import type { Player } from './players/player';
import { sessionPlayer } from './players/session';

withoutDemo();

const players: Record<string, Player> = {
  activity: activityPlayer,
  approval: approvalPlayer,
  content: contentPlayer,
  'expense-change': expenseChangePlayer,
  session: sessionPlayer,
  idle: sessionPlayer,
  'token-expiry': sessionPlayer,
};

// `npm run paths -- … --run` hands its paths over in a file.
const { PATHS_FILE } = process.env;
const plans: { machine: string; title: string; scenario?: Scenario; paths: Path[] }[] = PATHS_FILE
  ? JSON.parse(readFileSync(PATHS_FILE, 'utf8'))
  : [{ machine: 'approval', title: 'Approval', paths: pathsOf(charts.approval!, true) }];

test.describe.configure({ mode: 'parallel' });

for (const { machine, title, scenario, paths } of plans) {
  test(`${title}: its ${paths.length} generated paths hold in the browser`, async ({ browser, emptyUrl: url }) => {
    expect(Object.keys(players), 'the machines that can be played in the browser').toContain(machine);
    test.setTimeout(120_000 + paths.flat().length * 15_000);
    const [contexts, errors]: [BrowserContext[], Error[]] = [[], []];
    async function newPage() {
      const context = await browser.newContext({ baseURL: url });
      contexts.push(context.on('weberror', (error) => errors.push(error.error())));
      return context.newPage();
    }

    const startPath = await players[machine]!({ url, newPage, scenario });
    for (const [index, path] of paths.entries()) {
      const play = await startPath(path);
      for (const [no, step] of path.entries())
        await test.step(`Path ${index + 1}, step ${no + 1}: ${step.action}`, () => play(step as any));
    }
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  });
}
