import { Field, Flex, Separator, Text } from '@chakra-ui/react';
import { INSERT_HORIZONTAL_RULE_COMMAND } from '@lexical/extension';
import { HistoryExtension } from '@lexical/history';
import { $createLinkNode, $toggleLink } from '@lexical/link';
import { INSERT_ORDERED_LIST_COMMAND, INSERT_UNORDERED_LIST_COMMAND, REMOVE_LIST_COMMAND } from '@lexical/list';
import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import { useExtensionSignalValue } from '@lexical/react/useExtensionSignalValue';
import { $forEachSelectedTextNode, $patchStyleText, $setBlocksType } from '@lexical/selection';
import { INSERT_TABLE_COMMAND } from '@lexical/table';
import {
  $createTextNode,
  $getRoot,
  $getSelection,
  $insertNodes,
  $setSelection,
  FORMAT_ELEMENT_COMMAND,
  FORMAT_TEXT_COMMAND,
  INDENT_CONTENT_COMMAND,
  OUTDENT_CONTENT_COMMAND,
  REDO_COMMAND,
  UNDO_COMMAND,
  type BaseSelection,
  type LexicalCommand,
} from 'lexical';
import {
  AlignCenter,
  AlignJustify,
  AlignLeft,
  AlignRight,
  Baseline,
  Bold,
  Highlighter,
  Image,
  IndentDecrease,
  IndentIncrease,
  Italic,
  Link,
  List,
  ListOrdered,
  Minus,
  Paperclip,
  Redo2,
  RemoveFormatting,
  Strikethrough,
  Subscript,
  Superscript,
  Table,
  Underline,
  Undo2,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { EditorConfig } from '@/domain/rich-text/calls';
import type { Line } from '@/domain/rich-text/document';
import { Select } from '../controls/controls';
import { LinkDialog, TableDialog } from './dialogs';
import { $createLine } from './nodes';
import { PictureTools, TableTools } from './selection-tools';
import { ColourTool, FileTool, Tool } from './tools';
import { useFormat } from './use-format';
import type { Uploads } from './use-uploads';

const LINES = { p: '正文', h1: '标题 1', h2: '标题 2', h3: '标题 3', h4: '标题 4', blockquote: '引用' };
const MARKS = [
  ['bold', '加粗', Bold],
  ['italic', '斜体', Italic],
  ['underline', '下划线', Underline],
  ['strikethrough', '删除线', Strikethrough],
  ['superscript', '上标', Superscript],
  ['subscript', '下标', Subscript],
] as const;
const ALIGNMENTS = [
  ['left', '左对齐', AlignLeft],
  ['center', '居中', AlignCenter],
  ['right', '右对齐', AlignRight],
  ['justify', '两端对齐', AlignJustify],
] as const;
const LISTS = [
  ['bullet', '项目符号', List, INSERT_UNORDERED_LIST_COMMAND],
  ['number', '编号', ListOrdered, INSERT_ORDERED_LIST_COMMAND],
] as const;
const INKS = {
  黑色: '#000000',
  灰色: '#687382',
  红色: '#c00000',
  橙色: '#c2410c',
  绿色: '#15803d',
  青色: '#17696b',
  蓝色: '#1d4ed8',
  紫色: '#7e22ce',
};
const HIGHLIGHTS = {
  黄色: '#fef08a',
  灰色: '#e5e7eb',
  红色: '#fecaca',
  橙色: '#fed7aa',
  绿色: '#bbf7d0',
  青色: '#cfe7e5',
  蓝色: '#bfdbfe',
  紫色: '#e9d5ff',
};

const DIVIDER = <Separator orientation="vertical" height={5} mx={1} hideBelow="md" />;

function $link(selection: BaseSelection, href: string | null, isInLink: boolean): void {
  if (href && !isInLink && selection.isCollapsed()) $insertNodes([$createLinkNode(href).append($createTextNode(href))]);
  else $toggleLink(href);
}

export function Toolbar({ config, uploads }: { config: EditorConfig; uploads: Uploads }): ReactNode {
  const [editor] = useLexicalComposerContext();
  const format = useFormat();
  const canUndo = useExtensionSignalValue(HistoryExtension, 'canUndo');
  const canRedo = useExtensionSignalValue(HistoryExtension, 'canRedo');
  // A dialog takes the focus, so the selection is kept for its answer.
  const [dialog, setDialog] = useState<{ name: 'link' | 'table'; selection?: BaseSelection }>();
  const open = (name: 'link' | 'table'): void =>
    setDialog({ name, selection: editor.read(() => $getSelection()?.clone()) });
  function close(): void {
    setDialog(undefined);
    setTimeout(() => editor.focus());
  }

  const edit = (change: (selection: BaseSelection) => unknown): void =>
    editor.update(() => {
      const selection = dialog?.selection?.clone() ?? $getSelection() ?? $getRoot().selectEnd();
      if (selection !== $getSelection()) $setSelection(selection);
      change(selection);
    });
  const send = <Payload,>(command: LexicalCommand<Payload>, payload: Payload): void =>
    edit(() => editor.dispatchCommand(command, payload));
  const style = (property: string, value: string | null): void => {
    edit((selection) => $patchStyleText(selection, { [property]: value }));
    editor.focus();
  };
  const setLine = (tag: string): void => {
    edit((selection) => $setBlocksType(selection, () => $createLine(tag as Line['tag'])));
    editor.focus();
  };
  const clear = (): void => edit(() => $forEachSelectedTextNode((node) => void node.setFormat(0).setStyle('')));

  return (
    <>
      <Flex role="group" aria-label="格式" align="center" wrap="wrap" gap={0.5} p={1.5} pb={0} bg="bg.subtle">
        <Tool label="撤销" icon={Undo2} disabled={!canUndo} onClick={() => editor.dispatchCommand(UNDO_COMMAND)} />
        <Tool label="重做" icon={Redo2} disabled={!canRedo} onClick={() => editor.dispatchCommand(REDO_COMMAND)} />
        {/* Each is a field of its own, or it would take the label and the id of the editor's. */}
        <Field.Root width="24">
          <Select aria-label="段落样式" choices={LINES} value={format.tag} onChange={setLine} />
        </Field.Root>
        <Field.Root width="20">
          <Select
            aria-label="字号"
            blank="字号"
            choices={Object.fromEntries(config.fontSizes.map((size) => [`${size}px`, String(size)]))}
            value={format.size}
            onChange={(size) => style('font-size', size || null)}
          />
        </Field.Root>
        {MARKS.map(([mark, label, icon]) => (
          <Tool
            key={mark}
            {...{ label, icon }}
            isOn={format.marks.includes(mark)}
            onClick={() => send(FORMAT_TEXT_COMMAND, mark)}
          />
        ))}
        <ColourTool label="文字颜色" icon={Baseline} colours={INKS} onPick={(colour) => style('color', colour)} />
        <ColourTool
          label="背景颜色"
          icon={Highlighter}
          colours={HIGHLIGHTS}
          onPick={(colour) => style('background-color', colour)}
        />
        <Tool label="清除格式" icon={RemoveFormatting} onClick={clear} />
        {DIVIDER}
        {ALIGNMENTS.map(([align, label, icon]) => (
          <Tool
            key={align}
            {...{ label, icon }}
            isOn={format.align === align}
            disabled={format.list !== undefined}
            onClick={() => send(FORMAT_ELEMENT_COMMAND, align)}
          />
        ))}
        {LISTS.map(([list, label, icon, command]) => (
          <Tool
            key={list}
            {...{ label, icon }}
            isOn={format.list === list}
            onClick={() => send(format.list === list ? REMOVE_LIST_COMMAND : command, undefined)}
          />
        ))}
        <Tool label="减少缩进" icon={IndentDecrease} onClick={() => send(OUTDENT_CONTENT_COMMAND, undefined)} />
        <Tool label="增加缩进" icon={IndentIncrease} onClick={() => send(INDENT_CONTENT_COMMAND, undefined)} />
        {DIVIDER}
        <Tool label="链接" icon={Link} isOn={format.href !== undefined} onClick={() => open('link')} />
        <FileTool
          label="插入图片"
          icon={Image}
          extensions={config.imageExtensions}
          onFiles={(files) => uploads.insertFiles(files, 'images')}
        />
        <FileTool
          label="插入附件"
          icon={Paperclip}
          extensions={config.fileExtensions}
          onFiles={(files) => uploads.insertFiles(files, 'links')}
        />
        <Tool label="插入表格" icon={Table} disabled={format.table !== undefined} onClick={() => open('table')} />
        <Tool label="分隔线" icon={Minus} onClick={() => send(INSERT_HORIZONTAL_RULE_COMMAND, undefined)} />
      </Flex>
      {/* Always there and one line high, so that the text never moves under the pointer. */}
      <Flex align="center" gap={0.5} px={1.5} height={9} overflowX="auto" scrollbarWidth="none" bg="bg.subtle">
        {format.picture && <PictureTools picture={format.picture} />}
        {format.table && !format.picture && <TableTools table={format.table} limits={config.table} />}
        <Text role="status" color="fg.muted" fontSize="xs" px={1.5} truncate>
          {uploads.isBusy
            ? '正在上传…'
            : !format.table && !format.picture && '可以从 Word 或公众号粘贴，图片可以直接拖进来'}
        </Text>
      </Flex>
      {dialog?.name === 'link' && (
        <LinkDialog
          href={format.href}
          onDone={(href) => edit((selection) => $link(selection, href, format.href !== undefined))}
          onClose={close}
        />
      )}
      {dialog?.name === 'table' && (
        <TableDialog limits={config.table} onDone={(table) => send(INSERT_TABLE_COMMAND, table)} onClose={close} />
      )}
    </>
  );
}
