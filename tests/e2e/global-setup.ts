import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from '../support/process';

/** Makes the demo and a new installation once, for the tests to copy. */
export default async function setUp() {
  const scratch = (process.env.E2E_SCRATCH = mkdtempSync(join(tmpdir(), 'shanlu-e2e-')));
  const servers = await Promise.all([
    startServer({ DATA_DIR: join(scratch, 'demo') }, '--demo'),
    startServer({ DATA_DIR: join(scratch, 'empty'), ADMIN_PASSWORD: 'shanlu-demo' }),
  ]);
  for (const server of servers) await server.stop();
  return () => rmSync(scratch, { recursive: true, force: true });
}
