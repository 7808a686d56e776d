import { closeSync, fstatSync, mkdirSync, openSync, renameSync, truncateSync, writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { format, stripVTControlCharacters } from 'node:util';
import type { Settings } from '@/server/platform/settings';

const MAX_FILE_BYTES = 10 * 2 ** 20;
const WARN_LEVEL = 40;

export const logPathOf = ({ dataDir }: Pick<Settings, 'dataDir'>): string => join(dataDir, 'logs', 'shanlu.log');

/**
 * A file that gives way to a new one at `maxBytes`, and is then kept as the one before.
 * A line that cannot be written is dropped and the next one tried, so a full disk neither stops the server nor ends the log.
 */
export function logFile(path: string, maxBytes = MAX_FILE_BYTES): Writable {
  let file: { descriptor: number; size: number } | undefined;
  function open(): NonNullable<typeof file> {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const descriptor = openSync(path, 'a', 0o600);
    return { descriptor, size: fstatSync(descriptor).size };
  }
  function startAnew(descriptor: number): void {
    file = undefined;
    closeSync(descriptor);
    try {
      renameSync(path, path.replace(/\.log$/, '.previous.log'));
    } catch {
      // Windows renames no file that is open in an editor, and the limit must hold all the same.
      truncateSync(path);
    }
  }
  return new Writable({
    write(line: Buffer, _encoding, done) {
      try {
        file ??= open();
        if (file.size + line.length > maxBytes) startAnew(file.descriptor);
        file ??= open();
        file.size += writeSync(file.descriptor, line);
      } catch {
        // There is nowhere left to report it.
      }
      done();
    },
  });
}

/** Opens the server's log, and sends there what Node and the libraries would print. */
export function openLog(settings: Settings): Writable {
  const log = settings.logTo === 'stdout' ? process.stdout : logFile(logPathOf(settings));
  function warn(...words: unknown[]): void {
    if (['silent', 'error'].includes(settings.logLevel)) return;
    const msg = stripVTControlCharacters(format(...words));
    log.write(`${JSON.stringify({ level: WARN_LEVEL, time: Date.now(), msg })}\n`);
  }
  Object.assign(console, { info: warn, warn, error: warn });
  process.removeAllListeners('warning').on('warning', ({ name, message }) => warn(`${name}: ${message}`));
  return log;
}
