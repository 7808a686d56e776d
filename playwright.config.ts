import { defineConfig } from '@playwright/test';
import { chromiumPath } from './scripts/chromium.js';
import { QUICK_JOURNEYS } from './tests/quick';

export default defineConfig({
  testDir: 'tests/e2e',
  outputDir: 'test-results/browser',
  globalSetup: './tests/e2e/global-setup.ts',
  projects: [
    { name: 'quick', testMatch: QUICK_JOURNEYS },
    { name: 'full', testIgnore: QUICK_JOURNEYS },
  ],
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: 'list',
  use: {
    locale: 'zh-CN',
    viewport: { width: 1360, height: 860 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: chromiumPath(),
      // A name that is not localhost, so that the browser treats it as another computer in the office.
      args: ['--host-resolver-rules=MAP office-pc.test 127.0.0.1', '--no-proxy-server'],
    },
  },
});
