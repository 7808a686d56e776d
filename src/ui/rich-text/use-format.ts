import { $isLinkNode } from '@lexical/link';
import { $isListNode } from '@lexical/list';
import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import { $getSelectionStyleValueForProperty } from '@lexical/selection';
import { $computeTableMapSkipCellCheck, $isTableNode, $isTableSelection } from '@lexical/table';
import {
  $findMatchingParent,
  $getSelection,
  $isElementNode,
  $isNodeSelection,
  $isRangeSelection,
  type TextFormatType,
} from 'lexical';
import { useEffect, useState } from 'react';
import type { Line, Picture } from '@/domain/rich-text/document';
import { ImageNode } from './image-node';
import { $tagOf } from './nodes';

/** What the toolbar shows of the selection. */
export interface Format {
  marks: TextFormatType[];
  tag: Line['tag'];
  size: string;
  align?: string;
  list?: string;
  href?: string;
  table?: { rows: number; columns: number; hasManyCells: boolean };
  picture?: Picture;
}

const MARKS = ['bold', 'italic', 'underline', 'strikethrough', 'subscript', 'superscript'] as const;

export function $selectedImage(): ImageNode | undefined {
  const selection = $getSelection();
  return $isNodeSelection(selection) ? selection.getNodes().find((node) => node instanceof ImageNode) : undefined;
}

function $readFormat(): Format | undefined {
  const selection = $getSelection();
  const isRange = $isRangeSelection(selection);
  const node = isRange || $isTableSelection(selection) ? selection.anchor.getNode() : $selectedImage();
  if (!node) return undefined;
  const line = $findMatchingParent(node, (parent) => $isElementNode(parent) && !parent.isInline());
  const table = $findMatchingParent(node, $isTableNode);
  const [grid] = table ? $computeTableMapSkipCellCheck(table, null, null) : [];
  return {
    marks: MARKS.filter((mark) => isRange && selection.hasFormat(mark)),
    tag: $tagOf(line),
    size: isRange ? $getSelectionStyleValueForProperty(selection, 'font-size') : '',
    align: $isElementNode(line) ? line.getFormatType() : undefined,
    list: $findMatchingParent(node, $isListNode)?.getListType(),
    href: $findMatchingParent(node, $isLinkNode)?.getURL(),
    table: grid && { rows: grid.length, columns: grid[0]?.length ?? 0, hasManyCells: $isTableSelection(selection) },
    picture: $selectedImage()?.getPicture(),
  };
}

export function useFormat(): Format {
  const [editor] = useLexicalComposerContext();
  const [format, setFormat] = useState<Format>({ marks: [], tag: 'p', size: '' });
  useEffect(
    () =>
      editor.registerUpdateListener(({ editorState }) => {
        const next = editorState.read($readFormat, { editor });
        setFormat((old) => (next && JSON.stringify(next) !== JSON.stringify(old) ? next : old));
      }),
    [editor],
  );
  return format;
}
