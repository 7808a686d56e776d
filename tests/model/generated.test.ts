import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { matter } from '@/domain/office/matter';
import { approvalPaths } from './approval/model';
import { scenarioOfExport } from './approval/scenario';
import { generated, machines, pathsOf } from './machines';
import { nameOf, transitionsIn } from './statechart';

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
  expect(Object.keys(machines)).toHaveLength(defined.length);
});

test.each(Object.entries(machines).filter(([, { paths }]) => !paths))(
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
      [
        'P does 提交审批, with 金额 ¥4,999.99 → 审批中; open tasks: R1',
        'R1 does 同意 → 已通过; no open task; agreed: R1',
      ],
      [
        'P does 提交审批, with 金额 ¥5,000.00 → 审批中; open tasks: R1',
        'R1 does 同意 → 审批中; open tasks: R2a, R2b; agreed: R1',
        'R2a does 同意 → 审批中; open tasks: R2b; agreed: R1, R2a',
        'R2b does 同意 → 已通过; no open task; agreed: R1, R2a, R2b',
      ],
    ]);
  });

  test('is refused with the reason when it is not one', () => {
    expect(() => scenarioOfExport('{}', [matter])).toThrow('not a flow');
    expect(() => scenarioOfExport(flow({ field: 'mony', op: 'gte', value: 1 }), [matter])).toThrow('“mony”');
  });
});
