import { expect, test, vi } from 'vitest';
import { createActor } from 'xstate';
import { pathsOf } from '@/machines/paths/plan';
import { screenCharts } from '@/machines/paths/screen-charts';
import { commandMachine } from '@/machines/screens/command';
import { fileImportMachine } from '@/machines/screens/file-import';
import { reviewQueueMachine } from '@/machines/screens/review-queue';
import { twoStepMachine } from '@/machines/screens/two-step';

// A path is read from the arrows and runs no guard. Each player arranges the step's condition, and holds the
// machine's effects to what is written here.

function pending() {
  const ends = { resolve(_value?: unknown) {}, reject(_error: Error) {} };
  const promise = new Promise<any>((resolve, reject) => Object.assign(ends, { resolve, reject }));
  return { ...ends, promise };
}
const settled = () => new Promise((resolve) => setImmediate(resolve));
const refusal = new Error('refused');

/** Starts a path. What it returns plays one step, and gives the state. */
type Player = (first: string) => (move: string, event: any) => Promise<unknown>;

const players: Record<string, Player> = {
  command() {
    const actor = createActor(commandMachine).start();
    let [answer, input]: [ReturnType<typeof pending>, string?] = [pending()];
    return async (move, type) => {
      const [before, request, onDone] = [actor.getSnapshot().value, vi.fn<() => unknown>(), vi.fn<() => void>()];
      actor.send({ type: 'Send', isReady: false, request });
      // A second press while the first is on its way.
      if (before === 'sending') actor.send({ type: 'Send', isReady: true, request });
      expect([actor.getSnapshot().value, request.mock.calls.length]).toEqual([before, 0]);

      if (type === 'Ask' || type === 'Close') input = type === 'Ask' ? move : undefined;
      if (type === 'Send') request.mockReturnValue((answer = pending()).promise);
      if (move === 'sending: done') answer.resolve();
      else if (move === 'sending: error') answer.reject(refusal);
      else actor.send({ type, input, isReady: true, request, onDone });
      await settled();
      const { value, context } = actor.getSnapshot();
      expect([context.input, context.error]).toEqual([input, value === 'failed' ? refusal : null]);
      expect(request).toHaveBeenCalledTimes(type === 'Send' ? 1 : 0);
      expect(onDone).not.toHaveBeenCalled();
      return value;
    };
  },

  'review-queue'() {
    const world = { isPhone: false, effects: [] as string[] };
    const noting = (name: string) => () => void world.effects.push(name);
    const actor = createActor(
      reviewQueueMachine.provide({
        guards: { isPhone: () => world.isPhone },
        actions: { show: noting('show'), showAsStep: noting('showAsStep'), goBack: noting('goBack') },
      }),
    ).start();
    const EFFECTS: [RegExp, string[]][] = [
      [/Shown|Hidden/, []],
      [/on a phone/, ['showAsStep']],
      [/steppedIn: (Leave|Decided \(the last)/, ['goBack']],
      [/./, ['show']],
    ];
    let serial = 0;
    return async (move, type) => {
      Object.assign(world, { isPhone: move.includes('on a phone'), effects: [] });
      const item: any = /Leave|Hidden|last one/.test(move) ? undefined : { id: `task ${++serial}` };
      const { held, decided } = actor.getSnapshot().context;
      actor.send({ type, item });
      expect(world.effects, move).toEqual(EFFECTS.find(([moves]) => moves.test(move))![1]);
      expect(actor.getSnapshot().context.decided).toEqual(type === 'Decided' ? [...decided, held!.id] : decided);
      // The address follows, as it does on the screen.
      if (item) actor.send({ type: 'Shown', item });
      return actor.getSnapshot().value;
    };
  },

  'file-import'() {
    const actor = createActor(fileImportMachine).start();
    let [answer, shown]: [ReturnType<typeof pending>, object?] = [pending()];
    return async (move, type) => {
      const [earlier, isError] = [answer, type.startsWith('xstate.error')];
      if (isError) answer.reject(refusal);
      else if (type.startsWith('xstate.done'))
        answer.resolve((shown = { options: move, report: { imported: move === 'importing: written' } }));
      else {
        actor.send({ type, upload: () => (answer = pending()).promise });
        // An answer to earlier options that arrives late.
        earlier.resolve({ options: 'late', report: { imported: false } });
      }
      if (type === 'StartOver') shown = undefined;
      await settled();
      const { value, context } = actor.getSnapshot();
      expect([context.shown, context.error], move).toEqual([shown, isError ? refusal : null]);
      return value;
    };
  },

  'two-step'(first) {
    const actor = createActor(twoStepMachine, { input: { isOn: first === 'opening: already on' } }).start();
    return async (_move, type) => {
      if (type) actor.send({ type, offer: { secret: 'S', qrCode: 'Q' }, codes: ['one'] });
      const { value, context } = actor.getSnapshot();
      expect(context.codes).toEqual(value === 'savingCodes' ? ['one'] : []);
      return value;
    };
  },
};

test.each(Object.keys(screenCharts))('the generated paths of %s hold in a running actor', async (name) => {
  for (const path of pathsOf(screenCharts[name]!)) {
    const play = players[name]!(String(path[0]!.move));
    for (const { move, event, result } of path) expect(await play(String(move), event), String(move)).toBe(result);
  }
});

test('a command reports that it is done once, and only after its request has succeeded', async () => {
  const [actor, onDone] = [createActor(commandMachine).start(), vi.fn<() => void>()];
  for (const request of [() => Promise.reject(refusal), () => Promise.resolve()]) {
    expect(onDone).not.toHaveBeenCalled();
    actor.send({ type: 'Send', isReady: true, request, onDone });
    await settled();
  }
  expect(onDone).toHaveBeenCalledOnce();
});
