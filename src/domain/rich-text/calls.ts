import { z } from 'zod';
import { attachmentInfo } from '@/domain/files/attachments';
import { appCall, noInput } from '@/domain/wire/call';

const editorConfig = z.object({
  undoSteps: z.int(),
  fontSizes: z.array(z.int()),
  table: z.object({ maxColumns: z.int(), maxRows: z.int(), defaultColumns: z.int(), defaultRows: z.int() }),
  maxFiles: z.int(),
  maxFileBytes: z.int(),
  imageExtensions: z.array(z.string()),
  fileExtensions: z.array(z.string()),
  captureTimeoutMs: z.int(),
  messageMs: z.int(),
});
export type EditorConfig = z.output<typeof editorConfig>;

const call = appCall('Editor');

export const editorCalls = {
  getConfig: call('GET', 'GetConfig', noInput, editorConfig),
  /** Fetches a picture from an allowed host, as a temporary upload of the caller's. */
  captureImage: call('POST', 'CaptureImage', z.object({ url: z.string().max(2000) }), attachmentInfo),
};
