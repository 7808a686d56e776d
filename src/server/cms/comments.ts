import { eq } from 'drizzle-orm';
import { comment, replyToComment } from '@/domain/cms/comment';
import { permissionTo } from '@/domain/identity/permissions';
import {
  recordType,
  type Change,
  type Context,
  type RecordType,
  type Row,
  type TenantContext,
} from '@/server/platform/context';
import { isAnyOf } from '@/server/platform/database/columns';
import { findHost } from '@/server/platform/files/access';
import { needs, route, type Route } from '@/server/platform/http/route';
import { derivedRows } from '@/server/platform/records/derived-rows';
import { findRow } from '@/server/platform/records/read';
import { may } from '@/server/platform/records/scope';
import { forbidden, invalidField } from '@/server/platform/refusal';
import { records } from '@/server/platform/writing/records';
import { albums, comments, contents } from './tables';

type Comment = Row<typeof comment>;

async function check(context: Context, { before, values, changed }: Change<typeof comment>): Promise<void> {
  if (before) {
    if (before.creatorUserId !== context.caller.userId) throw forbidden('只能修改自己的评论');
    if ([...changed].some((name) => name !== 'content')) throw invalidField('hostId', '评论只能修改内容，不能移到别处');
    return;
  }
  // Locked, so that the host cannot be deleted meanwhile.
  await findHost(context, values.hostType, values.hostId, true);
  if (values.parentId && (await findRow(context, commentType, values.parentId)).hostId !== values.hostId)
    throw invalidField('parentId', '回复的评论不在同一篇文章或同一个相册下');
}

/** Its replies go with it, which for other people's takes the right to moderate. */
async function beforeDelete(context: Context, { id, creatorUserId }: Comment): Promise<void> {
  if (creatorUserId !== context.caller.userId && !may(context.caller, 'Moderate', comment))
    throw forbidden('只能删除自己的、还没有别人回复的评论');
  for (const reply of await context.tx.select().from(comments).where(eq(comments.parentId, id)))
    await records(context, commentType).delete(reply.id);
}

async function hostTitles({ tx }: TenantContext, rows: Comment[]): Promise<{ hostTitle: string | null }[]> {
  const ids = rows.map(({ hostId }) => hostId);
  const hosts = [
    ...(await tx.select({ id: contents.id, title: contents.title }).from(contents).where(isAnyOf(contents.id, ids))),
    ...(await tx.select({ id: albums.id, title: albums.name }).from(albums).where(isAnyOf(albums.id, ids))),
  ];
  return rows.map(({ hostId }) => ({ hostTitle: hosts.find(({ id }) => id === hostId)?.title ?? null }));
}

export const commentType: RecordType<typeof comment> = recordType(comment, comments, {
  check,
  beforeDelete,
  expand: hostTitles,
});

export async function removeComments(context: Context, hostId: string): Promise<void> {
  await derivedRows(context, comments).remove(eq(comments.hostId, hostId));
}

export const commentRoutes: Route[] = [
  route(replyToComment, needs(permissionTo('Create', comment)), async (context, { parentId, content }) => {
    const { hostType, hostId } = await findRow(context, commentType, parentId);
    return records(context, commentType).create({ hostType, hostId, parentId, content });
  }),
];
