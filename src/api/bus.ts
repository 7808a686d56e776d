import mitt from 'mitt';
import type { LiveChange, LiveProgress } from '@/domain/wire/envelope';
import type { ApiError } from './errors';

/** The data events carry the service concerned, whether the change was made here or by someone else. */
export type BusEvents = Record<LiveChange['event'], string> & {
  /** The live stream was down, so anything may have changed. */
  reconnected: undefined;
  /** Of a write that this tab is waiting for. */
  progress: LiveProgress;
  /** The key of a write that is over, well or badly. */
  answered: string;
  requestFailed: ApiError;
  tokenRefused: undefined;
};

export const bus = mitt<BusEvents>();
