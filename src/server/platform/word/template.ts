import Docxtemplater, { type DXT } from 'docxtemplater';
import PizZip from 'pizzip';
import { invalid, invalidField } from '../refusal';
import { isText, partsOf, type Parts } from './package';

// A placeholder is a name that is looked up, and never an expression. `{#list}…{/list}` repeats what it holds.

export interface Placeholders {
  texts: readonly string[];
  lists: Record<string, readonly string[]>;
}
type Line = Record<string, string>;
export type Filling = Record<string, string | Line[]>;

// With these two, a filled file is bounded by its values.
const MOST_PLACEHOLDERS = 500;
const MOST_REPEATED_BYTES = 100_000;
const MOST_PROBLEMS = 10;

const HALF_WIDTH: Record<string, string> = { '｛': '{', '｝': '}', '＃': '#', '／': '/' };

/** Placeholders as a Chinese keyboard types them, with full-width marks and spaces, in however many runs. */
function tidied(xml: string): string {
  let isInside = false;
  function tidy(mark: string): string {
    const plain = HALF_WIDTH[mark] ?? mark;
    if (plain === '{' || plain === '}') isInside = plain === '{';
    else if (!isInside) return mark;
    return '{}#/'.includes(plain) ? plain : '';
  }
  return xml.replace(/(<w:t(?:\s[^<>]*)?>)([^<]*)|<\/w:p>/g, (whole, start?: string, text?: string) => {
    if (start === undefined) isInside = false;
    return text ? start + text.replace(/[{}｛｝＃／\s\u200b]/g, tidy) : whole;
  });
}

function render(parts: Parts, parser: (tag: string) => DXT.Parser, values: object): Buffer {
  // The library would read a file's properties too, where Word writes ids between braces.
  const isProperty = (path: string): boolean => /^(docProps|customXml)\//.test(path);
  const zip = new PizZip();
  for (const [path, content] of parts)
    if (!isProperty(path)) zip.file(path, isText(path) ? tidied(content.toString()) : content);
  const document = new Docxtemplater(zip, {
    parser,
    paragraphLoop: true,
    linebreaks: true,
    stripInvalidXMLChars: true,
    errorLogging: false,
    warnFn: () => {},
    nullGetter: () => '',
    syntax: { changeDelimiterPrefix: null },
  }).render(values);
  for (const [path, content] of parts) if (isProperty(path)) zip.file(path, content);
  return document.toBuffer();
}

/** For a template that `checkTemplate` has passed. */
export async function fillTemplate(template: Buffer, values: Filling): Promise<Buffer> {
  const parser = (name: string): DXT.Parser => ({
    get(scope: Filling) {
      const value = Object.hasOwn(scope, name) ? scope[name] : undefined;
      // XML forbids these two, which the library lets through.
      return typeof value === 'string' ? value.replace(/[\ufffe\uffff]/g, '') : value;
    },
  });
  return render(await partsOf(template), parser, values);
}

interface Fault {
  properties?: { id?: string; xtag?: string; openingtag?: string; closingtag?: string; errors?: Fault[] };
}

const shown = (tag = ''): string => (tag.length > 30 ? `${tag.slice(0, 30).toWellFormed()}…` : tag);

function describe({ properties: { id = '', xtag, openingtag, closingtag } = {} }: Fault): string {
  const tag = shown(xtag);
  if (id === 'unclosed_tag') return `占位符“{${tag.replace(/^\{/, '')}”缺少右括号 }`;
  if (id === 'unopened_tag') return `“${shown(xtag?.slice(-30))}}”缺少左括号 {`;
  if (id.startsWith('duplicate_')) return `占位符“${tag}”多了括号，两边各用一个`;
  if (id === 'unclosed_loop') return `{#${tag}} 后面缺少 {/${tag}}`;
  if (id === 'unopened_loop') return `{/${tag}} 前面缺少 {#${tag}}`;
  if (id === 'closing_tag_does_not_match_opening_tag')
    return `{#${shown(openingtag)}} 的结尾写成了 {/${shown(closingtag)}}`;
  if (id.includes('raw')) return `不认识占位符 {@${tag}}`;
  return tag
    ? `{#${tag}} 和 {/${tag}} 须在表格的同一行里，或者都在表格之外`
    : '无法读出这个文件的内容，请在 Word 或 WPS 里重新另存为 .docx';
}

function problemWith({ texts, lists }: Placeholders, part: DXT.Part, within: string[]): string | undefined {
  const {
    value: name,
    module: kind,
    raw = name,
    inverted,
    subparsed = [],
  } = part as Partial<DXT.Part> & DXT.SimplePart;
  const [list = ''] = within;
  if (kind === 'loop' && raw.startsWith('#') && !inverted && Object.hasOwn(lists, name)) {
    if (list) return `{#${name}} 不能放在 {#${list}} 里面`;
    const size = subparsed.reduce((sum, { value }) => sum + JSON.stringify(value ?? '').length, 0);
    return size > MOST_REPEATED_BYTES ? `{#${name}} 和 {/${name}} 之间的内容太多` : undefined;
  }
  if (kind) return `不认识占位符 {${shown(raw)}}`;
  if (texts.includes(name) || lists[list]?.includes(name)) return undefined;
  if (Object.hasOwn(lists, name)) return `{${name}} 有多行，请写成 {#${name}}…{/${name}}`;
  const home = Object.keys(lists).find((other) => lists[other]?.includes(name));
  return home ? `{${name}} 须放在 {#${home}} 和 {/${home}} 之间` : `不认识占位符 {${shown(name)}}`;
}

/** What a lawyer's review leaves in a file. Word may hide it, and every filled copy would carry it to the other party. */
const REVIEW_MARKS: [RegExp, string][] = [
  [/<w:(ins|del|moveFrom|moveTo)\s/, '模板里还有修订，会随文本发给对方。请在“审阅”里接受或拒绝所有修订'],
  [/<w:comment\s/, '模板里还有批注，会随文本发给对方。请在“审阅”里删除所有批注'],
];

/** Fills the template once on trial, and refuses it with every placeholder that is unknown, broken or out of place. */
export async function checkTemplate(template: Buffer, known: Placeholders): Promise<void> {
  const parts = await partsOf(template);
  const xml = [...parts].flatMap(([path, content]) => (isText(path) ? [content.toString()] : [])).join('');
  const marks = REVIEW_MARKS.filter(([mark]) => mark.test(xml));
  if (marks.length > 0) throw invalid(marks.map(([, message]) => ({ field: 'file', message })));
  const opened = xml.match(/[{｛]/g) ?? [];
  if (opened.length > MOST_PLACEHOLDERS) throw invalidField('file', `模板里最多放 ${MOST_PLACEHOLDERS} 个占位符`);
  const problems = new Set<string>();
  let count = 0;
  const parser = (): DXT.Parser => ({
    get(_scope, { meta: { part }, scopePath }) {
      const problem = problemWith(known, part, scopePath);
      count++;
      if (problem) problems.add(problem);
      return part.module === 'loop' ? (problem ? [] : [{}]) : '';
    },
  });
  try {
    render(parts, parser, {});
  } catch (error) {
    for (const fault of (error as Fault).properties?.errors ?? [error as Fault]) problems.add(describe(fault));
  }
  if (count + problems.size === 0) problems.add('文件里没有占位符。请像 {项目名称} 这样，标出要填写的位置');
  if (problems.size > 0)
    throw invalid([...problems].slice(0, MOST_PROBLEMS).map((message) => ({ field: 'file', message })));
}
