import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { matter } from '@/domain/office/matter';
import { approvalPaths } from '@/machines/paths/approval-paths';
import { charts } from '@/machines/paths/charts';
import { drawingOf } from '@/machines/paths/drawing';
import { pathsOf } from '@/machines/paths/plan';
import { nameOf, transitionsIn } from '@/machines/paths/statechart';
import { walkChart, walkScenario, type Place } from '@/machines/paths/walk';
import { scenarioOfExport } from './approval/exported-flow';
import { generated } from './generated';

test.each(Object.keys(generated))('%s is up to date (npm run paths -- --write)', (file) => {
  expect(readFileSync(file, 'utf8')).toBe(generated[file]!());
});

test('every machine is in the registry', () => {
  const sources = readdirSync('src/machines', { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const defined = sources.flatMap(
    (file) => readFileSync(`src/machines/${file}`, 'utf8').match(/createMachine\(/g) ?? [],
  );
  expect(Object.keys(charts)).toHaveLength(defined.length);
});

test.each(Object.entries(charts).filter(([, { scenario }]) => !scenario))(
  'the paths of %s take every transition',
  (_name, entry) => {
    expect(
      new Set(
        pathsOf(entry)
          .flat()
          .map(({ move }) => move),
      ),
    ).toEqual(new Set(transitionsIn(entry.machine).map(nameOf)));
  },
);

test.each(Object.entries(charts))('the QA page has Chinese words for all of %s', (_name, chart) => {
  const { boxes, arrows } = drawingOf(chart);
  const words = [...boxes.flatMap(({ label, notes }) => [label, ...notes]), ...arrows.map(({ label }) => label)];
  expect(words.filter((word) => /[a-z]|这样处理/i.test(word))).toEqual([]);
});

const after = (start: Place, ...labels: string[]) =>
  labels.reduce((place, label) => place.accepted.find((one) => one.label === label)!.next(), start);

test("a walk runs the guards of its case, and names a refusal's cause", () => {
  expect(after(walkChart(charts.duty!, '逾期提交'), '提交报告', '报告通过（逾期提交）').seen).toBe('逾期完成');
  expect(after(walkChart(charts.content!, '有全部权限'), '发布', '置顶').seen).toBe('已发布 · 已置顶');
  expect(after(walkChart(charts.receipt!, '捐赠已通过'), '登记票据')).toMatchObject({
    accepted: [{ label: '作废票据' }],
    refused: [
      { reason: expect.stringMatching(/^状态是“.+”，不能登记票据$/) },
      { reason: '状态允许放弃票据，但条件不满足：现在的情形是“捐赠已通过”' },
      { label: '改回未开' },
    ],
  });
});

describe('a flow from the designer', () => {
  const subjects = [{ kind: 'Role', id: 1, name: '角色：财务' }];
  const flow = (condition: object) =>
    JSON.stringify({
      desc: '两级',
      hostType: 'MatterAudit',
      nodes: [
        { desc: '财务', subjects },
        { desc: '理事会', auditMode: 'AuditAll', subjects, condition },
      ],
    });

  test('gets a path for each side of a condition', () => {
    const paths = approvalPaths(scenarioOfExport(flow({ field: 'money', op: 'gte', value: 5000 }), [matter]), true);
    expect(paths.map((path) => path.map(({ action, expected }) => `${action} → ${expected}`))).toEqual([
      ['P 提交审批（金额 ¥4,999.99） → 审批中；待审批：R1', 'R1 同意 → 已通过；没有待办；已同意：R1'],
      [
        'P 提交审批（金额 ¥5,000.00） → 审批中；待审批：R1',
        'R1 同意 → 审批中；待审批：R2a、R2b；已同意：R1',
        'R2a 同意 → 审批中；待审批：R2b；已同意：R1、R2a',
        'R2b 同意 → 已通过；没有待办；已同意：R1、R2a、R2b',
      ],
    ]);
  });

  test('can be walked, with the refusals that the server would give', () => {
    const start = walkScenario(scenarioOfExport(flow({ field: 'money', op: 'gte', value: 5000 }), [matter]));
    const place = after(start, 'P 提交审批（金额 ¥5,000.00）', 'R1 同意');
    expect(place).toMatchObject({ box: '1', seen: '审批中；待审批：R2a、R2b；已同意：R1' });
    expect(place.refused).toContainEqual({ label: 'P 撤回', reason: expect.stringContaining('已经有人同意') });
  });

  test('is refused with the reason when it is not one', () => {
    expect(() => scenarioOfExport('{}', [matter])).toThrow('not a flow');
    expect(() => scenarioOfExport(flow({ field: 'mony', op: 'gte', value: 1 }), [matter])).toThrow('“mony”');
  });
});
