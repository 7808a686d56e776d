import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { matter } from '@/domain/office/matter';
import { approvalMachine } from '@/machines/approval/machine';
import { newFoundation } from '../support/foundation';
import { stepOf } from './approval/model';
import { rulesOf } from './approval/rules';
import { STANDARD } from './approval/scenario';
import { newWorld } from './approval/world';
import { nameOf, transitionsIn } from './statechart';

// The committed paths, not fresh ones: the server runs the same machine, so fresh paths would agree with a broken guard.
const paths = readFileSync('tests/model/approval/paths.jsonl', 'utf8')
  .trim()
  .split('\n\n')
  .map((path) => path.split('\n').map((line) => stepOf(STANDARD, ...(JSON.parse(line) as [any, any]))));

const foundation = await newFoundation();
const office = {
  admin: foundation.admin,
  signIn: ({ id }: any) => foundation.clientOf(id),
  sample: () => ({ matter: '事项', content: '说明' }),
};
const world = await newWorld(office, STANDARD, matter);

test('the paths take every transition of the approval machine', () => {
  const { start, apply } = rulesOf(STANDARD);
  const taken = paths.flatMap((path) => {
    let state = start;
    return path.flatMap(({ move }) => {
      const outcome = apply(state, move);
      if (!outcome.refused) state = outcome.next;
      return outcome.taken;
    });
  });
  expect(
    transitionsIn(approvalMachine)
      .map(nameOf)
      .filter((name) => !taken.includes(name)),
  ).toEqual([]);
});

test.each(paths.map((path, index) => [index + 1, path] as const))('path %i', async (_no, path) => {
  const record = await world.newRecord();
  for (const [index, { action, move, result }] of path.entries())
    expect(await record.play(move), `step ${index + 1}: ${action}`).toEqual(result);
  expect(await record.observe()).toEqual(path.findLast(({ result }) => !('refused' in result))!.result);
});
