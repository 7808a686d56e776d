import { expect, test } from 'vitest';
import { allTransitions, coveringPaths, DRAFT } from './model';
import { expectedIn, newWorld } from './world';

const paths = coveringPaths();
const world = await newWorld();

test('the paths take every transition of the approval machine', () => {
  expect(new Set(paths.flatMap(({ taken }) => taken))).toEqual(new Set(allTransitions));
});

test.each(paths.map((path) => [path.events.map(({ type }) => type).join(' → '), path] as const))(
  '%s',
  async (_name, path) => {
    const { record, send, settle, observe } = await world.newRecord();
    let [from, isDeleted] = [DRAFT, false];
    const step = async ({ event, state }: any) => {
      await send(event, from);
      await settle(state);
      [from, isDeleted] = [state, event.type === 'Delete'];
    };
    await path.test({
      events: Object.fromEntries(path.events.map(({ type }) => [type, step])),
      states: {
        '*': async (state) => {
          const found = isDeleted ? await record.get().catch(({ status }) => status) : await observe();
          expect(found).toEqual(isDeleted ? 404 : expectedIn(state));
        },
      },
    });
  },
);
