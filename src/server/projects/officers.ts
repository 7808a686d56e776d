import { eq } from 'drizzle-orm';
import { project } from '@/domain/projects/project';
import { proposals } from '@/domain/projects/proposal';
import type { Context } from '@/server/platform/context';
import { tasksOf } from '@/server/platform/discussion/tell';
import type { Topic } from '@/server/platform/discussion/topic';
import { referencesOf } from '@/server/platform/schema/record-table';
import { projects } from './tables';

/** A grant's manager may be the partner's own, so whoever passed its proposal comes next. */
export async function officersOf(context: Context, { type: { record }, row }: Topic): Promise<number[]> {
  const [field = ''] = record === project ? ['id'] : (referencesOf(record).find(([, to]) => to === project.name) ?? []);
  const id = row[field];
  const [found] = typeof id === 'string' ? await context.tx.select().from(projects).where(eq(projects.id, id)) : [];
  if (!found) return [];
  const held = await tasksOf(context, proposals[found.projectType].record, found.id);
  return [found.managerUserId, ...held.flatMap(({ userId, state }) => (state === 'Pass' && userId ? [userId] : []))];
}
