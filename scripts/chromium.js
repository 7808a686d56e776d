import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The machine's own Chromium. Undefined leaves the choice to Playwright's download. */
export function chromiumPath() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'));
  return process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));
}
