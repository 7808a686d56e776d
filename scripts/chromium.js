import { findProgram } from './programs.js';

// A test runner's workers do not get its arguments.
if (process.argv.includes('--headed')) process.env.HEADED = 'true';

/** The machine's own Chromium; its headless shell is lighter, having no windows. Undefined leaves it to Playwright's. */
export const chromiumPath = () =>
  process.env.CHROMIUM_PATH ||
  (!process.env.HEADED && findProgram('chromium-headless-shell')) ||
  findProgram('chromium');
