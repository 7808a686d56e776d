import { and, eq, isNull } from 'drizzle-orm';
import { attachmentCalls, isViewableImage } from '@/domain/files/attachments';
import type { Context, RecordType, Row } from '../context';
import { route, stagedRoute, type Route } from '../http/route';
import { findRow } from '../records/read';
import { idFromText, typeNamed } from '../records/scope';
import { updateRecord } from '../records/write';
import { invalidField, notFound, Refusal } from '../refusal';
import { attachmentsOf, toAttachmentInfo, type Attachment } from './attachments';
import { attachments } from './tables';
import { receiveUploads, type Upload } from './uploads';

/** Access to a file is access to the record that it is attached to. */
async function findHost(
  context: Context,
  hostType: string,
  hostId: string,
  lock = false,
): Promise<{ type: RecordType; row: Row }> {
  const type = typeNamed(context.runtime, hostType);
  return { type, row: await findRow(context, type, idFromText(type.record, hostId), lock) };
}

async function keepAsTemporary({ tx, caller, now }: Context, uploads: Upload[]): Promise<void> {
  await tx
    .insert(attachments)
    .values(uploads.map((upload) => ({ ...upload, uploaderId: caller.userId, uploadedAt: now })));
}

async function findAttachment(context: Context, id: string): Promise<Attachment> {
  const [file] = await context.tx
    .select()
    .from(attachments)
    .where(and(eq(attachments.id, id), isNull(attachments.removedAt)));
  if (!file || (!file.hostId && file.uploaderId !== context.caller.userId)) throw notFound('附件');
  if (file.hostType && file.hostId) await findHost(context, file.hostType, file.hostId);
  return file;
}

export const attachmentRoutes: Route[] = [
  route(attachmentCalls.getAttachments, 'signedIn', async (context, { hostType, hostId }) => {
    const { type, row } = await findHost(context, hostType, hostId);
    return { items: (await attachmentsOf(context, type.record, [row.id])).map(toAttachmentInfo) };
  }),

  stagedRoute(attachmentCalls.uploadToTemp, 'signedIn', ({ runtime, tenantId, http, transact }) =>
    receiveUploads(http.request, runtime.files, tenantId, async (uploads) => {
      await transact((context) => keepAsTemporary(context, uploads));
      return { items: uploads.map(toAttachmentInfo) };
    }),
  ),

  stagedRoute(attachmentCalls.uploadAttachment, 'signedIn', ({ runtime, tenantId, http, transact, input }) =>
    receiveUploads(http.request, runtime.files, tenantId, async (uploads, fields) => {
      const [hostType, hostId] = [input.hostType ?? fields.get('hosttype'), input.hostId ?? fields.get('hostid')];
      if (!hostType || !hostId) throw invalidField('hostId', '请用 hostType 和 hostId 说明附件属于哪条记录');
      await transact(async (context) => {
        const { type, row } = await findHost(context, hostType, hostId, true);
        if (!type.record.approval) throw invalidField('hostType', `${type.record.label}不能添加附件`);
        await keepAsTemporary(context, uploads);
        const files = [...(await attachmentsOf(context, type.record, [row.id])), ...uploads];
        await updateRecord(context, type, row.id, null, { attachmentIds: files.map(({ id }) => id) });
      });
      return { items: uploads.map(toAttachmentInfo) };
    }),
  ),

  stagedRoute(
    attachmentCalls.download,
    'signedIn',
    async ({ runtime, input, transact }) => {
      const file = await transact((context) => findAttachment(context, input.id));
      const body = await runtime.files.read(file);
      if (!body) throw new Refusal(404, `附件“${file.fileName}”的文件已不在存储中，请联系管理员`);
      const inline = input.inline && (isViewableImage(file.contentType) || file.contentType === 'application/pdf');
      return { ...file, body, inline };
    },
    { acceptsCookie: true },
  ),
];
