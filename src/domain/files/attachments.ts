import { z } from 'zod';
import { appCall, download, fileCall } from '@/domain/wire/call';
import { listOf, uuid } from '@/domain/wire/params';

export const MAX_FILES_PER_UPLOAD = 100;
export const MAX_FILE_BYTES = 50 * 1024 * 1024;

const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** What may be attached, by extension. Nothing that a browser would run (HTML, SVG) is here. */
export const ATTACHMENT_TYPES = {
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  png: 'image/png',
  gif: 'image/gif',
  webp: 'image/webp',
  heic: 'image/heic',
  pdf: 'application/pdf',
  ofd: 'application/ofd',
  doc: 'application/msword',
  xls: 'application/vnd.ms-excel',
  ppt: 'application/vnd.ms-powerpoint',
  wps: 'application/vnd.ms-works',
  docx: `${OFFICE}.wordprocessingml.document`,
  xlsx: `${OFFICE}.spreadsheetml.sheet`,
  pptx: `${OFFICE}.presentationml.presentation`,
  txt: 'text/plain',
  csv: 'text/csv',
  zip: 'application/zip',
  rar: 'application/vnd.rar',
  '7z': 'application/x-7z-compressed',
  mp4: 'video/mp4',
} as const;
export type Extension = keyof typeof ATTACHMENT_TYPES;

export function allowedExtension(fileName: string): Extension | undefined {
  const extension = /\.([^.]+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '';
  return Object.hasOwn(ATTACHMENT_TYPES, extension) ? (extension as Extension) : undefined;
}

export const fileTooLarge = (fileName: string): string => `文件过大：“${fileName}”超过了 50 MB`;
export const typeNotAllowed = (fileName: string): string =>
  `文件类型不允许：“${fileName}”。可以上传图片、PDF、Office 文档、文本、视频和压缩包`;
export const TOO_MANY_FILES = `一次最多上传 ${MAX_FILES_PER_UPLOAD} 个文件`;

export const isViewableImage = (contentType: string): boolean => /^image\/(jpeg|png|gif|webp)$/.test(contentType);

export const IMAGE_EXTENSIONS = ['jpg', 'jpeg', 'png', 'gif', 'webp'];
export const HEIC_ADVICE = '请先转成 JPG。在 iPhone 的“设置 › 相机 › 格式”里选“兼容性最佳”，以后拍的就是 JPG';
export const heicIsNoPicture = (fileName: string): string =>
  `文件类型不允许：“${fileName}”是 HEIC 照片，${HEIC_ADVICE}`;
export const notAnImage = (fileName: string): string =>
  allowedExtension(fileName) === 'heic'
    ? heicIsNoPicture(fileName)
    : `文件类型不允许：“${fileName}”不是 JPG、PNG、GIF 或 WebP 图片`;

export const pictureSize = z.enum(['small', 'large']);
export type PictureSize = z.output<typeof pictureSize>;

export const attachmentInfo = z.object({
  id: z.string(),
  fileName: z.string(),
  size: z.int(),
  contentType: z.string(),
  /** On a file that holds personal data: whether the caller may open it, which is logged. */
  guard: z.enum(['Logged', 'Closed']).optional(),
});
export type AttachmentInfo = z.output<typeof attachmentInfo>;

const call = appCall('Attachment');
const upload = fileCall('Attachment');
const host = z.object({ hostType: z.string(), hostId: z.string() });

export const attachmentCalls = {
  getAttachments: call('GET', 'GetAttachments', host, listOf(attachmentInfo)),
  uploadAttachment: upload('POST', 'UploadAttachment', host.partial(), listOf(attachmentInfo)),
  uploadToTemp: upload('POST', 'UploadToTemp', z.object({}), listOf(attachmentInfo)),
  download: call(
    'GET',
    'Download',
    z.object({ id: uuid, inline: z.boolean().optional(), size: pictureSize.optional() }),
    download,
  ),
};

const FILE_URL = `${attachmentCalls.download.path}?id=`;

/** Where a signed-in browser gets a file. Without a size, this is how rich text names it. */
export const fileUrl = (id: string, size?: PictureSize): string => FILE_URL + id + (size ? `&size=${size}` : '');

export function fileIdAt(address: string): string | undefined {
  const id = address.slice(FILE_URL.length);
  return address.startsWith(FILE_URL) && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id) ? id : undefined;
}
