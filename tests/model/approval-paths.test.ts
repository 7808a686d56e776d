import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { matter } from '@/domain/office/matter';
import { approvalMachine } from '@/machines/approval/machine';
import { stepOf } from '@/machines/paths/approval-paths';
import { rulesOf } from '@/machines/paths/rules';
import { STANDARD } from '@/machines/paths/scenario';
import { nameOf, transitionsIn } from '@/machines/paths/statechart';
import { matterType } from '@/server/office/matters';
import { approveUnder, callOff } from '@/server/platform/approval/by-effect';
import { actAs } from '@/server/platform/http/api';
import { loadRows } from '@/server/platform/records/read';
import { callerWithId } from '@/server/platform/tenancy/caller';
import { newFoundation } from '../support/foundation';
import { runtime } from '../support/server';
import { newWorld } from './approval/world';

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

/** No call sends these events: other records' effects do. Each is played from a committed path's way to its phase. */
const BY_EFFECT = {
  'Draft: ApproveUnder': ['Approved', 'Pass'],
  'Reviewing: CallOff': ['Draft', 'Withdraw'],
  'Blocked: CallOff': ['Draft', 'Withdraw'],
  'Returned: CallOff': ['Draft', 'Withdraw'],
  'Approved: CallOff': ['Voided', 'Void'],
};

async function recordIn(phase: string) {
  const record = await world.newRecord();
  const isThere = ({ result }: any) => result.phase === phase && (phase !== 'Reviewing' || result.signed.length > 0);
  const ways = paths.map((path) => path.slice(0, path.findIndex(isThere) + 1)).filter(({ length }) => length > 0);
  if (phase !== 'Draft')
    for (const { move } of ways.toSorted((a, b) => a.length - b.length)[0]!) await record.play(move);
  return record;
}

test.each(Object.entries(BY_EFFECT))('%s', async (name, [phase, kind]) => {
  const [from, event] = name.split(': ');
  const covering = event === 'ApproveUnder' && (await recordIn('Approved'));
  const { id, observe } = await recordIn(from!);
  await actAs(runtime, (await callerWithId(runtime, foundation.admin.id))!, async (context) => {
    if (!covering) return callOff(context, matterType, id, '来源已作废');
    const by = { record: matter, row: { id: covering.id, code: '' } };
    return approveUnder(context, matterType, await loadRows(context, matterType, [id]), by);
  });
  expect(await observe()).toMatchObject({ phase, waiting: [] });
  const { items } = await (await world.as('P')).call('MatterAuditForm/GetLogs', { id });
  expect(items.at(-1).kind).toBe(kind);
});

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
      .filter((name) => !taken.includes(name) && !(name in BY_EFFECT)),
  )
    // Only an expense can carry an approval: tests/api/instalments.test.ts plays that.
    .toEqual(['Draft: Carry (same as an approved record)']);
});

test.each(paths.map((path, index) => [index + 1, path] as const))('path %i', async (_no, path) => {
  const record = await world.newRecord();
  for (const [index, { action, move, result }] of path.entries())
    expect(await record.play(move), `step ${index + 1}: ${action}`).toEqual(result);
  expect(await record.observe()).toEqual(path.findLast(({ result }) => !('refused' in result))!.result);
});
