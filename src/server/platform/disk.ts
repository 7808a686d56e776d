import { rename } from 'node:fs/promises';
import { setTimeout as pause } from 'node:timers/promises';

/** Node's codes, and PostgreSQL's disk_full. */
const FULL_CODES = new Set(['ENOSPC', 'EDQUOT', '53100']);

export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return FULL_CODES.has((error as NodeJS.ErrnoException).code ?? '') || isDiskFull(error.cause);
}

export const DISK_FULL = '服务器的磁盘已满，暂时不能保存。请告诉管理员腾出空间，之后核对这次操作是否已经存上';

/** What Windows says of a file that a virus scanner or the indexer has open, as they do with every new one. */
export const HELD_CODES: readonly string[] = ['EPERM', 'EACCES', 'EBUSY'];
export const WAITS_FOR_HELD_MS: readonly number[] = [20, 50, 100, 200, 500, 1000, 2000, 5000];

/** A rename that waits some seconds for another program to let go of the file. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const wait of WAITS_FOR_HELD_MS) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!HELD_CODES.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      await pause(wait);
    }
  }
  return rename(from, to);
}
