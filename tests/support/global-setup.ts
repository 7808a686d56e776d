import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { openInstallation, setUpIfNew } from '@/server/app/installation';
import { readSettings } from '@/server/platform/settings';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** Migrates once. Each worker copies the database. */
export default async function setUp(project: TestProject) {
  const scratch = mkdtempSync(join(tmpdir(), 'shanlu-test-'));
  const runtime = await openInstallation(
    readSettings({ DATA_DIR: join(scratch, 'template'), DATABASE_URL: process.env.TEST_DATABASE_URL }),
  );
  await setUpIfNew(runtime);
  await runtime.database.close();
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
