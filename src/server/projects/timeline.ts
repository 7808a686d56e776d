import { and, eq, or, sql, type SQL } from 'drizzle-orm';
import type { TimelineEntry } from '@/domain/projects/calls';
import type { FileQuery } from '@/domain/projects/stage-calls';
import type { Stage } from '@/domain/projects/enums';
import { proposals } from '@/domain/projects/proposal';
import { titleOf } from '@/domain/records/declaration';
import { chinaDate } from '@/domain/values/dates';
import type { Context, RecordType, Row } from '@/server/platform/context';
import { attachmentsOf, type Attachment } from '@/server/platform/records/attachments';
import { inScope } from '@/server/platform/records/scope';
import { columnOf, referencesOf } from '@/server/platform/schema/record-table';
import type { ProjectRow } from './projects';
import { externalProposals } from './tables';

/** The stage that a type's records belong to. All others belong to the running of the project. */
const STAGE_OF: Record<string, Stage> = {
  intention: 'ProjectApproval',
  externalProposal: 'ProjectApproval',
  internalProposal: 'ProjectApproval',
  dueDiligence: 'ProjectApproval',
  projectAgreement: 'ProjectApproval',
  summaryReport: 'SummaryReport',
  internalSummary: 'SummaryReport',
  closeReport: 'Closed',
};

function belongsTo({ record, table }: RecordType, { id }: ProjectRow): SQL | undefined {
  if (record.name === 'intention')
    return eq(
      table.id,
      sql`(select ${externalProposals.intentionId} from ${externalProposals} where ${externalProposals.id} = ${id})`,
    );
  if ('adjustFlag' in record.fields) return eq(table.id, id);
  return or(
    ...referencesOf(record).flatMap(([column, to]) => (to === 'project' ? [eq(columnOf(table, column), id)] : [])),
  );
}

/** `copyId` is a change application's new version, whose files are filed with it. */
type Entry = TimelineEntry & { type: RecordType; copyId?: unknown };

/** Every approvable record that names the project and that the caller may list, in whatever area. Newest first. */
export async function entriesOf({ tx, caller, runtime }: Context, project: ProjectRow): Promise<Entry[]> {
  const entries: Entry[] = [];
  // Records about people have lists of their own, and their files may leave only one at a time, logged.
  for (const type of runtime.recordTypes.filter(({ record }) => !record.holdsPersonalData)) {
    const { record, table } = type;
    const where = record.approval && caller.permissions.has(record.permission) ? belongsTo(type, project) : undefined;
    for (const row of where
      ? ((await tx
          .select()
          .from(table)
          .where(and(where, inScope(caller, type)))) as Row[])
      : []) {
      const date = typeof row.date === 'string' ? row.date : chinaDate(row.creationTime);
      const title = titleOf(record, row).replace(`${project.displayName} `, '');
      const placed = {
        stage: STAGE_OF[record.name] ?? 'ProgressReport',
        month: date.slice(0, 7),
        time: row.creationTime.toISOString(),
      };
      entries.push({
        type,
        copyId: row.targetExternalProjectId ?? row.targetInternalProjectId,
        service: record.service,
        id: String(row.id),
        label: record.label,
        title,
        code: row.code,
        auditPhase: row.auditPhase ?? 'Draft',
        ...placed,
      });
    }
  }
  return entries.toSorted((a, b) => b.time.localeCompare(a.time) || b.id.localeCompare(a.id));
}

export async function filesOf(
  context: Context,
  project: ProjectRow,
  { stage, year, month }: FileQuery,
): Promise<{ file: Attachment; entry: Entry }[]> {
  const entries = (await entriesOf(context, project)).filter((entry) => {
    const [itsYear, itsMonth] = entry.month.split('-').map(Number);
    return (
      entry.auditPhase !== 'Voided' &&
      (stage ?? entry.stage) === entry.stage &&
      (year ?? itsYear) === itsYear &&
      (month ?? itsMonth) === itsMonth
    );
  });
  const files: Attachment[] = [];
  for (const type of new Set(entries.map((entry) => entry.type)))
    files.push(
      ...(await attachmentsOf(
        context,
        type.record,
        entries.map(({ id }) => id),
      )),
    );
  const { record } = proposals[project.projectType];
  const copyIds = entries.flatMap(({ copyId }) => (typeof copyId === 'string' ? [copyId] : []));
  if (context.caller.permissions.has(record.permission)) files.push(...(await attachmentsOf(context, record, copyIds)));
  return entries.flatMap((entry) =>
    files.filter(({ hostId }) => hostId === entry.id || hostId === entry.copyId).map((file) => ({ file, entry })),
  );
}
