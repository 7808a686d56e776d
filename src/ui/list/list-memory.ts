import { holdsIdNumber } from '@/domain/values/resident-id';

// A list's filters, sort and page, kept for the way back from a record.

const keyOf = (path: string): string => `shanlu.list:${path}`;

/** An ID number that someone typed into a search box is left out of the browser's storage. */
export const rememberList = (path: string, search: string): void =>
  sessionStorage.setItem(keyOf(path), holdsIdNumber([...new URLSearchParams(search).values()].join()) ? '' : search);
export const recallList = (path: string): string => sessionStorage.getItem(keyOf(path)) ?? '';

/** The menu opens a list afresh, unless the list has asked for this. */
export const keepList = (path: string): void => sessionStorage.setItem(`${keyOf(path)}:kept`, 'true');

export function forgetList(path: string): void {
  if (!sessionStorage.getItem(`${keyOf(path)}:kept`)) sessionStorage.removeItem(keyOf(path));
}
