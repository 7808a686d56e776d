import { eq, sql } from 'drizzle-orm';
import { intention, projectInvite } from '@/domain/projects/intention';
import { budgetItem, duty, project } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import type { Context } from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { eraseMentions, eraseMentionsAround, idsWhere } from '@/server/platform/privacy/mentions';
import type { Redaction } from '@/server/platform/privacy/redaction';
import { columnOf, storedType } from '@/server/platform/schema/record-table';
import { intentions, proposalTables } from '@/server/projects/tables';

/** A project may be one person's appeal, so its own name, its parts and the papers that led to it can name them. */
export async function eraseFromProjects(context: Context, projectIds: string[], redaction: Redaction): Promise<void> {
  const { tx } = context;
  const erase = async (record: { name: string }, column: string, ids: string[]): Promise<void> => {
    const type = storedType(record.name);
    const found = await idsWhere(context, type, isAnyOf(columnOf(type.table, column), ids));
    await eraseMentions(context, type, found, redaction);
  };
  await erase(project, 'id', projectIds);
  for (const part of [budgetItem, duty]) await erase(part, 'projectId', projectIds);
  await eraseMentionsAround(context, project, projectIds, redaction);

  // The founding proposal lends the project its id, and does not refer to it as later versions do.
  for (const kind of ['External', 'Internal'] as const) {
    const table = proposalTables[kind];
    const origins = await tx
      .select({
        intentionId: table.intentionId,
        inviteId: sql<string | null>`coalesce(${intentions.projectInviteId}, ${table.projectInviteId})`,
      })
      .from(table)
      .leftJoin(intentions, eq(intentions.id, table.intentionId))
      .where(isAnyOf(table.id, projectIds));
    const intentionIds = origins.flatMap(({ intentionId }) => intentionId ?? []);
    await erase(proposals[kind].record, 'id', projectIds);
    await erase(intention, 'id', intentionIds);
    await eraseMentionsAround(context, intention, intentionIds, redaction);
    await erase(
      projectInvite,
      'id',
      origins.flatMap(({ inviteId }) => inviteId ?? []),
    );
  }
}
