import { Parser } from 'htmlparser2';
import type { Reading } from '@/domain/values/reading';
import {
  addListItem,
  ALIGNMENTS,
  INDENT_PX,
  MAX_INDENT,
  type Block,
  type Inline,
  type Line,
  type ListPlace,
  type Look,
  type Table,
} from './document';
import { backgroundIn, lookInside, readColour, readCss, safeHref, type Css } from './styles';

const MAX_NESTING = 500;
const IGNORED =
  /^(script|style|head|title|template|noscript|iframe|object|embed|svg|math|xml|textarea|select|button|video|audio)$/;
const BLOCKS =
  /^(p|div|section|article|header|footer|aside|center|pre|figure|figcaption|blockquote|h\d|[uod]l|li|d[td]|table|caption|t[rdh]|hr)$/;
/** Word writes a list as paragraphs, each starting with its bullet or number as text. */
const WORD_NUMBER = /^\s*[(（]?([\da-z一二三四五六七八九十]+)[.)）、．]/i;

const NO_CSS: Css = new Map();

type Attributes = Record<string, string | undefined>;

/** What the open elements mean for the text inside them. */
interface Scope {
  isIgnored?: boolean;
  isPreformatted?: boolean;
  look: Look;
  /** The background of the block around, which matters only behind pale text. */
  backdrop?: string;
  href?: string;
  line: Omit<Line, 'inlines'>;
  indentsFirstLine?: boolean;
  blocks: Block[];
  /** Set between a table's tags, and not inside its cells: a table in a cell becomes paragraphs. */
  table?: Table;
  isInCell?: boolean;
  list?: ListPlace;
  item?: { place: ListPlace; inlines?: Inline[]; wordMarker?: string };
  isWordMarker?: boolean;
}

const within = (text: string | undefined, least: number, most: number): number =>
  Math.min(Math.max(Number.parseInt(text ?? '', 10) || least, least), most);

function lineInside({ line }: Scope, tag: string, attributes: Attributes, css: Css): Scope['line'] {
  const align = css.get('text-align') ?? (tag === 'table' ? undefined : attributes.align?.toLowerCase());
  const indent = Number(/^(\d+)px$/.exec(css.get('padding-left') ?? '')?.[1]) / INDENT_PX;
  const own = /^(h[1-4]|blockquote)$/.test(tag) ? (tag as Line['tag']) : undefined;
  return {
    type: 'line',
    tag: own ?? (/^h\d$/.test(tag) ? 'h4' : line.tag),
    align: align || tag === 'center' ? ALIGNMENTS.find((known) => known === (align ?? tag)) : line.align,
    indent: (own || tag === 'p') && Number.isInteger(indent) ? Math.min(indent, MAX_INDENT) : undefined,
  };
}

function enterList(scope: Scope, tag: string, attributes: Attributes, css: Css): void {
  const wordLevel = /level(\d)/.exec(css.get('mso-list') ?? '')?.[1];
  if (tag === 'ul' || tag === 'ol') {
    const depth = Math.min(scope.list ? scope.list.depth + 1 : 0, MAX_INDENT);
    scope.list = { ordered: tag === 'ol', depth, start: within(attributes.start, 1, 9999), isFirst: true };
  } else if (tag === 'li' && scope.list) {
    scope.item = { place: scope.list };
  } else if (tag === 'p' && wordLevel && !scope.item) {
    scope.item = { place: { ordered: false, depth: Number(wordLevel) - 1, start: 1, isFirst: false }, wordMarker: '' };
  }
}

function enterTable(scope: Scope, tag: string, attributes: Attributes, css: Css): void {
  if (tag === 'table' && !scope.isInCell) {
    scope.table = { type: 'table', rows: [] };
    scope.blocks.push(scope.table);
  } else if (tag === 'tr') {
    scope.table?.rows.push([]);
  } else if ((tag === 'td' || tag === 'th') && scope.table) {
    const blocks: Block[] = [];
    if (scope.table.rows.length === 0) scope.table.rows.push([]);
    scope.table.rows.at(-1)?.push({
      isHeader: tag === 'th',
      colSpan: within(attributes.colspan, 1, 1000),
      rowSpan: within(attributes.rowspan, 1, 100),
      background: backgroundIn(css) ?? readColour(attributes.bgcolor),
      blocks,
    });
    Object.assign(scope, { blocks, table: undefined, isInCell: true, list: undefined, item: undefined });
  }
}

function scopeInside(outer: Scope, tag: string, attributes: Attributes): Scope {
  const { color = '', style = '' } = attributes;
  const css = color || style ? readCss(`color:${color};${style}`) : NO_CSS;
  if (outer.isIgnored || IGNORED.test(tag) || css.get('display') === 'none') return { ...outer, isIgnored: true };
  const scope = { ...outer };
  scope.look = lookInside(outer.look, tag, css);
  if (tag === 'a') scope.href = safeHref(attributes.href);
  if (css.get('mso-list') === 'ignore') scope.isWordMarker = true;
  if (!BLOCKS.test(tag)) return scope;

  scope.backdrop = backgroundIn(css) ?? outer.backdrop;
  if (scope.look.background) scope.look = { ...scope.look, background: undefined };
  scope.line = lineInside(outer, tag, attributes, css);
  scope.isPreformatted ||= tag === 'pre';
  if (css.has('text-indent')) scope.indentsFirstLine = Number.parseFloat(css.get('text-indent') ?? '') > 0;
  enterList(scope, tag, attributes, css);
  enterTable(scope, tag, attributes, css);
  return scope;
}

/** Pale text was written for a coloured block, which is not kept: it takes that colour along, or gives up its own. */
function readableLook({ look, backdrop }: Scope): Look {
  if (look.background || !/^#([ef].){3}$/.test(look.color ?? '')) return look;
  return backdrop ? { ...look, background: backdrop } : { ...look, color: undefined };
}

function pictureOf(attributes: Attributes): Inline {
  const width = /^(\d+)%$/.exec(readCss(attributes.style).get('width') ?? '')?.[1];
  return {
    type: 'image',
    // WeChat loads its pictures late, and keeps their addresses here meanwhile.
    src: (attributes['data-src'] ?? attributes.src ?? '').trim(),
    alt: attributes.alt ?? '',
    width: width === undefined ? undefined : within(width, 5, 100),
  };
}

function startLine(scope: Scope): Inline[] {
  const { item, blocks } = scope;
  if (item?.inlines) {
    item.inlines.push({ type: 'break' });
    return item.inlines;
  }
  const inlines: Inline[] = [];
  if (!item) {
    const { tag, align, indent } = scope.line;
    blocks.push({ type: 'line', tag, align, indent, inlines });
    return inlines;
  }
  const number = WORD_NUMBER.exec(item.wordMarker ?? '')?.[1];
  addListItem(blocks, number ? { ...item.place, ordered: true, start: within(number, 1, 9999) } : item.place, inlines);
  item.place.isFirst = false;
  item.inlines = inlines;
  return inlines;
}

/** With every key, so that all scopes have one shape and are quick to copy. */
const rootScope = (): Scope => ({
  isIgnored: false,
  isPreformatted: false,
  look: { marks: [] },
  backdrop: undefined,
  href: undefined,
  line: { type: 'line', tag: 'p' },
  indentsFirstLine: false,
  blocks: [],
  table: undefined,
  isInCell: false,
  list: undefined,
  item: undefined,
  isWordMarker: false,
});

class Reader {
  readonly #root = rootScope();
  readonly #open: Scope[] = [];
  #line?: Inline[];

  get #scope(): Scope {
    return this.#open.at(-1) ?? this.#root;
  }

  #add(inline: Inline): void {
    if (inline.type === 'break') this.#dropTrailingSpace();
    inline.href = this.#scope.href;
    (this.#line ??= startLine(this.#scope)).push(inline);
  }

  #dropTrailingSpace(): void {
    const last = this.#line?.at(-1);
    if (last?.type !== 'text') return;
    last.text = last.text.replace(/ $/, '');
    if (last.text === '') this.#line?.pop();
  }

  /** As in a browser, a space or a break at the end of a line shows nothing. */
  #endLine(): void {
    this.#dropTrailingSpace();
    if (this.#line?.at(-1)?.type === 'break') this.#line.pop();
    this.#line = undefined;
  }

  #addText(raw: string): void {
    const scope = this.#scope;
    const last = this.#line?.at(-1);
    const followsSpace = !last || last.type === 'break' || (last.type === 'text' && last.text.endsWith(' '));
    const spaced = raw.replace(/[ \t\r\n\f]+/g, ' ').replace(/\p{Cc}/gu, '');
    const text = spaced.replace(followsSpace ? /^ +| (?= )/g : / (?= )/g, '');
    if (text === '') return;
    // Chinese paragraphs start two characters in.
    const indent = !last && scope.indentsFirstLine && !scope.item && text.trim() ? '\u3000\u3000' : '';
    this.#add({ type: 'text', text: indent + text, look: readableLook(scope) });
  }

  onopentag(tag: string, attributes: Attributes): void {
    if (this.#open.length >= MAX_NESTING) throw new RangeError('Nested too deep');
    if (BLOCKS.test(tag) && !this.#scope.isIgnored) this.#endLine();
    const scope = scopeInside(this.#scope, tag, attributes);
    this.#open.push(scope);
    if (scope.isIgnored || scope.isWordMarker) return;
    if (tag === 'br') this.#add({ type: 'break' });
    if (tag === 'img') this.#add(pictureOf(attributes));
    if (tag === 'hr' && !scope.item) scope.blocks.push({ type: 'rule' });
  }

  ontext(text: string): void {
    const { isIgnored, isWordMarker, isPreformatted, item } = this.#scope;
    if (isIgnored) return;
    if (isWordMarker && item?.wordMarker !== undefined) {
      item.wordMarker += text;
      return;
    }
    for (const [index, part] of (isPreformatted ? text.split('\n') : [text]).entries()) {
      if (index > 0) this.#add({ type: 'break' });
      this.#addText(part);
    }
  }

  onclosetag(tag: string): void {
    this.#open.pop();
    if (BLOCKS.test(tag) && !this.#scope.isIgnored) this.#endLine();
  }

  finish(): Block[] {
    this.#endLine();
    return this.#root.blocks.filter((block) => block.type !== 'table' || block.rows.some((row) => row.length > 0));
  }
}

/** Reads any HTML, Word's and WeChat's included, into the shapes that are allowed. Pictures may still be anywhere. */
export function readHtml(html: string): Reading<Block[]> {
  const reader = new Reader();
  try {
    new Parser(reader).end(html.toWellFormed());
  } catch (error) {
    if (error instanceof RangeError) return { error: '的格式嵌套得太深，请改为粘贴纯文本' };
    throw error;
  }
  return { value: reader.finish() };
}
