import type { Runtime } from '../context';
import { readNote } from './notes';

/** When the first tenant's administrator showed that the key is on paper, if they have. */
export async function sheetConfirmedAt(runtime: Runtime): Promise<Date | undefined> {
  const time = await readNote(runtime, 'recovery-sheet');
  return time === undefined ? undefined : new Date(time);
}

/** The demo's data is made up, so nobody is asked to keep its key. */
export const isSheetDue = async (runtime: Runtime): Promise<boolean> =>
  !runtime.settings.demo && !(await sheetConfirmedAt(runtime));
