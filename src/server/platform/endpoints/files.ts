import { attachmentCalls, isViewableImage } from '@/domain/files/attachments';
import { takesAttachments } from '@/domain/records/declaration';
import { findAttachment, findHost } from '../files/access';
import { bucketRoutes } from '../files/direct-upload';
import { editorRoutes } from '../files/editor-routes';
import { openFile } from '../files/integrity';
import { resized } from '../files/pictures';
import { locate } from '../files/stores';
import { receiveTemporary, receiveUploads } from '../files/uploads';
import { route, stagedRoute, type Route } from '../http/route';
import { listedAttachments, toAttachmentInfo } from '../records/attachments';
import { may } from '../records/scope';
import { forbidden, invalidField } from '../refusal';
import { records } from '../writing/records';

export const attachmentRoutes: Route[] = [
  ...editorRoutes,
  ...bucketRoutes,

  route(attachmentCalls.getAttachments, 'signedIn', async (context, { hostType, hostId }) => {
    const { type, row } = await findHost(context, hostType, hostId);
    return { items: (await listedAttachments(context, type.record, row.id)).map(toAttachmentInfo) };
  }),

  stagedRoute(attachmentCalls.uploadToTemp, 'signedIn', async (request) => ({
    items: (await receiveTemporary(request)).map(toAttachmentInfo),
  })),

  stagedRoute(attachmentCalls.uploadAttachment, 'signedIn', (request) =>
    receiveUploads(request, async (context, uploads, fields) => {
      const { input } = request;
      const [hostType, hostId] = [input.hostType ?? fields.get('hosttype'), input.hostId ?? fields.get('hostid')];
      if (!hostType || !hostId) throw invalidField('hostId', '请用 hostType 和 hostId 说明附件属于哪条记录');
      const { type, row } = await findHost(context, hostType, hostId, true);
      if (!takesAttachments(type.record)) throw invalidField('hostType', `${type.record.label}不能添加附件`);
      // For an approvable record, the machine decides who may add one.
      if (!type.record.approval && !may(context.caller, 'Edit', type.record)) throw forbidden();
      const files = [...(await listedAttachments(context, type.record, row.id)), ...uploads];
      await records(context, type).update(row.id, { attachmentIds: files.map(({ id }) => id) });
      return { items: uploads.map(toAttachmentInfo) };
    }),
  ),

  stagedRoute(
    attachmentCalls.download,
    'signedIn',
    async ({ input, transact, http }) => {
      const stored = await transact(async (context) => locate(context, await findAttachment(context, input.id)));
      const { contentType } = stored.file;
      if (input.size && isViewableImage(contentType)) {
        const picture = await resized(stored, input.size);
        // Another sign-in has another cookie, and so does not get this one's copy.
        http.reply.headers({ 'cache-control': 'private, max-age=3600', vary: 'cookie, authorization' });
        return picture;
      }
      const inline = input.inline && (isViewableImage(contentType) || contentType === 'application/pdf');
      return { ...stored.file, body: await openFile(stored), inline };
    },
    { acceptsCookie: true },
  ),
];
