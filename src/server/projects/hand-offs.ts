import { project, workspacePath } from '@/domain/projects/project';
import type { Context } from '@/server/platform/context';
import type { Audience } from '@/server/platform/notices/audience';
import { handOff } from '@/server/platform/notices/hand-off';
import type { ProjectRow } from './projects';

/** Those who run a project: its officer, and the members of its partner. */
export const runnersOf = (row: ProjectRow, except: Audience['except'] = []): Audience => ({
  userIds: [row.managerUserId],
  partnerId: row.organizationUnitId,
  except,
});

export const aboutProject = (row: ProjectRow): { record: typeof project; row: ProjectRow; link: string } => ({
  record: project,
  row,
  link: workspacePath(row),
});

export const tellOfProject = (context: Context, row: ProjectRow, cause: string, to = runnersOf(row)): Promise<void> =>
  handOff(context, 'Concerned', { ...aboutProject(row), to, values: { cause } });

/** After a proposal or a change, whose applicant has heard. A new officer is told that above all. */
export async function tellOfVersion(
  context: Context,
  row: ProjectRow,
  applicantId: number,
  news: { cause: string; hasNewOfficer: boolean },
): Promise<void> {
  const { cause, hasNewOfficer } = news;
  const officer = hasNewOfficer ? [row.managerUserId] : [];
  await tellOfProject(context, row, `${cause}，由您担任负责人`, { userIds: officer, except: [applicantId] });
  await tellOfProject(context, row, cause, runnersOf(row, [applicantId, ...officer]));
}
