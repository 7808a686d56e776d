import { findProgram } from './programs.js';

/** The machine's own Chromium. Undefined leaves the choice to Playwright's download. */
export const chromiumPath = () => process.env.CHROMIUM_PATH || findProgram('chromium');
