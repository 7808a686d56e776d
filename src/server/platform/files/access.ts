import { and, eq } from 'drizzle-orm';
import { allowedExtension } from '@/domain/files/attachments';
import { chinaDate } from '@/domain/values/dates';
import type { Context, RecordType, Row } from '../context';
import { logAccess } from '../records/access-log';
import type { Attachment } from '../records/attachments';
import { closedOpinions } from '../records/closed-opinions';
import { isShownTo, MESSAGE_HOST, messageWithId } from '../records/messages';
import { findRow } from '../records/read';
import { guardOf, idFromText, typeNamed } from '../records/scope';
import { forbidden, notFound } from '../refusal';
import { logs } from '../schema/approval';
import { attachments } from '../schema/files';

/** Access to a file is access to the record that it is attached to. */
export async function findHost(
  context: Context,
  hostType: string,
  hostId: string,
  lock = false,
): Promise<{ type: RecordType; row: Row }> {
  const type = typeNamed(context.runtime, hostType);
  return { type, row: await findRow(context, type, idFromText(type.record, hostId), lock) };
}

/** A file that the caller may read. */
export async function findAttachment(context: Context, id: string): Promise<Attachment> {
  const [file] = await context.tx.select().from(attachments).where(eq(attachments.id, id));
  if (!file || file.removedAt || (!file.hostId && file.uploaderId !== context.caller.userId)) throw notFound('附件');
  if (!file.hostType || !file.hostId) return file;
  const host =
    file.hostType === MESSAGE_HOST
      ? await messageWithId(context, file.hostId, isShownTo(context.caller))
      : { hostType: file.hostType, hostId: file.hostId };
  if (!host) throw notFound('附件');
  const field = typeNamed(context.runtime, host.hostType).record.fields[file.field ?? ''];
  if (field?.kind === 'image' && field.shared) return file;
  const { type, row } = await findHost(context, host.hostType, host.hostId);
  const isItsOpinion = and(
    eq(logs.hostType, file.hostType),
    eq(logs.hostId, file.hostId),
    eq(logs.opinionHash, file.opinionHash ?? ''),
  );
  if (file.opinionHash && (await closedOpinions(context, row, isItsOpinion)).size > 0) throw notFound('附件');
  const { guard } = guardOf(context.caller, type.record, file);
  if (guard === 'Closed') throw forbidden(`您没有打开${type.record.label}附件的权限`);
  // Not by its name, which is often the person's.
  if (guard)
    await logAccess(
      context,
      'OpenFile',
      type.record,
      row,
      `${chinaDate(file.uploadedAt)} 上传的 ${allowedExtension(file.fileName)} 文件`,
    );
  return file;
}
