import { createTestModel } from '@xstate/test';
import { afterAll, expect, test } from 'vitest';
import type { ProjectType } from '@/domain/projects/enums';
import { nameOf, transitionsIn } from '@/machines/paths/statechart';
import { stageMachine, type StageEvent } from '@/machines/project/stage';
import { newFoundation, PLATFORM } from '../support/foundation';
import { approved, FILINGS, newProject, passAll } from '../support/projects';
import { clock } from '../support/server';

const foundation = await newFoundation();
const [admin, secretary] = [
  foundation.admin.with(PLATFORM),
  (await foundation.hire('secretary', ['秘书长'])).with(PLATFORM),
];
const cast = {
  author: admin,
  reviewers: [secretary, secretary],
  organizationUnitId: await foundation.addPartnerUnit(),
  projectSeriesId: (await admin.call('ProjectSeries/Create', { title: '系列' })).id,
};
afterAll(() => void (clock.time = null));

const MOVES: StageEvent[] = [
  'ProgressApproved',
  'SummaryApproved',
  'SummaryVoided',
  'CloseApproved',
  'Terminate',
  'Reopen',
];
const PROBES: StageEvent[] = [
  'FileMonthly',
  'FileProgress',
  'FileMonitoring',
  'FileChange',
  'FileSummary',
  'FileClose',
];
const takenBy = (from: any, type: StageEvent) => stageMachine.getTransitionData(from, { type }).map(nameOf);

/** A path for each move. At every stage on the way, every filing is tried. */
function pathsOf(projectType: ProjectType) {
  return createTestModel(stageMachine, {
    fromState: stageMachine.resolveState({ value: 'ProjectApproval', context: { projectType } }),
    serializeState: (state, event, from) => JSON.stringify([state.value, event?.type, from?.value]),
  }).getShortestPaths({
    events: (from) => MOVES.filter((type) => takenBy(from, type).length > 0).map((type) => ({ type })),
  });
}

async function play(kind: ProjectType) {
  const phases =
    kind === 'External'
      ? ['07-01', '07-02', '07-03', '07-04'].map((day) => ({ stage: 'ProgressReport', dueDate: `2026-${day}` }))
      : [];
  const projectId = await newProject(cast, kind, { phases });
  const of = (name: keyof typeof FILINGS, more = {}) =>
    [FILINGS[name](kind)[0], { ...FILINGS[name](kind)[1], projectId, ...more }] as const;
  const probes = {
    FileMonthly: of('plan'),
    FileProgress: of('progress', { startDate: '2026-04-01' }),
    FileMonitoring: of('monitoring'),
    FileSummary: of('summary'),
    FileClose: of('close'),
  };
  let [summaryId, waiting] = ['', ''];

  return {
    /** `isOvertaken`: the next move is a progress report, which must be under review before this summary passes. */
    async move(type: StageEvent, isOvertaken: boolean) {
      const [service, report] =
        kind === 'External' ? of('progress', { startDate: '2026-04-01' }) : of('summary', { isFinal: false });
      if (type === 'SummaryApproved' && isOvertaken)
        await admin.call(`${service}/StartAudit`, {
          id: (waiting = (await admin.call(`${service}/Create`, report)).id),
        });
      if (type === 'SummaryApproved') summaryId = (await approved(cast, ...of('summary'))).id;
      if (type === 'ProgressApproved')
        await (waiting ? passAll(cast, service, waiting) : approved(cast, service, report));
      if (type === 'SummaryVoided')
        await secretary.call(`${of('summary')[0]}/Void`, { id: summaryId, opinion: '重写' });
      if (type === 'CloseApproved') await approved(cast, ...of('close'));
      if (type === 'Reopen') await secretary.call('Project/Reopen', { projectId, reason: '误结项' });
      if (type === 'Terminate') await secretary.call('Project/Terminate', { projectId, reason: '终止' });
    },
    async observe() {
      const fileable = [];
      for (const type of PROBES) {
        const [service, draft] = (probes as any)[type] ?? [
          'ExternalProjectChangeApply',
          { sourceProjectId: projectId, displayName: '变更' },
        ];
        const created = await admin.call(`${service}/Create`, draft).catch((error) => {
          if (!/^40[09] .*(不能提交|不是外部项目)/.test(error.message)) throw error;
        });
        if (created) fileable.push(await admin.call(`${service}/Delete`, { id: created.id }).then(() => type));
      }
      return { stage: (await admin.call('Project/Get', { id: projectId })).stage, fileable };
    },
  };
}

const paths = (['External', 'Internal'] as const).flatMap((kind) =>
  pathsOf(kind).map((path) => ({ kind, path, moves: path.steps.slice(1).map(({ event }) => event.type) })),
);

test('the paths take every transition of the stage machine', () => {
  const taken = paths.flatMap(({ path: { steps }, moves }) =>
    steps.flatMap(({ state }, index) =>
      [...PROBES, ...moves.slice(index, index + 1)].flatMap((type) => takenBy(state, type)),
    ),
  );
  expect(new Set(taken)).toEqual(new Set(transitionsIn(stageMachine).map(nameOf)));
});

test.each(paths.map((entry) => [entry.kind, entry.moves.join(' → '), entry] as const))(
  '%s: %s',
  async (kind, _name, { path, moves }) => {
    clock.time = new Date('2026-12-10T12:00:00+08:00');
    const player = await play(kind);
    let done = 0;
    await path.test({
      events: Object.fromEntries(
        MOVES.map((type) => [type, () => player.move(type, moves[++done] === 'ProgressApproved')]),
      ),
      states: {
        '*': async (state) =>
          expect(await player.observe()).toEqual({
            stage: state.value,
            fileable: PROBES.filter((type) => takenBy(state, type).length > 0),
          }),
      },
    });
  },
);
