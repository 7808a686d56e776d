import { $insertGeneratedNodes, type ImportMimeTypeFunction } from '@lexical/clipboard';
import { $getEditor } from 'lexical';
import { hasOversizedTable, picturesIn, TABLE_TOO_LARGE, type Block } from '@/domain/rich-text/document';
import { readHtml } from '@/domain/rich-text/read-html';
import { $nodesOf } from './nodes';

/** Word's HTML names its pictures by paths that a page cannot open. Its RTF has their bytes, in the same order. */
function takePicturesFromRtf(blocks: Block[], rtf: string): void {
  const onDisk = picturesIn(blocks).filter(({ src }) => src.startsWith('file:'));
  const inRtf = [...rtf.matchAll(/\\(png|jpeg)blip[^]*?[\s}](?=89504e47|ffd8ff)([\da-f\s]+)\}/g)];
  if (inRtf.length !== onDisk.length) return;
  for (const [index, picture] of onDisk.entries()) {
    const [, type, hex = ''] = inRtf[index] ?? [];
    const bytes = hex.replace(/\s/g, '').replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
    picture.src = `data:image/${type};base64,${btoa(bytes)}`;
  }
}

/** Pasted and dropped HTML passes the same whitelist as the server's. */
export function htmlImporter(complain: (message: string) => void): ImportMimeTypeFunction {
  return (html, selection, _next, clipboard) => {
    const { value: blocks, error } = readHtml(html);
    if (!blocks) complain(`粘贴的内容${error}`);
    else if (hasOversizedTable(blocks)) complain(`没有粘贴：${TABLE_TOO_LARGE}。更大的表格请作为附件插入`);
    else if (blocks.length === 0) return false;
    else {
      takePicturesFromRtf(blocks, clipboard.getData('text/rtf'));
      const nodes = $nodesOf(blocks);
      // A table on its own may be meant for the cells of the one that the caret is in.
      $insertGeneratedNodes($getEditor(), blocks.length === 1 ? nodes.slice(0, 1) : nodes, selection);
    }
    return true;
  };
}
