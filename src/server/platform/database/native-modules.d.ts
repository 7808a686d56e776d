declare module 'fs-native-extensions' {
  /** Takes an exclusive lock that the system releases when the process ends, however it ends. */
  export function tryLock(fd: number): boolean;
}
