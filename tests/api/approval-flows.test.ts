import { describe, expect, test } from 'vitest';
import { allOf, DONATION, gift, newFoundation, oneOf, submitted } from '../support/foundation';

const foundation = await newFoundation();
const { admin, role } = foundation;
const [F, S, C] = [
  await foundation.hire('F', ['财务']),
  await foundation.hire('S', ['秘书长']),
  await foundation.hire('C', ['理事长']),
];

const named = (nodes: object[]) => nodes.map((node, index) => ({ desc: `N${index + 1}`, ...node }));
const large = { field: 'totalIncomeMoney', op: 'gte', value: 10_000 };

describe('a trial run', () => {
  const nodes = named([
    { subjects: [role('财务')], fallback: [role('秘书长')] },
    { ...allOf(S, C), condition: large },
  ]);
  const trial = (applicantId: number, totalIncomeMoney: string, more = {}) =>
    admin.call('AuditFlow/TrialRun', { hostType: DONATION, nodes, applicantId, values: { totalIncomeMoney }, ...more });
  const asked = ({ nodes: steps }: any) =>
    steps.map(({ state, people }: any) => (state === 'Skipped' ? state : people.map(({ name }: any) => name).join()));

  test('shows who would review, as the real submission then does', async () => {
    expect(asked(await trial(admin.id, '9,999.99'))).toEqual(['测F', 'Skipped']);
    expect(asked(await trial(F.id, '１００００'))).toEqual(['测S', '测S,测C']);
    await foundation.useFlow(DONATION, nodes);
    expect(asked(await (await submitted(F, DONATION, gift({ totalIncomeMoney: 10_000 }))).status())).toEqual([
      '测S',
      '测S,测C',
    ]);
  });

  test('says why a submission would fail, and what is wrong with its own input', async () => {
    expect((await trial(F.id, '1', { nodes: named([oneOf(F)]) })).problem).toMatch(/“N1”没有可以审批的人/);
    await expect(trial(F.id, '一些')).rejects.toThrow(/^400 金额/);
    await expect(trial(0, '1')).rejects.toThrow('400 所选的申请人不存在');
    await expect(F.call('AuditFlow/TrialRun', { hostType: DONATION, nodes, applicantId: F.id })).rejects.toThrow(
      /^403/,
    );
  });
});

test.each<[string, object[], unknown[]]>([
  ['nothing when every applicant has a reviewer', [{ subjects: [role('财务')], fallback: [role('秘书长')] }], []],
  ['an empty node', [oneOf(S), { subjects: [role('网站编辑')] }], [/“N2”没有可以审批的人/]],
  ['someone who would be their own only reviewer', [{ subjects: [role('财务')] }], [/“N1”只有测F本人能审批/]],
  ['records that would skip every node', [{ ...oneOf(S), condition: large }], [/不满足任何节点的条件/]],
  [
    'nothing when the conditions cover every amount',
    [
      { ...oneOf(S), condition: large },
      { ...oneOf(C), condition: { ...large, op: 'lt' } },
    ],
    [],
  ],
])('activation warns of %s', async (_name, nodes, warnings) => {
  const { id } = await admin.call('AuditFlow/Create', { desc: '检查', hostType: DONATION, nodes: named(nodes) });
  expect((await admin.call('AuditFlow/GetWarnings', { id })).items).toEqual(
    warnings.map((warning) => expect.stringMatching(warning as RegExp)),
  );
});

test('each save is a version, and a run stays on its own', async () => {
  const flow = await foundation.useFlow(DONATION, [oneOf(S)]);
  const record = await submitted(F, DONATION, gift());
  await admin.call('AuditFlow/Update', { ...flow, nodes: named([oneOf(S), oneOf(C)]) });
  expect((await admin.call('AuditFlow/GetVersions', { id: flow.id })).items).toMatchObject([
    { no: 2, runCount: 0, nodes: [{}, {}], editorName: expect.any(String) },
    { no: 1, runCount: 1, nodes: [{}] },
  ]);
  expect(await record.status()).toMatchObject({ flowVersion: 1, nodes: [{}] });
});

test('a predefined node names people who exist, and keeps them from being deleted', async () => {
  const person = await foundation.hire('named', []);
  const create = (more: object) => admin.call('AuditNodePreDefine/Create', { desc: '复核', ...oneOf(person), ...more });
  await expect(create({ subjects: [{ kind: 'Role', id: 0 }] })).rejects.toThrow('400 所选的审批人或角色不存在');
  await expect(create({ deadlineHours: 9999 })).rejects.toThrow(/^400 审批时限/);
  const { id } = await create({});
  expect(await admin.call('AuditNodePreDefine/GetForEdit', { id })).toMatchObject(oneOf(person));
  await expect(admin.call('User/Delete', { id: person.id })).rejects.toThrow(/^409 .*预定义节点“复核”/);
});
