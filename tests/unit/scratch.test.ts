import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { spooled } from '@/server/platform/files/scratch';

test('uploads that fail at their first byte leave no file', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shanlu-scratch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const broken = () =>
    new Readable({
      read() {
        this.destroy(new Error('cut off'));
      },
    });
  await Promise.all(
    Array.from({ length: 200 }, () => expect(spooled(folder, broken(), async () => {})).rejects.toThrow('cut off')),
  );
  // A whole one comes after any open that is still under way.
  await spooled(folder, Readable.from(['x']), async () => {});
  expect(readdirSync(folder)).toEqual([]);
});
