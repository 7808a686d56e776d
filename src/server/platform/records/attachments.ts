import { and, asc, eq, isNull, sql } from 'drizzle-orm';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Context, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { builtOnceForIds } from '../database/prepared';
import { invalidField } from '../refusal';
import { attachments } from '../schema/files';

export type Attachment = typeof attachments.$inferSelect;

export const toAttachmentInfo = ({ id, fileName, size, contentType }: AttachmentInfo): AttachmentInfo => ({
  id,
  fileName,
  size,
  contentType,
});

const selectAttachments = builtOnceForIds((tx, isListed) =>
  tx
    .select()
    .from(attachments)
    .where(
      and(
        eq(attachments.hostType, sql.placeholder('hostType')),
        isListed(attachments.hostId),
        isNull(attachments.removedAt),
        isNull(attachments.opinionHash),
      ),
    )
    .orderBy(asc(attachments.id)),
);

/** Every file of the records, those inside their fields too. */
export const attachmentsOf = ({ tx }: TenantContext, record: Declaration, ids: RecordId[]): Promise<Attachment[]> =>
  selectAttachments(tx, ids.map(String), { hostType: hostTypeOf(record) });

export async function listedAttachments(
  context: TenantContext,
  record: Declaration,
  id: RecordId,
): Promise<Attachment[]> {
  return (await attachmentsOf(context, record, [id])).filter(({ field }) => field === null);
}

export async function removeAttachments({ tx, now }: Context, record: Declaration, id: RecordId): Promise<void> {
  const isOwn = and(eq(attachments.hostType, hostTypeOf(record)), eq(attachments.hostId, String(id)));
  await tx
    .update(attachments)
    .set({ removedAt: now })
    .where(and(isOwn, isNull(attachments.removedAt)));
}

export interface AttachmentPlan {
  added: string[];
  removed: string[];
  namesBefore: string[];
  namesAfter: string[];
}
export const NO_ATTACHMENTS: AttachmentPlan = { added: [], removed: [], namesBefore: [], namesAfter: [] };

/** What it takes for a record to have exactly these files. New ones must be the caller's own temporary uploads. */
export async function planAttachments(
  context: Context,
  record: Declaration,
  id: RecordId | null,
  wanted: string[],
): Promise<AttachmentPlan> {
  const current = id === null ? [] : await listedAttachments(context, record, id);
  const added = [...new Set(wanted)].filter((fileId) => !current.some((file) => file.id === fileId));
  const uploads = await context.tx
    .select()
    .from(attachments)
    .where(
      and(
        isAnyOf(attachments.id, added),
        isNull(attachments.hostId),
        eq(attachments.uploaderId, context.caller.userId),
      ),
    )
    .for('update');
  if (uploads.length < added.length)
    throw invalidField('attachmentIds', '有附件已经过期或不是您上传的，请移除后重新上传');
  const kept = current.filter((file) => wanted.includes(file.id));
  return {
    added,
    removed: current.filter((file) => !kept.includes(file)).map((file) => file.id),
    namesBefore: current.map(({ fileName }) => fileName),
    namesAfter: [...kept, ...uploads].map(({ fileName }) => fileName),
  };
}

export async function applyAttachments(
  { tx, now }: Context,
  record: Declaration,
  id: RecordId,
  { added, removed }: AttachmentPlan,
): Promise<void> {
  if (added.length > 0)
    await tx
      .update(attachments)
      .set({ hostType: hostTypeOf(record), hostId: String(id) })
      .where(isAnyOf(attachments.id, added));
  if (removed.length > 0) await tx.update(attachments).set({ removedAt: now }).where(isAnyOf(attachments.id, removed));
}
