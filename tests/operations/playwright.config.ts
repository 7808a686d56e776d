import { defineConfig } from '@playwright/test';
import browserTests from '../../playwright.config';

// These need PostgreSQL and MinIO: `npm run test:operations`.
export default defineConfig({
  ...browserTests,
  testDir: '.',
  projects: [{ name: 'operations' }],
  globalSetup: '../e2e/global-setup.ts',
  outputDir: '../../test-results/operations',
  timeout: 600_000,
});
