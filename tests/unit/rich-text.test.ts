import { array, assert, constantFrom, property } from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { fileUrl } from '@/domain/files/attachments';
import { cleanHtml } from '@/domain/rich-text/clean';
import { fileIdsIn, htmlOfText, plainTextOf } from '@/domain/rich-text/stored';
import { HOSTILE } from '../support/hostile';
import { fixture } from '../support/samples';

const ID = '01900000-0000-7000-8000-000000000001';
const clean = (html: string) => cleanHtml(html).value!;

test("Word's HTML keeps its headings, colours, lists and tables", () => {
  const html = clean(String(fixture('word.html')));
  expect(html).toBe(
    '<h2 style="text-align: center">走访记录</h2>' +
      '<p><span style="font-size: 16px">\u3000\u3000共走访</span>' +
      '<strong><span style="color: #800000; background-color: #ffff00; font-size: 16px">12</span></strong>' +
      '<span style="font-size: 16px">户</span></p>' +
      '<ol><li>核对名单<ul><li>学校盖章</li></ul></li><li>发放书包</li></ol>' +
      '<table><tbody><tr><td colspan="2" style="background-color: #d9e2f3"><p>物资</p></td></tr>' +
      '<tr><td><p>书包</p></td><td><p>300</p></td></tr></tbody></table>',
  );
  expect(plainTextOf(html)).toBe('走访记录\n\u3000\u3000共走访12户\n核对名单\n学校盖章\n发放书包\n物资\n书包\t300');
});

test.each([
  ['1 < 2 & "3"', '<p>1 &lt; 2 &amp; &quot;3&quot;</p>'],
  ['<p> </p><p><br></p>', ''],
  ['<p>上</p><p><br></p><div>下<br></div>', '<p>上</p><p><br></p><p>下</p>'],
  [
    '<b style="font-weight:normal"><span style="font-size:15px">字</span></b>',
    '<p><span style="font-size: 14px">字</span></p>',
  ],
  [
    '<section style="background-color: rgb(192, 0, 0)"><p style="color:#fff">标题</p></section>',
    '<p><span style="color: #ffffff; background-color: #c00000">标题</span></p>',
  ],
  ['<img data-src="https://example.org/a.png">', '<p><a href="https://example.org/a.png">[图片]</a></p>'],
  [`<img src="${fileUrl(ID)}" style="width:50%">`, `<p><img src="${fileUrl(ID)}" alt="" style="width: 50%"></p>`],
  ['<ol start=3><li><p>一</p><p>二</p></ol>', '<ol start="3"><li>一<br>二</li></ol>'],
  ['<table><td><table><td>内</table></table>', '<table><tbody><tr><td><p>内</p></td></tr></tbody></table>'],
])('%s is stored as %s', (given, stored) => {
  expect(clean(given)).toBe(stored);
});

test('a table may have 100 rows and 20 columns, and nesting has an end', () => {
  const table = (rows: number, columns: number) => `<table>${`<tr>${'<td>格'.repeat(columns)}`.repeat(rows)}</table>`;
  expect(cleanHtml(table(100, 20)).error).toBeUndefined();
  expect(cleanHtml(table(101, 1)).error).toContain('表格最多 100 行、20 列');
  expect(cleanHtml(table(1, 21)).error).toContain('表格最多');
  expect(cleanHtml('<b>'.repeat(300_000)).error).toContain('嵌套得太深');
});

test("a spreadsheet's text stays text", () => {
  const text = '<b>一</b> & "二"\n三';
  expect(plainTextOf(clean(htmlOfText(text)))).toBe(text);
});

test('only a picture or a link names a file', () => {
  expect(fileIdsIn(clean(`<a href="${fileUrl(ID)}">附件</a>`))).toEqual([ID]);
  expect(fileIdsIn(clean(`文字 src="${fileUrl(ID)}"`))).toEqual([]);
});

const TAGS = 'p div h1 h6 blockquote ul ol li table tr td th b i sub sup pre span script svg'.split(' ');
const soup = array(
  constantFrom(
    ...TAGS.flatMap((tag) => [`<${tag}>`, `</${tag}>`]),
    ...HOSTILE,
    '字',
    ' ',
    ' a ',
    '\n',
    '&nbsp;',
    '<',
    '"',
    '<br>',
    '<hr>',
    '<a href="/x">',
    '</a>',
    '<p style="text-indent:2em">',
    `<img src="${fileUrl(ID)}">`,
    '<span style="color:#fff;font-size:9pt">',
  ),
  { maxLength: 30, size: 'max' },
).map((parts) => parts.join(''));

test('whatever goes in, only the whitelist comes out, and cleaning again changes nothing', () => {
  const STYLE =
    /^(((background-)?color: #[\da-f]{6}|(font-size|padding-left): \d+px|text-align: \w+|width: \d+%)(; |$))+$/;
  const allowed: Record<string, RegExp> = { href: /^(https:\/\/|\/x$)/, src: /^\/api\//, alt: /^$/, style: STYLE };
  assert(
    property(soup, (given) => {
      const html = clean(given);
      expect(clean(html)).toBe(html);
      new Parser({
        onopentagname: (name) =>
          expect(name).toMatch(
            /^(p|h[1-4]|blockquote|[uo]l|li|t(able|body|[rdh])|[bh]r|a|img|span|strong|em|u|s|su[bp])$/,
          ),
        onattribute: (name, value) => expect(allowed[name]?.test(value), `${name}=${value}`).toBe(true),
      }).end(html);
    }),
    { seed: 4, numRuns: 3000 },
  );
});
