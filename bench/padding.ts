import { deepEqual } from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import * as xlsx from '@e965/xlsx';
import { ZipFile } from 'yazl';
import { Client } from '../tests/support/client';
import { startServer } from '../tests/support/process';
import { DONATIONS } from './calls';
import { figure, printHead, printRow, time, verdict } from './measure';
import { query, workFolder } from './site';

const HEADER = ['到账日期', '捐赠人', '金额', '备注'];
const LAST_ROW = 1_048_576;
const giftNo = (n: number, remark = '') => ['2001-01-01', `虚构捐赠人${n}`, String(1 + (n % 997)), remark];
const numbers = (howMany: number) => Array.from({ length: howMany }, (_, n) => n);

const csv = (rows: string[][], padding = 0) =>
  Buffer.from([HEADER, ...rows].map((row) => row.join() + ','.repeat(padding)).join('\n'));

/** A workbook whose rows after `rows` are formatted and empty, down to row `last`, which holds `stray` if given. */
function workbook(rows: string[][], last = 0, stray?: string[]): Promise<Buffer> {
  function* sheet() {
    let xml = '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>';
    for (let no = 1; no <= Math.max(rows.length + 1, last); no++) {
      const texts = no === 1 ? HEADER : no === last ? stray : rows[no - 2];
      const cells = Array.from(texts ? 'ABCD' : 'ABCDEFGHIJ', (column, index) =>
        texts
          ? `<c r="${column}${no}" t="inlineStr"><is><t>${texts[index]}</t></is></c>`
          : `<c r="${column}${no}" s="0"/>`,
      );
      xml += `<row r="${no}">${cells.join('')}</row>`;
      if (no % 1000 > 0) continue;
      yield Buffer.from(xml);
      xml = '';
    }
    yield Buffer.from(`${xml}</sheetData></worksheet>`);
  }
  const model = xlsx.write(xlsx.utils.book_new(xlsx.utils.aoa_to_sheet([HEADER])), { type: 'buffer' });
  const { keys, files } = xlsx.read(model, { bookFiles: true }) as any;
  const zip = new ZipFile();
  for (const name of (keys as string[]).filter((key) => /\.(xml|rels)$/.test(key))) {
    if (name.endsWith('sheet1.xml')) zip.addReadStream(Readable.from(sheet()), name);
    else zip.addBuffer(Buffer.from(files[name].content), name);
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** A preview, on a new server so that the growth of its memory is this file's. `rows` is undefined for a refusal. */
async function costOf(env: Record<string, string>, file: Buffer, rows?: number) {
  const server = await startServer(env);
  const memory = (name: string) =>
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))![1]) / 1024;
  try {
    const admin = await new Client(server.url).signIn('admin', env.ADMIN_PASSWORD!);
    const [before, start] = [memory('VmRSS'), performance.now()];
    const outcome = await admin.upload(`${DONATIONS}/Import`, { file }, { preview: true }).then(
      ({ counts }) => counts.Inserted,
      ({ message }) => /^400 .*(第 500 列|200,000 行)/.test(message) || message,
    );
    deepEqual(outcome, rows ?? true);
    return { ms: performance.now() - start, size: file.length / 2 ** 20, memory: memory('VmHWM') - before };
  } finally {
    await server.stop();
  }
}

export async function measurePadding() {
  const cluster = process.env.TEST_DATABASE_URL!;
  await query(cluster, 'drop database if exists bench_empty');
  await query(cluster, 'create database bench_empty');
  const env = {
    DATA_DIR: join(workFolder, 'bench_empty'),
    DATABASE_URL: new URL('bench_empty', cluster).href,
    ADMIN_PASSWORD: 'shanlu-bench',
    BACKUP_KEEP: '0',
  };
  printHead('Preview of', 'Size', 'Time', 'More memory', 'Target');
  async function measure(name: string, file: Buffer, rows?: number, clean?: { ms: number }) {
    const { ms, size, memory } = await costOf(env, file, rows);
    const targets = clean && [
      verdict('within 300 MB', memory <= 300),
      verdict("the clean file's time", ms <= clean.ms),
    ];
    printRow(name, `${figure(size)} MB`, time(ms), `${figure(memory)} MB`, targets?.join('; ') ?? '');
    return { ms };
  }
  const gifts = (howMany: number, remark: (n: number) => string = () => '') =>
    numbers(howMany).map((n) => giftNo(n, remark(n)));

  const cleanText = await measure('A clean CSV of 200,000 rows', csv(gifts(200_000, () => '助学'.repeat(34))), 200_000);
  const padded = csv(gifts(3000), 16_380);
  await measure('3,000 rows padded with commas', padded, 3000, cleanText);
  await measure(
    'The same with a value in its last cell, refused',
    Buffer.concat([padded, Buffer.from('x')]),
    undefined,
    cleanText,
  );

  // Random digits, which do not compress, bring it to the size of the padded one.
  const noise = () =>
    numbers(16)
      .map(() => String(Math.random()).slice(2))
      .join('');
  const cleanBook = await measure('A clean xlsx of 200,000 rows', await workbook(gifts(200_000, noise)), 200_000);
  await measure('One row, formatted down to row 1,048,576', await workbook(gifts(1), LAST_ROW), 1, cleanBook);
  await measure(
    'The same with a gift in its last row, refused',
    await workbook(gifts(1), LAST_ROW, giftNo(1)),
    undefined,
    cleanBook,
  );
}
