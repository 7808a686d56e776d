#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';

// Where memory is plentiful V8 lets the heap reach four times what is in use, which a large import takes past a gigabyte.
setFlagsFromString('--heap-growing-percent=25');
await import('../dist/server/app/cli.js');
