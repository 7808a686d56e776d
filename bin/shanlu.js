#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';

// By default V8 spends seconds on optimising parts of the embedded database that only its start runs.
setFlagsFromString('--wasm-tiering-budget=30000000');
// V8 takes a call's short-lived objects for lasting ones. They then keep each page's rows until a full collection.
setFlagsFromString('--no-allocation-site-pretenuring');
await import('../dist/server/app/cli.js');
// Where memory is plentiful V8 lets the heap reach four times what is in use, which a large import takes past a gigabyte.
// Set before the modules are loaded, this would double the time that they take.
setFlagsFromString('--heap-growing-percent=25');
