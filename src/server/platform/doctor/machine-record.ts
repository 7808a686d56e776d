import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { renameWhenFree } from '../disk';
import type { Settings } from '../settings';

// What a server has seen of its own disk and clock. It is a file, so that neither a restore nor another server inherits it.

const machineRecord = z.object({
  /** Free bytes, once a day. */
  disk: z.array(z.object({ time: z.number(), free: z.number() })),
  seenAt: z.number().optional(),
  setBack: z.object({ from: z.number(), to: z.number() }).optional(),
});
export type MachineRecord = z.output<typeof machineRecord>;

const pathOf = ({ dataDir }: Settings): string => join(dataDir, 'machine.json');

/** One that is missing or damaged starts afresh. */
export const readMachineRecord = (settings: Settings): Promise<MachineRecord> =>
  readFile(pathOf(settings), 'utf8')
    .then((text) => machineRecord.parse(JSON.parse(text)))
    .catch(() => ({ disk: [] }));

export async function writeMachineRecord(settings: Settings, record: MachineRecord): Promise<void> {
  const path = pathOf(settings);
  await writeFile(`${path}.new`, JSON.stringify(record));
  await renameWhenFree(`${path}.new`, path);
}
