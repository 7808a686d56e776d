// Preloaded into a server: while DATA_DIR holds a file named `full`, no file can grow.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const nodePath = require('node:path');

const { writeSync } = fs;
const mark = nodePath.join(process.env.DATA_DIR, 'full');

fs.writeSync = (descriptor, bytes, offset, length, position) => {
  const file = fs.existsSync(mark) && fs.fstatSync(descriptor);
  if (file && file.isFile() && (position ?? file.size) + (length ?? bytes.length) > file.size)
    throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' });
  return writeSync(descriptor, bytes, offset, length, position);
};
syncBuiltinESMExports();
