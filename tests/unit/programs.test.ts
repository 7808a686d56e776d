import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { findProgram } from '../../scripts/programs.js';

test('on Windows the scripts look for a program with its .exe', () => {
  const folder = mkdtempSync(join(inject('scratch'), 'bin-'));
  for (const name of ['initdb', 'initdb.exe']) writeFileSync(join(folder, name), '');
  const platform = Object.getOwnPropertyDescriptor(process, 'platform')!;
  onTestFinished(() => void Object.defineProperty(process, 'platform', platform));
  Object.defineProperty(process, 'platform', { value: 'win32' });
  expect(findProgram('initdb', [undefined, folder])).toBe(join(folder, 'initdb.exe'));
});
