import { buffer } from 'node:stream/consumers';
import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { workbookOfSheets, type OutSheet } from '@/server/platform/sheets/writer';
import { unzip } from '../support/archives';

const written = (...sheets: OutSheet[]) => buffer(workbookOfSheets('表', sheets).body);
const sheetsIn = (bytes: Buffer) =>
  Object.entries(xlsx.read(bytes).Sheets).map(([name, sheet]) => [
    name,
    xlsx.utils.sheet_to_json(sheet, { header: 1 }),
  ]);

test('no character that XML forbids is written, wherever a user typed it', async () => {
  const typed = '甲\ufffe\uffff\u0001乙';
  const columns = [{ header: typed, format: 'text' as const, choices: [typed] }];
  const bytes = await written({ title: typed, columns, batches: [[[typed], ['_x00\ufffe41_'], ['行\n𠮷']]] });
  // The production Char of XML 1.0.
  const forbidden = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
  expect([...(await unzip(bytes))].filter(([, xml]) => forbidden.test(String(xml))).map(([name]) => name)).toEqual([]);
  expect(String((await unzip(bytes)).get('xl/worksheets/sheet1.xml'))).toContain('_x005F_x0041_');
  expect(sheetsIn(bytes)).toEqual([['甲乙', [['甲乙'], ['甲乙'], [expect.anything()], ['行\n𠮷']]]]);
});

test('rows beyond what a sheet holds go on in further sheets, under the header', async () => {
  const columns = [{ header: '号', format: 'integer' as const }];
  const long = '长'.repeat(31);
  const bytes = await written(
    { title: '明细', columns, mostRows: 2, batches: [[[1]], [[2], [3], [4]], []] },
    { title: long, columns, mostRows: 1, batches: [[[5], [6]]] },
  );
  expect(sheetsIn(bytes)).toEqual([
    ['明细', [['号'], [1], [2]]],
    ['明细（2）', [['号'], [3], [4]]],
    [long, [['号'], [5]]],
    [`${long.slice(3)}（2）`, [['号'], [6]]],
  ]);
});
