import { z } from 'zod';
import { appCall, fileCall, noInput } from '@/domain/wire/call';
import { listOf } from '@/domain/wire/params';
import { attachmentInfo } from './attachments';

const uploadToken = z.object({
  accessKeyId: z.string(),
  accessKeySecret: z.string(),
  securityToken: z.string(),
  expiration: z.string(),
  bucket: z.string(),
  region: z.string(),
  endpoint: z.string(),
  bucketUrl: z.string(),
  prefix: z.string().describe('The token can write objects under this prefix, and do nothing else'),
});
export type UploadToken = z.output<typeof uploadToken>;

const sentObject = z.object({
  key: z.string().optional().describe('An object that was sent with a token. Left out, the body is files'),
  fileName: z.string().optional(),
});

export const directUploadCalls = {
  getToken: appCall('Attachment')('GET', 'GetAliyunOssSTSToken', noInput, uploadToken),
  uploadToOss: fileCall('Attachment')('POST', 'UploadToOss', sentObject, listOf(attachmentInfo)),
};
