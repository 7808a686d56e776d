import { fileIdAt } from '@/domain/files/attachments';
import { byLink, INDENT_PX, type Block, type Cell, type Inline, type List } from './document';
import { cssOf, cssText } from './styles';

/** The one rendering of a document, which becomes text for storage and React elements for the screen. */
export interface Tag {
  name: string;
  attributes: Record<string, string>;
  css: Record<string, string>;
  children: (Tag | string)[];
}

const tag = (name: string, children: Tag['children'] = [], css: Tag['css'] = {}, attributes = {}): Tag => ({
  name,
  attributes,
  css,
  children,
});

/** Only our own files are shown as pictures. One from the web becomes a link to it, and any other goes. */
function withOwnPictures(inline: Inline): Inline[] {
  if (inline.type !== 'image' || fileIdAt(inline.src)) return [inline];
  const isOnTheWeb = /^https?:\/\/[^\s\p{Cc}]+$/iu.test(inline.src);
  return isOnTheWeb ? [{ type: 'text', text: '[图片]', look: { marks: [] }, href: inline.src }] : [];
}

function merged(inlines: Inline[]): Inline[] {
  const lookOf = (inline?: Inline): string | false =>
    inline?.type === 'text' && inline.look.marks.join() + cssText(cssOf(inline.look));
  const result: Inline[] = [];
  for (const inline of inlines) {
    const last = result.at(-1);
    if (inline.type === 'text' && last?.type === 'text' && lookOf(last) === lookOf(inline)) last.text += inline.text;
    else result.push({ ...inline });
  }
  return result;
}

function inlineTag(inline: Inline): Tag | string {
  if (inline.type === 'break') return tag('br');
  if (inline.type === 'image')
    return tag('img', [], inline.width ? { width: `${inline.width}%` } : {}, { src: inline.src, alt: inline.alt });
  const css = cssOf(inline.look);
  const styled = Object.keys(css).length > 0 ? tag('span', [inline.text], css) : inline.text;
  return inline.look.marks.reduceRight((inner, mark) => tag(mark, [inner]), styled);
}

function lineTags(given: Inline[]): Tag['children'] {
  const inlines = given.flatMap(withOwnPictures);
  const tags = byLink(inlines).flatMap((run) => {
    const children = merged(run.inlines).map(inlineTag);
    return run.href ? [tag('a', children, {}, { href: run.href })] : children;
  });
  // An empty last line needs a break of its own to take up room.
  return (inlines.at(-1)?.type ?? 'break') === 'break' ? [...tags, tag('br')] : tags;
}

function listTag({ ordered, start, items }: List): Tag {
  const children = items.map(({ inlines, lists }) => tag('li', [...lineTags(inlines), ...lists.map(listTag)]));
  return tag(ordered ? 'ol' : 'ul', children, {}, start > 1 ? { start: String(start) } : {});
}

const isEmptyLine = (block: Block): boolean =>
  block.type === 'line' && block.inlines.flatMap(withOwnPictures).length === 0;

function cellTag({ isHeader, colSpan, rowSpan, background, blocks }: Cell): Tag {
  const spans = { ...(colSpan > 1 && { colspan: String(colSpan) }), ...(rowSpan > 1 && { rowspan: String(rowSpan) }) };
  return tag(isHeader ? 'th' : 'td', tagsOf(blocks), background ? { 'background-color': background } : {}, spans);
}

function blockTag(block: Block): Tag {
  if (block.type === 'rule') return tag('hr');
  if (block.type === 'list') return listTag(block);
  if (block.type === 'table') {
    const rows = block.rows.map((row) => tag('tr', row.map(cellTag)));
    return tag('table', [tag('tbody', rows)]);
  }
  return tag(block.tag, lineTags(block.inlines), {
    ...(block.align && { 'text-align': block.align }),
    ...(block.indent && { 'padding-left': `${block.indent * INDENT_PX}px` }),
  });
}

/** Empty lines at the end are left off, so a document of nothing else is empty. */
const shown = (blocks: Block[]): Block[] => blocks.slice(0, blocks.findLastIndex((block) => !isEmptyLine(block)) + 1);

export const tagsOf = (blocks: Block[]): Tag[] => shown(blocks).map(blockTag);

const escaped = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

export const isVoid = ({ name }: Tag): boolean => ['br', 'hr', 'img'].includes(name);

function openingOf({ name, attributes, css }: Tag): string {
  const style = cssText(css);
  const written = Object.entries(style ? { ...attributes, style } : attributes).map(
    ([key, value]) => ` ${key}="${escaped(value)}"`,
  );
  return `<${name}${written.join('')}>`;
}

/** Undefined as soon as it is longer than `most`. */
export function writeHtmlWithin(blocks: Block[], most: number): string | undefined {
  const parts: string[] = [];
  let length = 0;
  function add(part: string): boolean {
    parts.push(part);
    length += part.length;
    return length <= most;
  }
  const write = (node: Tag | string): boolean =>
    typeof node === 'string'
      ? add(escaped(node))
      : add(openingOf(node)) && (isVoid(node) || (node.children.every(write) && add(`</${node.name}>`)));
  return shown(blocks).every((block) => write(blockTag(block))) ? parts.join('') : undefined;
}

export const writeHtml = (blocks: Block[]): string => writeHtmlWithin(blocks, Infinity) ?? '';
