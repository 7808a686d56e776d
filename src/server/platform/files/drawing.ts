import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import pLimit from 'p-limit';
import { startProcess } from '../package';
import { conflict } from '../refusal';
import type { Drawing, Outcome, Report } from './drawing-process';

// Pictures are drawn one at a time, in a process of their own: only a process that ends gives all its memory back.

const IDLE_MS = 30_000;
const TIME_LIMIT_MS = 120_000;
/** A process that has grown beyond this is replaced. */
const MOST_RESIDENT_BYTES = 150 * 2 ** 20;

const oneAtATime = pLimit(1);
let resting: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;

function wake(): ChildProcess {
  const { child, timer } = resting ?? {};
  clearTimeout(timer);
  resting = undefined;
  // A failure shows as a drawing that gets no report.
  return child?.connected ? child : startProcess('./drawing-process', import.meta.url).on('error', () => {});
}

/** It ends by itself once its parent has, so a resting one need not keep a command from exiting. */
function rest(child: ChildProcess): void {
  child.unref();
  child.channel?.unref();
  resting = { child, timer: setTimeout(() => child.connected && child.disconnect(), IDLE_MS).unref() };
}

async function drawNow(drawing: Drawing): Promise<Outcome> {
  const child = wake();
  const ended = new AbortController();
  const giveUp = (): void => ended.abort();
  const timer = setTimeout(giveUp, TIME_LIMIT_MS);
  child.once('exit', giveUp).send(drawing);
  const [report] = (await once(child, 'message', { signal: ended.signal }).catch(() => [])) as [Report?];
  clearTimeout(timer);
  child.off('exit', giveUp);
  if (report && report.residentBytes <= MOST_RESIDENT_BYTES) rest(child);
  else child.kill('SIGKILL');
  if (!report) throw conflict('图片没能处理完，请稍后再试，或把它缩小一些');
  return report;
}

export const draw = (drawing: Drawing): Promise<Outcome> => oneAtATime(drawNow, drawing);
