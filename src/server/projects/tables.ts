import { sql } from 'drizzle-orm';
import { index, type ExtraConfigColumn, type IndexBuilder } from 'drizzle-orm/pg-core';
import { projectChange } from '@/domain/projects/change';
import { diligenceNotice, dueDiligence, interviewee } from '@/domain/projects/diligence';
import { intention, projectInvite } from '@/domain/projects/intention';
import { monthly } from '@/domain/projects/monthly';
import { budgetItem, duty, project, projectResult } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import {
  closeReport,
  internalSummary,
  monitoring,
  progressReport,
  results,
  summaryReport,
  yearEndSummary,
} from '@/domain/projects/reports';
import { projectSeries } from '@/domain/projects/series';
import { indexKeywords, recordTable } from '@/server/platform/schema/record-table';

const byProject = (t: Record<'tenantId' | 'projectId', ExtraConfigColumn>): IndexBuilder[] => [
  index().on(t.tenantId, t.projectId),
];

export const series = recordTable(projectSeries);
export const projectInvites = recordTable(projectInvite);
export const intentions = recordTable(intention);

export const projects = recordTable(project, (t) => [
  // Finds a year's projects, and counts them by stage, without reading the others.
  index('projects_dates_idx').on(t.tenantId, t.endDate, t.startDate, t.projectType, t.stage),
]);
indexKeywords(project);
export const budgetItems = recordTable(budgetItem, byProject);
export const duties = recordTable(duty, (t) => [
  // A dashboard counts a year's duties, and finds the late ones, from this alone.
  index('duties_project_idx').on(t.tenantId, t.projectId, t.taskState, t.dueDate),
  index('duties_open_idx')
    .on(t.tenantId, t.dueDate)
    .where(sql`task_state = 'None'`),
]);
export const projectResults = recordTable(projectResult);
export const projectChanges = recordTable(projectChange);

export const externalProposals = recordTable(proposals.External.record);
export const externalBudgetLines = recordTable(proposals.External.lines.budget);
export const externalInstalments = recordTable(proposals.External.lines.instalment);
export const externalIndicators = recordTable(proposals.External.lines.indicator);
export const externalReportDates = recordTable(proposals.External.lines.phase);
export const internalProposals = recordTable(proposals.Internal.record);
export const internalBudgetLines = recordTable(proposals.Internal.lines.budget);
export const internalInstalments = recordTable(proposals.Internal.lines.instalment);
export const internalIndicators = recordTable(proposals.Internal.lines.indicator);
export const internalReportDates = recordTable(proposals.Internal.lines.phase);

export const externalPlans = recordTable(monthly.External.plan, byProject);
export const externalPlanTasks = recordTable(monthly.External.planTask);
export const externalRecaps = recordTable(monthly.External.recap, byProject);
export const externalRecapTasks = recordTable(monthly.External.recapTask);
export const internalPlans = recordTable(monthly.Internal.plan, byProject);
export const internalPlanTasks = recordTable(monthly.Internal.planTask);
export const internalRecaps = recordTable(monthly.Internal.recap, byProject);
export const internalRecapTasks = recordTable(monthly.Internal.recapTask);

export const progressReports = recordTable(progressReport, byProject);
export const progressResults = recordTable(results.progress);
export const summaryReports = recordTable(summaryReport, byProject);
export const summaryResults = recordTable(results.summary);
export const internalSummaries = recordTable(internalSummary, byProject);
export const internalResults = recordTable(results.internal);
export const monitorings = recordTable(monitoring, byProject);
export const closeReports = recordTable(closeReport, byProject);
export const yearEndSummaries = recordTable(yearEndSummary);

export const dueDiligences = recordTable(dueDiligence);
export const interviewees = recordTable(interviewee);
export const diligenceNotices = recordTable(diligenceNotice);

export const proposalTables = { External: externalProposals, Internal: internalProposals };
export const planTables = { External: externalPlans, Internal: internalPlans };
export const recapTables = { External: externalRecaps, Internal: internalRecaps };
