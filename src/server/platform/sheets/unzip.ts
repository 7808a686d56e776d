import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Entry } from 'yauzl';
import { invalidField } from '../refusal';
import { entriesOf, isWorkbook, openZip } from './zip-entries';

const MOST_BYTES = 150 * 1024 * 1024;
const TOO_LARGE = '文件解压后超过了 150 MB，请按日期分成几个文件';
const DAMAGED = '无法打开这个压缩包，它可能已经损坏。请重新下载，或解压后上传里面的表格';

/** Names are GBK unless the entry says UTF-8. */
const nameOf = ({ fileNameRaw, generalPurposeBitFlag }: Entry): string =>
  new TextDecoder(generalPurposeBitFlag & 0x800 ? 'utf-8' : 'gbk').decode(fileNameRaw);

async function tableIn(bytes: Buffer, isBeside: RegExp): Promise<Buffer | string> {
  const zip = await openZip(bytes, { validateEntrySizes: true });
  const entries = await entriesOf(zip);
  if (isWorkbook(entries)) return bytes;
  const [entry, ...others] = entries.filter(
    (one) =>
      /\.(csv|xlsx?|txt)$/i.test(one.fileName) && !one.fileName.startsWith('__MACOSX') && !isBeside.test(nameOf(one)),
  );
  if (!entry) return '压缩包里没有明细表格';
  if (others.length > 0) return `压缩包里有 ${others.length + 1} 个表格，请解压后逐个上传`;
  if (entry.isEncrypted()) return '压缩包有密码，请解压后上传里面的表格';
  return entry.uncompressedSize > MOST_BYTES ? TOO_LARGE : buffer(await zip.openReadStreamPromise(entry));
}

/** The one table in a zip or a gzip, leaving out files whose names are `isBeside`. Any other file is given back as it is. */
export async function unzipped(bytes: Buffer, isBeside: RegExp): Promise<Buffer> {
  const signature = bytes.toString('hex', 0, 4);
  const opening = signature.startsWith('1f8b')
    ? promisify(gunzip)(bytes, { maxOutputLength: MOST_BYTES })
    : signature === '504b0304' && tableIn(bytes, isBeside);
  if (!opening) return bytes;
  const found = await opening.catch(({ code }: NodeJS.ErrnoException) =>
    code === 'ERR_BUFFER_TOO_LARGE' ? TOO_LARGE : DAMAGED,
  );
  if (typeof found === 'string') throw invalidField('file', found);
  return found;
}
