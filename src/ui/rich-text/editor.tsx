import { Box, Flex, useFieldContext, type SystemStyleObject } from '@chakra-ui/react';
import { ClipboardImportExtension } from '@lexical/clipboard';
import { HorizontalRuleExtension } from '@lexical/extension';
import { HistoryExtension } from '@lexical/history';
import { LinkExtension } from '@lexical/link';
import { ListExtension } from '@lexical/list';
import { useLexicalComposerContext } from '@lexical/react/LexicalComposerContext';
import { ContentEditable } from '@lexical/react/LexicalContentEditable';
import { LexicalExtensionComposer } from '@lexical/react/LexicalExtensionComposer';
import { HeadingAnnounceExtension, RichTextExtension } from '@lexical/rich-text';
import { TableExtension } from '@lexical/table';
import { useQuery } from '@tanstack/react-query';
import { $getRoot, $setSelection, configExtension, defineExtension, type AnyLexicalExtension } from 'lexical';
import { useEffect, useEffectEvent, useRef, useState, type ReactNode, type RefCallback } from 'react';
import { query } from '@/api/queries';
import { editorCalls, type EditorConfig } from '@/domain/rich-text/calls';
import { readHtml } from '@/domain/rich-text/read-html';
import { writeHtml } from '@/domain/rich-text/write-html';
import { isExternalLink } from '@/domain/values/text';
import { QuietButton } from '../page';
import { Loading, Notice } from '../states';
import { toastError } from '../toaster';
import { ImageNode } from './image-node';
import { $blocksOf, $nodesOf } from './nodes';
import { htmlImporter } from './paste';
import { prose } from './prose';
import { Toolbar } from './toolbar';
import { useUploads } from './use-uploads';
import { Viewer } from './viewer';

export interface EditorProps {
  label: string;
  /** HTML; empty when there is nothing. */
  value: string;
  onChange: (html: string) => void;
  onBlur?: () => void;
  inputRef?: RefCallback<HTMLElement>;
}

const THEME = {
  text: { italic: 'italic', underline: 'underline', strikethrough: 'struck', underlineStrikethrough: 'both-lines' },
  list: { nested: { listitem: 'nested' } },
  tableCellSelected: 'selected',
  tableScrollableWrapper: 'scrolls',
  hrSelected: 'selected',
};

const PAPER: SystemStyleObject = {
  ...prose,
  '& > [contenteditable]': { minH: 56, maxH: '65vh', overflowY: 'auto', px: 4, py: 2, outline: 'none' },
  '& .underline': { textDecoration: 'underline' },
  '& .struck': { textDecoration: 'line-through' },
  '& .both-lines': { textDecoration: 'underline line-through' },
  '& .nested': { listStyle: 'none' },
  '& .selected': { boxShadow: 'inset 0 0 0 999px #1f7a7c33', outline: '1px solid #1f7a7c' },
  '& .scrolls': { overflowX: 'auto' },
  '& table': { borderCollapse: 'collapse', width: '100%', tableLayout: 'auto' },
};

const $load = (html: string): void =>
  void $getRoot()
    .clear()
    .append(...$nodesOf(readHtml(html).value ?? []));
const $html = (): string => writeHtml($blocksOf($getRoot()));
const complainer =
  ({ messageMs }: EditorConfig) =>
  (message: string): void =>
    toastError(message, undefined, messageMs);

function extensionFor(config: EditorConfig, html: string): AnyLexicalExtension {
  return defineExtension({
    name: 'shanlu',
    namespace: 'shanlu',
    theme: THEME,
    nodes: () => [ImageNode],
    $initialEditorState: () => $load(html),
    dependencies: [
      RichTextExtension,
      // It speaks English.
      configExtension(HeadingAnnounceExtension, { disabled: true }),
      ListExtension,
      HorizontalRuleExtension,
      configExtension(TableExtension, { hasNestedTables: false }),
      configExtension(LinkExtension, { validateUrl: isExternalLink }),
      configExtension(HistoryExtension, { maxDepth: config.undoSteps }),
      configExtension(ClipboardImportExtension, {
        $importMimeType: { 'text/html': [htmlImporter(complainer(config))] },
      }),
    ],
  });
}

/** Reports each change, except in the middle of an input method's composing, and follows a value set from outside. */
function useValue({ value, onChange }: EditorProps): void {
  const [editor] = useLexicalComposerContext();
  // What the editor made of the value that it was given. While it still has that, the value stays as it was spelt.
  const [opened] = useState(() => ({ value, html: editor.read($html) }));
  const shown = useRef(value);

  const report = useEffectEvent(() => {
    const html = editor.read($html);
    const next = html === opened.html ? opened.value : html;
    if (next === shown.current) return;
    shown.current = next;
    onChange(next);
  });
  useEffect(
    () =>
      editor.registerUpdateListener(() => {
        if (!editor.isComposing()) report();
      }),
    [editor],
  );

  useEffect(() => {
    if (value === shown.current) return;
    shown.current = value;
    editor.update(() => {
      $load(value);
      $setSelection(null);
    });
  }, [editor, value]);
}

function Surface({ config, ...props }: EditorProps & { config: EditorConfig }): ReactNode {
  const field = useFieldContext();
  const uploads = useUploads(config, complainer(config));
  const [editor] = useLexicalComposerContext();
  const { inputRef } = props;
  useValue(props);
  // Not as the element's ref: each new ref makes Lexical mount again, and lose the caret.
  useEffect(() => void inputRef?.(editor.getRootElement()), [editor, inputRef]);
  return (
    <Flex
      direction="column"
      width="full"
      borderWidth={1}
      borderColor={field?.invalid ? 'border.error' : undefined}
      rounded="l2"
      overflow="hidden"
      _focusWithin={{ borderColor: 'brand.focusRing' }}
    >
      <Toolbar config={config} uploads={uploads} />
      <Box css={PAPER} borderTopWidth={1}>
        <ContentEditable
          aria-label={props.label}
          aria-multiline
          aria-invalid={field?.invalid}
          aria-describedby={field?.ariaDescribedby}
          spellCheck={false}
          onBlur={props.onBlur}
        />
      </Box>
    </Flex>
  );
}

function Configured(props: EditorProps & { config: EditorConfig }): ReactNode {
  const [extension] = useState(() => extensionFor(props.config, props.value));
  return (
    <LexicalExtensionComposer extension={extension} contentEditable={null}>
      <Surface {...props} />
    </LexicalExtensionComposer>
  );
}

export function Editor(props: EditorProps): ReactNode {
  const { data, isError, refetch } = useQuery({
    ...query(editorCalls.getConfig, {}, { quiet: true }),
    staleTime: Infinity,
  });
  if (useFieldContext()?.disabled) return <Viewer html={props.value} />;
  if (data) return <Configured {...props} config={data} />;
  if (!isError) return <Loading />;
  return (
    <Notice status="error">
      编辑器的配置没有加载成功。<QuietButton onClick={() => void refetch()}>重试</QuietButton>
    </Notice>
  );
}
