import { fstatSync, fsyncSync } from 'node:fs';
import type { Extension } from '@electric-sql/pglite';
import { WAITS_FOR_HELD_MS } from '../disk';

/** The parts of Emscripten's file system for Node that are replaced. */
interface NodeFs {
  stream_ops: { fsync?: (stream: { nfd?: number; path: string }) => number };
  node_ops: { rename: (...args: unknown[]) => void };
}

/** Emscripten's numbers, which are not the system's. */
const ERRNO = { EACCES: 2, EBUSY: 10, EIO: 29, ENOSPC: 51, EPERM: 63 };
const HELD = new Set([ERRNO.EPERM, ERRNO.EACCES, ERRNO.EBUSY]);

/** Returns an errno, since PGlite swallows what is thrown and leaves PostgreSQL halfway through its work. */
function sync(descriptor: number): number {
  try {
    fsyncSync(descriptor);
    return 0;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // Windows cannot sync a directory, and has no need to.
    if (code === 'EPERM' && fstatSync(descriptor).isDirectory()) return 0;
    return code === 'ENOSPC' ? ERRNO.ENOSPC : ERRNO.EIO;
  }
}

/** PostgreSQL's own build for Windows waits for a held file. This one takes a refused rename of its log as fatal. */
function patiently(rename: NodeFs['node_ops']['rename']): typeof rename {
  return (...args) => {
    for (const wait of WAITS_FOR_HELD_MS) {
      try {
        return rename(...args);
      } catch (error) {
        if (!HELD.has((error as { errno: number }).errno)) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
      }
    }
    return rename(...args);
  };
}

/** Gives PGlite's file system the fsync that it lacks. As an extension, it is there before crash recovery needs it. */
export function durableDisk(onSync: (path: string) => void): Extension {
  function install(module: unknown): void {
    const { stream_ops: streams, node_ops: nodes } = (module as { NODEFS: NodeFs }).NODEFS;
    nodes.rename = patiently(nodes.rename);
    streams.fsync = ({ nfd, path }) => {
      onSync(path);
      return nfd === undefined ? 0 : sync(nfd);
    };
  }
  return {
    name: 'durable-disk',
    setup: async (_database, options: { preRun: unknown[] }) => ({
      emscriptenOpts: { ...options, preRun: [...options.preRun, install] },
    }),
  };
}
