import { $createLinkNode } from '@lexical/link';
import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import { DRAG_DROP_PASTE } from '@lexical/rich-text';
import { $wrapNodeInElement } from '@lexical/utils';
import { useMutation } from '@tanstack/react-query';
import {
  $createParagraphNode,
  $createTextNode,
  $insertNodes,
  $isRootOrShadowRoot,
  $nodesOfType,
  COMMAND_PRIORITY_LOW,
  HISTORY_MERGE_TAG,
  SKIP_DOM_SELECTION_TAG,
  type LexicalNode,
} from 'lexical';
import { useEffect, useEffectEvent, useState } from 'react';
import { request, upload } from '@/api/client';
import { attachmentCalls, fileIdAt, fileUrl, type AttachmentInfo } from '@/domain/files/attachments';
import { editorCalls, type EditorConfig } from '@/domain/rich-text/calls';
import { extensionOf, refuseUnfit, UPLOADING } from '../controls/attachments';
import { $createImage, ImageNode } from './image-node';

const isOnTheWeb = (src: string): boolean => /^https?:\/\//i.test(src);

function $insertInline(nodes: LexicalNode[]): void {
  for (const node of nodes) {
    $insertNodes([node]);
    if ($isRootOrShadowRoot(node.getParentOrThrow())) $wrapNodeInElement(node, $createParagraphNode).selectEnd();
  }
}

function fileOfDataUrl(src: string): File | undefined {
  const [, type, data] = /^data:image\/(png|jpeg|gif|webp);base64,(.*)$/s.exec(src) ?? [];
  return data ? new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], `图片.${type}`) : undefined;
}

export interface Uploads {
  insertFiles: (files: File[], as: 'images' | 'links' | 'either') => void;
  isBusy: boolean;
}

/** Turns every picture that enters the editor, by whatever way, into a file of ours. The form waits meanwhile. */
export function useUploads(config: EditorConfig, complain: (message: string) => void): Uploads {
  const [editor] = useLexicalComposerContext();
  // By source, so that undo and redo do not send a picture again.
  const [chosen] = useState(() => new Map<string, File>());
  const [arriving] = useState(() => new Map<string, Promise<AttachmentInfo | undefined>>());
  const [awaited] = useState(() => new Set<string>());
  const [pending, setPending] = useState(0);
  const { mutate: run } = useMutation({
    mutationKey: UPLOADING,
    mutationFn: (work: () => Promise<void>) => work(),
    onMutate: () => setPending((count) => count + 1),
    onSettled: () => setPending((count) => count - 1),
    onError: ({ message }) => complain(message),
  });

  async function fetchPicture(src: string): Promise<AttachmentInfo | undefined> {
    const ownId = fileIdAt(src.replace(location.origin, ''));
    if (ownId) return { id: ownId, fileName: '', size: 0, contentType: '' };
    if (isOnTheWeb(src))
      return request(editorCalls.captureImage, { url: src }, { quiet: true, timeout: config.captureTimeoutMs + 5000 });
    const file = chosen.get(src) ?? fileOfDataUrl(src);
    if (!file) throw new Error('有图片没能随文字一起粘贴，请把它单独复制过来，或用“插入图片”上传');
    return (await upload(attachmentCalls.uploadToTemp, {}, [file], { quiet: true })).items[0];
  }

  async function settle(src: string): Promise<void> {
    const failed = ({ message }: Error): undefined => {
      complain(message);
    };
    if (!arriving.has(src)) arriving.set(src, fetchPicture(src).catch(failed));
    const file = await arriving.get(src);
    awaited.delete(src);
    if (!file) arriving.delete(src);
    function $replace(): void {
      for (const node of $nodesOfType(ImageNode).filter((image) => image.getPicture().src === src)) {
        if (file) node.change({ src: fileUrl(file.id) });
        else if (isOnTheWeb(src)) node.replace($createLinkNode(src).append($createTextNode('[图片]')));
        else node.remove();
      }
    }
    // The caret is left alone while someone composes, or has gone on to another field.
    const isBusy = editor.isComposing() || document.activeElement !== editor.getRootElement();
    editor.update($replace, { discrete: true, tag: [HISTORY_MERGE_TAG, ...(isBusy ? [SKIP_DOM_SELECTION_TAG] : [])] });
  }

  async function insertLinks(files: File[]): Promise<void> {
    const { items } = await upload(attachmentCalls.uploadToTemp, {}, files, { quiet: true });
    const $linkTo = ({ id, fileName }: AttachmentInfo): LexicalNode[] => [
      $createLinkNode(fileUrl(id)).append($createTextNode(fileName)),
      $createTextNode(' '),
    ];
    editor.update(() => $insertInline(items.flatMap($linkTo)));
  }

  const insertFiles: Uploads['insertFiles'] = (files, as) =>
    run(async () => {
      const extensions = as === 'images' ? config.imageExtensions : config.fileExtensions;
      refuseUnfit(files, { ...config, extensions });
      const images = files.filter(({ name }) => as !== 'links' && config.imageExtensions.includes(extensionOf(name)));
      const sources = images.map((file) => {
        const src = `chosen:${chosen.size}`;
        chosen.set(src, file);
        return src;
      });
      editor.update(() => $insertInline(sources.map((src) => $createImage({ src, alt: '' }))), { discrete: true });
      const others = files.filter((file) => !images.includes(file));
      if (others.length > 0) await insertLinks(others);
    });

  const onFiles = useEffectEvent((files: File[]) => {
    insertFiles(files, 'either');
    return true;
  });
  const onPictures = useEffectEvent(() => {
    const sources = editor.read(() => $nodesOfType(ImageNode).map((node) => node.getPicture().src));
    for (const src of sources) {
      if (fileIdAt(src) || awaited.has(src)) continue;
      awaited.add(src);
      run(() => settle(src));
    }
  });
  useEffect(() => editor.registerCommand(DRAG_DROP_PASTE, (files) => onFiles(files), COMMAND_PRIORITY_LOW), [editor]);
  useEffect(() => editor.registerMutationListener(ImageNode, () => onPictures()), [editor]);

  return { insertFiles, isBusy: pending > 0 };
}
