import { approvalPaths } from './approval-paths';
import { chartPaths, type Chart } from './statechart';
import type { Scenario } from './scenario';
import type { Path } from './tour';

/** What paths are made for: a machine, or a designed flow with its stand-ins. */
export type Subject = Chart | (Pick<Chart, 'title' | 'given'> & { scenario: Scenario });

export const pathsOf = (subject: Subject, isShortest = false): Path[] =>
  subject.scenario ? approvalPaths(subject.scenario, isShortest) : chartPaths(subject as Chart, isShortest);

/** Numbered steps with expected results. */
export function markdownOf({ title, given }: Pick<Subject, 'title' | 'given'>, paths: Path[]): string {
  const numbered = (path: Path): string[] =>
    path.map(
      ({ action, expected }, index) =>
        `${index + 1}. ${action}\n${' '.repeat(String(index + 1).length + 2)}- 预期：${expected}`,
    );
  const sections = paths.map((path, index) => `## 路径 ${index + 1}\n\n${numbered(path).join('\n')}`);
  return [`# ${title}：测试步骤`, given, ...sections].join('\n\n');
}
