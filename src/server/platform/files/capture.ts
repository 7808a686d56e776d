import { createReadStream } from 'node:fs';
import { imageCapture, WECHAT_IMAGE_HOSTS } from '@/domain/services/storage';
import type { TenantContext } from '../context';
import { headOf, isPicture, kindOf } from '../file-types';
import type { Transact } from '../http/route';
import { conflict, Refusal } from '../refusal';
import { fenceOf } from '../services/network';
import { settingsOf } from '../services/settings';
import { download, DownloadInterrupted, type WebSource } from './download';
import { scratchFolderOf, spooled } from './scratch';
import { saveTemporary, type Upload } from './uploads';

export const CAPTURE_TIMEOUT_MS = 60_000;

const sourceOf = async (context: TenantContext): Promise<WebSource> => ({
  task: '图片转存',
  fence: fenceOf(context),
  hosts: ((await settingsOf(context, imageCapture))?.hosts ?? WECHAT_IMAGE_HOSTS).toLowerCase().split(/\s+/),
  notListed: (host) =>
    conflict(`没有转存来自 ${host} 的图片：它不在允许的网站中。请下载后再上传，或请管理员把它加入“网络图片转存”`),
  maxBytes: 20 * 1024 * 1024,
  tooLarge: new Refusal(413, '文件过大：网络图片不能超过 20 MB'),
  timeoutMs: CAPTURE_TIMEOUT_MS,
});

/** Fetches a picture from a host on the tenant's list, and keeps it as the caller's temporary upload. */
export async function capturePicture(transact: Transact, address: string): Promise<Upload> {
  const { source, folder } = await transact(async (context) => ({
    source: await sourceOf(context),
    folder: scratchFolderOf(context.runtime),
  }));
  return spooled(folder, download(source, address), async (path) => {
    const extension = await kindOf(await headOf(path));
    if (!isPicture(extension)) throw conflict('图片转存失败：它不是 JPG、PNG、GIF 或 WebP 图片');
    const content = createReadStream(path);
    return saveTemporary(transact, `图片.${extension}`, content)
      .catch((error: unknown) =>
        Promise.reject(error instanceof Refusal ? new DownloadInterrupted(error.details) : error),
      )
      .finally(() => content.destroy());
  });
}
