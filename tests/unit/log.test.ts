import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { logFile } from '@/server/app/log';

const newFolder = () => join(mkdtempSync(join(inject('scratch'), 'log-')), 'logs');
const contentsOf = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

test('the log keeps its newest lines in two files of a limited size, across restarts', () => {
  const folder = newFolder();
  for (const lines of ['123', '4567']) {
    const log = logFile(join(folder, 'shanlu.log'), 4);
    for (const line of lines) log.write(`${line}\n`);
  }
  expect(contentsOf(folder)).toEqual({ 'shanlu.log': '7\n', 'shanlu.previous.log': '5\n6\n' });
});

test('the limit holds when the file cannot be renamed', () => {
  const folder = newFolder();
  mkdirSync(join(folder, 'shanlu.previous.log', 'in-the-way'), { recursive: true });
  const log = logFile(join(folder, 'shanlu.log'), 4);
  for (const line of '123') log.write(`${line}\n`);
  expect(readFileSync(join(folder, 'shanlu.log'), 'utf8')).toBe('3\n');
});

test('a line that cannot be written is dropped, and the log goes on afterwards', () => {
  const folder = newFolder();
  writeFileSync(folder, 'in the way');
  const log = logFile(join(folder, 'shanlu.log'));
  log.write('1\n');
  rmSync(folder);
  log.write('2\n');
  expect(contentsOf(folder)).toEqual({ 'shanlu.log': '2\n' });
});
