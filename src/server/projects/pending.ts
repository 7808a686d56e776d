import { and, eq, ne } from 'drizzle-orm';
import type { Context } from '@/server/platform/context';
import { conflict } from '@/server/platform/refusal';
import { columnOf, referencesOf, storedTypes } from '@/server/platform/schema/record-table';
import { refuseOpenMoney } from './money-hooks';
import type { ProjectRow } from './projects';

/** Any approvable record that names the project, in whatever area. */
export async function refuseIfAnythingPending(
  context: Context,
  project: ProjectRow,
  exceptId: string | undefined,
): Promise<void> {
  const pending: string[] = [];
  for (const { record, table } of storedTypes().filter((type) => type.record.approval)) {
    for (const [column] of referencesOf(record).filter(([, to]) => to === 'project')) {
      const where = and(
        eq(columnOf(table, column), project.id),
        eq(columnOf(table, 'auditStatus'), 'Pending'),
        exceptId ? ne(table.id, exceptId) : undefined,
      );
      for (const { code } of await context.tx.select({ code: table.code }).from(table).where(where).limit(5))
        pending.push(`${record.label} ${String(code)}`);
    }
  }
  if (pending.length > 0) throw conflict(`项目还有没办完的记录，不能结项：${pending.join('、')}`);
  await refuseOpenMoney(context, project);
}
