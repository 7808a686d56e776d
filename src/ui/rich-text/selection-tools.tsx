import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import {
  $deleteTableColumnAtSelection,
  $deleteTableRowAtSelection,
  $findTableNode,
  $insertTableColumnAtSelection,
  $insertTableRowAtSelection,
  $isTableCellNode,
  $mergeCells,
  $unmergeCell,
} from '@lexical/table';
import { $getSelection } from 'lexical';
import { useState, type ReactNode } from 'react';
import type { EditorConfig } from '@/domain/rich-text/calls';
import type { Picture } from '@/domain/rich-text/document';
import { DescriptionDialog } from './dialogs';
import { Tool } from './tools';
import { $selectedImage, type Format } from './use-format';

const $selectedNodes = () => $getSelection()?.getNodes() ?? [];

function $removeTable(): void {
  const table = $selectedNodes().map($findTableNode).find(Boolean);
  table?.selectPrevious();
  table?.remove();
}

export function TableTools({
  table,
  limits,
}: {
  table: NonNullable<Format['table']>;
  limits: EditorConfig['table'];
}): ReactNode {
  const [editor] = useLexicalComposerContext();
  const [isTallest, isWidest] = [table.rows >= limits.maxRows, table.columns >= limits.maxColumns];
  const tools: [label: string, change: () => unknown, disabled?: boolean][] = [
    ['上方加行', () => $insertTableRowAtSelection(false), isTallest],
    ['下方加行', () => $insertTableRowAtSelection(true), isTallest],
    ['左侧加列', () => $insertTableColumnAtSelection(false), isWidest],
    ['右侧加列', () => $insertTableColumnAtSelection(true), isWidest],
    table.hasManyCells
      ? ['合并单元格', () => $mergeCells($selectedNodes().filter($isTableCellNode))?.selectEnd()]
      : ['拆分单元格', $unmergeCell],
    ['删除行', $deleteTableRowAtSelection],
    ['删除列', $deleteTableColumnAtSelection],
    ['删除表格', $removeTable],
  ];
  return tools.map(([label, change, disabled]) => (
    <Tool key={label} label={label} disabled={disabled} onClick={() => editor.update(() => void change())} />
  ));
}

const WIDTHS = { 原始大小: undefined, 四分之一宽: 25, 半宽: 50, 通栏: 100 };

export function PictureTools({ picture }: { picture: Picture }): ReactNode {
  const [editor] = useLexicalComposerContext();
  const [describing, setDescribing] = useState<ReturnType<typeof $selectedImage>>();
  return (
    <>
      {Object.entries(WIDTHS).map(([label, width]) => (
        <Tool
          key={label}
          label={label}
          isOn={picture.width === width}
          onClick={() => editor.update(() => void $selectedImage()?.change({ width }))}
        />
      ))}
      <Tool label="图片说明" onClick={() => setDescribing(editor.read($selectedImage))} />
      <Tool label="删除图片" onClick={() => editor.update(() => $selectedImage()?.remove())} />
      {describing && (
        <DescriptionDialog
          alt={picture.alt}
          onDone={(alt) => editor.update(() => void describing.change({ alt }))}
          onClose={() => setDescribing(undefined)}
        />
      )}
    </>
  );
}
