// The whitelist. Rich text is read into these shapes and written out again, so nothing else can survive.

export const FONT_SIZES = [10, 11, 12, 14, 16, 18, 20, 24, 36];
export const TABLE_LIMITS = { maxColumns: 20, maxRows: 100, defaultColumns: 5, defaultRows: 5 };
export const INDENT_PX = 40;
export const MAX_INDENT = 8;

export const MARKS = ['strong', 'em', 'u', 's', 'sub', 'sup'] as const;
export type Mark = (typeof MARKS)[number];
export const ALIGNMENTS = ['center', 'right', 'justify'] as const;
export type Alignment = (typeof ALIGNMENTS)[number];

/** Colours are `#rrggbb`, and the size is one of `FONT_SIZES`. */
export interface Look {
  marks: Mark[];
  color?: string;
  background?: string;
  size?: number;
}

export interface Picture {
  type: 'image';
  src: string;
  alt: string;
  /** In per cent of the column; its own size if left out. */
  width?: number;
}

export type Inline = ({ type: 'text'; text: string; look: Look } | { type: 'break' } | Picture) & { href?: string };

export interface Line {
  type: 'line';
  tag: 'p' | 'h1' | 'h2' | 'h3' | 'h4' | 'blockquote';
  align?: Alignment;
  indent?: number;
  inlines: Inline[];
}

export interface List {
  type: 'list';
  ordered: boolean;
  start: number;
  items: { inlines: Inline[]; lists: List[] }[];
}

export interface Cell {
  isHeader: boolean;
  colSpan: number;
  rowSpan: number;
  background?: string;
  blocks: Block[];
}

export interface Table {
  type: 'table';
  rows: Cell[][];
}

export type Block = Line | List | Table | { type: 'rule' };

export interface ListPlace {
  ordered: boolean;
  /** From 0. */
  depth: number;
  start: number;
  /** Begins a list of its own, even after one of the same kind. */
  isFirst: boolean;
}

/** Adds an item to the list that `blocks` ends with, or starts one. A level that was skipped is closed up. */
export function addListItem(blocks: Block[], place: ListPlace, inlines: Inline[]): void {
  const last = blocks.at(-1);
  const parent = last?.type === 'list' && place.depth > 0 ? last.items.at(-1) : undefined;
  const item = { inlines, lists: [] };
  if (parent) addListItem(parent.lists, { ...place, depth: place.depth - 1 }, inlines);
  else if (last?.type === 'list' && last.ordered === place.ordered && !place.isFirst) last.items.push(item);
  else blocks.push({ type: 'list', ordered: place.ordered, start: place.ordered ? place.start : 1, items: [item] });
}

export function inlinesIn(blocks: Block[]): Inline[] {
  return blocks.flatMap((block) => {
    if (block.type === 'line') return block.inlines;
    if (block.type === 'list') return block.items.flatMap((item) => [...item.inlines, ...inlinesIn(item.lists)]);
    return block.type === 'table' ? block.rows.flat().flatMap((cell) => inlinesIn(cell.blocks)) : [];
  });
}

export const picturesIn = (blocks: Block[]): Picture[] => inlinesIn(blocks).filter((inline) => inline.type === 'image');

/** Neighbours that share a link, together. */
export function byLink(inlines: Inline[]): { href?: string; inlines: Inline[] }[] {
  const runs: { href?: string; inlines: Inline[] }[] = [];
  for (const inline of inlines) {
    const last = runs.at(-1);
    if (last && last.href === inline.href) last.inlines.push(inline);
    else runs.push({ href: inline.href, inlines: [inline] });
  }
  return runs;
}

export const TABLE_TOO_LARGE = `表格最多 ${TABLE_LIMITS.maxRows} 行、${TABLE_LIMITS.maxColumns} 列`;

export function hasOversizedTable(blocks: Block[]): boolean {
  const isTooWide = (row: Cell[]): boolean =>
    row.reduce((sum, cell) => sum + cell.colSpan, 0) > TABLE_LIMITS.maxColumns;
  return blocks.some(
    (block) => block.type === 'table' && (block.rows.length > TABLE_LIMITS.maxRows || block.rows.some(isTooWide)),
  );
}
