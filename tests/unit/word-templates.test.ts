import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { placeholders } from '@/domain/projects/placeholders';
import { checkTemplate } from '@/server/platform/word/template';
import { wordFile } from '../support/word';

const upload = (file: Buffer, known = placeholders.Main) =>
  checkTemplate(file, known).catch(({ status, details }) => Promise.reject(new Error(`${status} ${details}`)));

function workbook(): Buffer {
  const book = xlsx.utils.book_new();
  xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet([['{项目名称}']]));
  return xlsx.write(book, { type: 'buffer' });
}

test('a template may use every placeholder', async () => {
  const { texts, lists } = placeholders.Addendum;
  const braced = (names: readonly string[]) => names.map((name) => `{${name}}`).join('');
  const repeated = Object.entries(lists).map(([list, names]) => braced([`#${list}`, ...names, `/${list}`]));
  await expect(upload(wordFile([braced(texts), ...repeated]), placeholders.Addendum)).resolves.toBeUndefined();
});

test.each([
  [['{乙方名字}', '{金额总计}'], '不认识占位符 {乙方名字}；不认识占位符 {金额总计}'],
  [['{#预算明细}{项目名}{/预算明细}'], '不认识占位符 {项目名}'],
  [['{变更原因}'], '不认识占位符 {变更原因}'],
  [['{乙方名称', '{项目名称}'], '“{乙方名称”缺少右括号'],
  [['乙方名称}'], '“乙方名称}”缺少左括号'],
  [['{{乙方名称}}'], /乙方名称.*多了括号/],
  [['{#预算明细}{预算项}'], '{#预算明细} 后面缺少 {/预算明细}'],
  [['{#预算明细}{/拨款计划}'], '{#预算明细} 的结尾写成了 {/拨款计划}'],
  [['{预算项}'], '{预算项} 须放在 {#预算明细} 和 {/预算明细} 之间'],
  [['{预算明细}'], '{预算明细} 有多行'],
  [['{#预算明细}{#拨款计划}{/拨款计划}{/预算明细}'], '{#拨款计划} 不能放在 {#预算明细} 里面'],
  [['{@项目目标}'], '不认识占位符 {@项目目标}'],
  [['{^预算明细}{无}{/预算明细}'], '不认识占位符 {^预算明细}'],
  [['{constructor}', '{1+1}', '{=[ ]=}'], /\{constructor\}.*\{1\+1\}.*\{=\[\]=\}/],
  [['没有要填的'], '文件里没有占位符'],
  [['{项目背景}'.repeat(501)], '最多放 500 个占位符'],
  [[`{#预算明细}${'长'.repeat(100_001)}{/预算明细}`], '之间的内容太多'],
])('a template is refused with the name of what is wrong: %#', async (paragraphs, message) => {
  await expect(upload(wordFile(paragraphs))).rejects.toThrow(message);
});

test('a template is refused while it holds the comments or tracked changes of its review', async () => {
  const withPart = (name: string, xml: string) => upload(wordFile(['{项目名称}'], { [`word/${name}.xml`]: xml }));
  const comment = '<w:comment w:id="0"><w:p><w:r><w:t>这条可以让步</w:t></w:r></w:p></w:comment>';
  await expect(withPart('comments', `<w:comments>${comment}</w:comments>`)).rejects.toThrow(/^400 .*删除所有批注/);
  for (const mark of ['ins', 'del', 'moveFrom', 'moveTo'])
    await expect(withPart('header1', `<w:hdr><w:p><w:${mark} w:id="1"/></w:p></w:hdr>`)).rejects.toThrow('所有修订');
  await expect(withPart('comments', '<w:comments xmlns:w="w"/>')).resolves.toBeUndefined();
  await expect(withPart('styles', '<w:styles><w:insideH w:val="single"/></w:styles>')).resolves.toBeUndefined();
});

test('a template is refused if it is no Word file, or unpacks to too much, whatever it declares', async () => {
  for (const file of [Buffer.from('{项目名称}'), workbook(), wordFile(['{项目名称}']).subarray(9)])
    await expect(upload(file)).rejects.toThrow(/^400 这不是 .docx 文件/);
  const bomb = wordFile(['{项目名称}'], { 'word/big.xml': Buffer.alloc(3 * 2 ** 20) });
  await expect(upload(bomb)).rejects.toThrow(/^413 .*解压后超过了 3 MB/);
  const declaredSize = bomb.lastIndexOf('word/big.xml') - 22;
  bomb.writeUInt32LE(2 ** 31, declaredSize);
  await expect(upload(bomb)).rejects.toThrow(/^413 .*解压后超过了 20 MB/);
  bomb.writeUInt32LE(10, declaredSize);
  await expect(upload(bomb)).rejects.toThrow(/^400 .*已损坏/);
});
