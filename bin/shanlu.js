#!/usr/bin/env node
await import('../dist/server/app/cli.js');
