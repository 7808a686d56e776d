import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { inspect } from 'node:util';
import { DatabaseStopped } from '@/server/platform/database/embedded';
import { isDiskFull } from '@/server/platform/disk';
import { StartupError } from '@/server/platform/settings';

/** SIGHUP is a closed terminal, on Windows too, and SIGBREAK is its Ctrl+Break. */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGBREAK'];
/** Under npm one Ctrl+C arrives twice, from the terminal and from npm. A later one is somebody insisting. */
const ECHO_MS = 1000;
const INTERRUPTED = 130;

// A write to a terminal that has been closed fails, and must not cut the stop short.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

// At its exit Node restores a terminal's modes, and aborts if the terminal is gone. It passes over a closed descriptor.
const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
process.on('exit', () => {
  for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
});

export const say = (...lines: string[]): void => void process.stdout.write(`${lines.join('\n')}\n`);

/** From now on a request to stop aborts the signal, and no longer ends the process. */
export function stopRequest(): AbortSignal {
  const stop = new AbortController();
  let firstAt: number | undefined;
  for (const name of STOP_SIGNALS)
    process.on(name, () => {
      firstAt ??= performance.now();
      if (name === 'SIGINT' && performance.now() - firstAt > ECHO_MS) process.exit(INTERRUPTED);
      stop.abort();
    });
  return stop.signal;
}

function stoppedDatabaseBehind(error: unknown): DatabaseStopped | undefined {
  if (error instanceof DatabaseStopped) return error;
  return error instanceof Error ? stoppedDatabaseBehind(error.cause) : undefined;
}

/** What an operator is told of an error. Only an unforeseen one shows its stack. */
export function explain(error: unknown): string {
  const known = error instanceof StartupError ? error : stoppedDatabaseBehind(error);
  if (known) return known.message;
  if (isDiskFull(error)) return '磁盘已满，无法继续。已经保存的数据都在：请腾出至少 1 GB 空间，再运行一次';
  return `善录遇到了意外的错误：\n${inspect(error)}`;
}

export function reportFailure(error: unknown): void {
  process.stderr.write(`${explain(error)}\n`);
  process.exitCode = 1;
}
