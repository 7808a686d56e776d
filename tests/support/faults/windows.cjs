// Preloaded into a server: the ways in which Windows' files are known to differ.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { isMainThread } = require('node:worker_threads');

const refusal = (call) => Object.assign(new Error(`EPERM: operation not permitted, ${call}`), { code: 'EPERM' });
const { openSync, fsyncSync, renameSync } = fs;
const { rename } = fs.promises;

const flagsOf = new Map();
fs.openSync = (path, flags, mode) => {
  const descriptor = openSync(path, flags, mode);
  flagsOf.set(descriptor, flags);
  return descriptor;
};

// Only a file that is open for writing can be synced, so no directory can.
fs.fsyncSync = (descriptor) => {
  const flags = flagsOf.get(descriptor);
  const isReadOnly = typeof flags === 'number' && !(flags & (fs.constants.O_WRONLY | fs.constants.O_RDWR));
  if (isReadOnly || fs.fstatSync(descriptor).isDirectory()) throw refusal('fsync');
  fsyncSync(descriptor);
};

// A virus scanner has each new file open when it is first renamed.
const scanned = new Set();
function scan(path) {
  if (scanned.delete(path)) return;
  scanned.add(path);
  throw refusal('rename');
}
fs.renameSync = (from, to) => (scan(from), renameSync(from, to));
fs.promises.rename = async (from, to) => (scan(from), rename(from, to));

if (isMainThread) {
  const locks = require('fs-native-extensions');
  const { tryLock } = locks;
  locks.tryLock = (descriptor) => {
    if (flagsOf.get(descriptor) === 'a') throw refusal('LockFileEx');
    return tryLock(descriptor);
  };
}

delete process.getuid;
syncBuiltinESMExports();
