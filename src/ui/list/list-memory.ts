// A list's filters, sort and page, kept for the way back from a record.

const keyOf = (path: string): string => `shanlu.list:${path}`;

export const rememberList = (path: string, search: string): void => sessionStorage.setItem(keyOf(path), search);
export const recallList = (path: string): string => sessionStorage.getItem(keyOf(path)) ?? '';
export const forgetList = (path: string): void => sessionStorage.removeItem(keyOf(path));
