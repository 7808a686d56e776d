declare module 'fs-native-extensions' {
  /** Takes an exclusive lock that the system releases when the process ends, however it ends. */
  export function tryLock(fd: number): boolean;
}

declare module 'pg/lib/utils.js' {
  /** A parameter as the driver would send it. */
  const utils: { prepareValue: (value: unknown) => string | Buffer | null };
  export default utils;
}
