import { ATTACHMENT_TYPES, IMAGE_EXTENSIONS, MAX_FILE_BYTES, MAX_FILES_PER_UPLOAD } from '@/domain/files/attachments';
import { editorCalls, type EditorConfig } from '@/domain/rich-text/calls';
import { FONT_SIZES, TABLE_LIMITS } from '@/domain/rich-text/document';
import { imageCapture } from '@/domain/services/storage';
import { stagedRoute, steppedRoute, type Route } from '../http/route';
import { toAttachmentInfo } from '../records/attachments';
import { settingsRoutes } from '../services/settings';
import { CAPTURE_TIMEOUT_MS, capturePicture } from './capture';

const CONFIG: EditorConfig = {
  undoSteps: 20,
  fontSizes: FONT_SIZES,
  table: TABLE_LIMITS,
  maxFiles: MAX_FILES_PER_UPLOAD,
  maxFileBytes: MAX_FILE_BYTES,
  imageExtensions: IMAGE_EXTENSIONS,
  fileExtensions: Object.keys(ATTACHMENT_TYPES),
  captureTimeoutMs: CAPTURE_TIMEOUT_MS,
  messageMs: 4000,
};

export const editorRoutes: Route[] = [
  stagedRoute(editorCalls.getConfig, 'signedIn', async () => CONFIG),
  steppedRoute(editorCalls.captureImage, 'signedIn', async ({ transact, input }) =>
    toAttachmentInfo(await capturePicture(transact, input.url)),
  ),
  ...settingsRoutes(imageCapture),
];
