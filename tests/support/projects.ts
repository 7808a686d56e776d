import type { Client } from './client';

export const PROPOSAL = { External: 'ExternalProject', Internal: 'InternalProject' };
export type Kind = keyof typeof PROPOSAL;

export interface Cast {
  author: Client;
  /** Between them they hold a task at every node. */
  reviewers: Client[];
  /** For a member of staff who writes for a partner. */
  organizationUnitId?: number;
  projectSeriesId: string;
}

export async function passAll({ reviewers }: Pick<Cast, 'reviewers'>, service: string, id: string) {
  for (const reviewer of reviewers) {
    // One who has no task may not be able to read the record.
    const { taskId } = await reviewer
      .call(`${service}/GetStatus`, { audit: id })
      .catch((error) => (error.status === 404 ? {} : Promise.reject(error)));
    if (taskId) await reviewer.call(`${service}/Audit`, { id, taskId, action: 'Pass' });
  }
}

export async function approved(
  cast: Pick<Cast, 'author' | 'reviewers'>,
  service: string,
  { overrunReason, ...input }: any,
) {
  const dto = await cast.author.call(`${service}/Create`, input);
  await cast.author.call(`${service}/StartAudit`, { id: dto.id, overrunReason });
  await passAll(cast, service, dto.id);
  return dto;
}

export const proposalOf = ({ projectSeriesId, organizationUnitId }: Cast, more = {}) => ({
  displayName: '课后陪伴',
  projectSeriesId,
  organizationUnitId,
  year: 2026,
  startDate: '2026-04-01',
  endDate: '2026-11-30',
  background: '背景',
  goal: '目标',
  budgetItems: [
    { itemName: '活动', expenseCategory: 'ActivityCost', money: 400_000 },
    { itemName: '人员', expenseCategory: 'PersonnelSalary', money: 200_000 },
  ],
  ...more,
});

/** An approved project's id. An external one owes a progress report on 15 July. */
export async function newProject(cast: Cast, kind: Kind = 'External', more = {}): Promise<string> {
  const phases = kind === 'External' ? [{ stage: 'ProgressReport', dueDate: '2026-07-15' }] : [];
  return (await approved(cast, PROPOSAL[kind], proposalOf(cast, { phases, ...more }))).id;
}

const report = { content: '<p>进展</p>', selfAssessment: '自评', endDate: '2026-11-30' };

/** For each thing that can be filed on a project: its service, and enough to submit it. */
export const FILINGS = {
  plan: (kind: Kind = 'External') => [`${kind}MonthlyPlan`, { date: '2026-05', tasks: [{ content: '开班' }] }],
  recap: (kind: Kind = 'External') => [
    `${kind}MonthlySummarize`,
    { date: '2026-05', tasks: [{ content: '开班', completion: 'AllComplete' }] },
  ],
  progress: () => ['ExternalProjectProgressReport', report],
  monitoring: () => [
    'ExternalProjectProcessMonitoring',
    { title: '走访', monitoringType: 'Visit', members: '王', findings: '内部发现', rectification: '补齐登记' },
  ],
  summary: (kind: Kind = 'External') =>
    kind === 'External'
      ? ['ExternalProjectSummaryReport', report]
      : ['InternalProjectSummaryReports', { ...report, displayName: '总结', year: 2026, isFinal: true }],
  close: () => ['ExternalProjectCloseReport', { completion: 'AllComplete', evaluation: '好' }],
} satisfies Record<string, (kind?: Kind) => [string, object]>;
