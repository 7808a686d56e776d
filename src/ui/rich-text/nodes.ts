import { $createHorizontalRuleNode, $isHorizontalRuleNode } from '@lexical/extension';
import { $createLinkNode, $isLinkNode } from '@lexical/link';
import { $createListItemNode, $createListNode, $isListNode, type ListNode } from '@lexical/list';
import { $createHeadingNode, $createQuoteNode, $isHeadingNode, $isQuoteNode } from '@lexical/rich-text';
import {
  $createTableCellNode,
  $createTableNode,
  $createTableRowNode,
  $isTableCellNode,
  $isTableNode,
  $isTableRowNode,
  TableCellHeaderStates,
  type TableCellNode,
} from '@lexical/table';
import {
  $createLineBreakNode,
  $createParagraphNode,
  $createTextNode,
  $isElementNode,
  $isLineBreakNode,
  $isTextNode,
  type ElementNode,
  type LexicalNode,
  type TextFormatType,
} from 'lexical';
import {
  addListItem,
  ALIGNMENTS,
  byLink,
  MARKS,
  MAX_INDENT,
  type Block,
  type Cell,
  type Inline,
  type Line,
  type List,
  type Mark,
} from '@/domain/rich-text/document';
import { cssOf, cssText, lookInside, readColour, readCss, safeHref } from '@/domain/rich-text/styles';
import { $createImage, ImageNode } from './image-node';

// Between the whitelist's shapes and Lexical's nodes. Lexical's own HTML import and export are not used for the
// value: they know nothing of the whitelist, and the page's security policy hides inline styles from them.

const FORMATS: Record<Mark, TextFormatType> = {
  strong: 'bold',
  em: 'italic',
  u: 'underline',
  s: 'strikethrough',
  sub: 'subscript',
  sup: 'superscript',
};

function $inlineNode(inline: Inline): LexicalNode {
  if (inline.type === 'break') return $createLineBreakNode();
  if (inline.type === 'image') return $createImage(inline);
  const node = $createTextNode(inline.text).setStyle(cssText(cssOf(inline.look)));
  for (const mark of inline.look.marks) node.toggleFormat(FORMATS[mark]);
  return node;
}

const $inlineNodes = (inlines: Inline[]): LexicalNode[] =>
  byLink(inlines).flatMap((run) => {
    const nodes = run.inlines.map($inlineNode);
    return run.href ? [$createLinkNode(run.href).append(...nodes)] : nodes;
  });

/** In Lexical a nested list is an item of its own, after the one that it belongs to. */
function $listNode({ ordered, start, items }: List): ListNode {
  const children = items.flatMap(({ inlines, lists }) => [
    $createListItemNode().append(...$inlineNodes(inlines)),
    ...lists.map((list) => $createListItemNode().append($listNode(list))),
  ]);
  return $createListNode(ordered ? 'number' : 'bullet', start).append(...children);
}

function $cellNode({ isHeader, colSpan, rowSpan, background, blocks }: Cell): TableCellNode {
  return $createTableCellNode(isHeader ? TableCellHeaderStates.ROW : TableCellHeaderStates.NO_STATUS, colSpan)
    .setRowSpan(rowSpan)
    .setBackgroundColor(background ?? null)
    .append(...$nodesOf(blocks));
}

export function $createLine(tag: Line['tag']): ElementNode {
  if (tag === 'p') return $createParagraphNode();
  return tag === 'blockquote' ? $createQuoteNode() : $createHeadingNode(tag);
}

function $blockNode(block: Block): LexicalNode {
  if (block.type === 'rule') return $createHorizontalRuleNode();
  if (block.type === 'list') return $listNode(block);
  if (block.type === 'table')
    return $createTableNode().append(...block.rows.map((row) => $createTableRowNode().append(...row.map($cellNode))));
  return $createLine(block.tag)
    .setFormat(block.align ?? '')
    .setIndent(block.indent ?? 0)
    .append(...$inlineNodes(block.inlines));
}

/** They end with a line, so that there is somewhere to type after a table. */
export function $nodesOf(blocks: Block[]): LexicalNode[] {
  const last = blocks.at(-1)?.type;
  return [...blocks.map($blockNode), ...(last === 'line' || last === 'list' ? [] : [$createParagraphNode()])];
}

function $inlinesOf(parent: ElementNode, href?: string): Inline[] {
  return parent.getChildren().flatMap((node): Inline[] => {
    if (node instanceof ImageNode) return [{ ...node.getPicture(), href }];
    if ($isLineBreakNode(node)) return [{ type: 'break', href }];
    if ($isElementNode(node)) return $inlinesOf(node, $isLinkNode(node) ? safeHref(node.getURL()) : href);
    if (!$isTextNode(node)) return [];
    const marks = MARKS.filter((mark) => node.hasFormat(FORMATS[mark]));
    // HTML would close up the spaces that someone typed to line things up.
    const text = node
      .getTextContent()
      .replaceAll('\t', '\u3000\u3000')
      .replace(/ (?= )/g, '\u00a0');
    return [{ type: 'text', text, look: lookInside({ marks }, 'span', readCss(node.getStyle())), href }];
  });
}

function $addList(blocks: Block[], list: ListNode, depth: number): void {
  const place = { ordered: list.getListType() === 'number', depth, start: list.getStart(), isFirst: true };
  for (const item of list.getChildren().filter($isElementNode)) {
    const nested = item.getFirstChild();
    if ($isListNode(nested)) {
      $addList(blocks, nested, depth + 1);
    } else {
      addListItem(blocks, place, $inlinesOf(item));
      place.isFirst = false;
    }
  }
}

const $cellOf = (cell: TableCellNode): Cell => ({
  isHeader: cell.hasHeader(),
  colSpan: cell.getColSpan(),
  rowSpan: cell.getRowSpan(),
  background: readColour(cell.getBackgroundColor() ?? ''),
  blocks: $blocksOf(cell),
});

export function $tagOf(node: LexicalNode | null): Line['tag'] {
  if ($isQuoteNode(node)) return 'blockquote';
  if (!$isHeadingNode(node)) return 'p';
  const tag = node.getTag();
  return tag === 'h5' || tag === 'h6' ? 'h4' : tag;
}

export function $blocksOf(parent: ElementNode): Block[] {
  const blocks: Block[] = [];
  for (const node of parent.getChildren()) {
    if ($isHorizontalRuleNode(node)) blocks.push({ type: 'rule' });
    else if ($isListNode(node)) $addList(blocks, node, 0);
    else if ($isTableNode(node)) {
      const rows = node.getChildren().filter($isTableRowNode);
      blocks.push({ type: 'table', rows: rows.map((row) => row.getChildren().filter($isTableCellNode).map($cellOf)) });
    } else if ($isElementNode(node)) {
      blocks.push({
        type: 'line',
        tag: $tagOf(node),
        align: ALIGNMENTS.find((align) => align === node.getFormatType()),
        indent: Math.min(node.getIndent(), MAX_INDENT),
        inlines: $inlinesOf(node),
      });
    }
  }
  return blocks;
}
