import { Badge } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { pathsOf, type RecordPaths } from '@/domain/pages/page';
import { dutyStates, type DutyState, type ProjectType } from '@/domain/projects/enums';
import { monthly } from '@/domain/projects/monthly';
import type { Duty } from '@/domain/projects/project';
import { internalSummary, progressReport, summaryReport } from '@/domain/projects/reports';
import type { Declaration } from '@/domain/records/declaration';
import { daysBetween } from '@/domain/values/dates';
import { LinkButton } from '@/ui/page';
import { useToday } from '@/ui/today';
import { useMay } from '@/ui/viewer';

const COLOURS: Record<DutyState, string> = {
  NoTask: 'gray',
  None: 'gray',
  Ongoing: 'blue',
  DelayComplete: 'orange',
  Complete: 'green',
};

/** `isPast`: the project has moved on, so what it missed grows no later. */
export function DutyBadge({ duty: { taskState, dueDate }, isPast }: { duty: Duty; isPast?: boolean }): ReactNode {
  const daysLate = daysBetween(dueDate, useToday());
  return taskState === 'None' && daysLate > 0 && !isPast ? (
    <Badge colorPalette="red">逾期 {daysLate} 天</Badge>
  ) : (
    <Badge colorPalette={COLOURS[taskState]}>{dutyStates[taskState]}</Badge>
  );
}

/** The kind of record that meets a duty, and how its form starts. */
export function reportFor(
  { kind, month, id }: Duty,
  projectType: ProjectType,
): { record: Declaration; at: RecordPaths; preset: string } {
  if (kind === 'MonthlySummary')
    return { record: monthly[projectType].recap, at: pathsOf(monthly[projectType].recap), preset: `&date=${month}` };
  if (kind === 'ProgressReport')
    return { record: progressReport, at: pathsOf(progressReport), preset: `&phaseId=${id}` };
  return projectType === 'External'
    ? { record: summaryReport, at: pathsOf(summaryReport), preset: '' }
    : { record: internalSummary, at: pathsOf(internalSummary), preset: '&isFinal=true' };
}

export function FileButton({
  duty,
  projectType,
  quiet,
}: {
  duty: Duty;
  projectType: ProjectType;
  quiet?: boolean;
}): ReactNode {
  const { record, at, preset } = reportFor(duty, projectType);
  return (
    useMay(record)('Create') && (
      <LinkButton
        quiet={quiet}
        size={quiet ? 'xs' : undefined}
        aria-label={`填写${duty.title}`}
        to={`${at.create}?projectId=${duty.projectId}${preset}`}
      >
        填写
      </LinkButton>
    )
  );
}
