// Serves one installation after another from the built code. A new process for each would spend ten seconds on
// loading and compiling what this one already has.
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import { promisify } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { openInstallation, setUpIfNew } from '../../dist/server/app/installation.js';
import { serve } from '../../dist/server/app/serve.js';
import { readSettings } from '../../dist/server/platform/settings.js';

// As bin/shanlu.js does.
setFlagsFromString('--wasm-tiering-budget=30000000');

// A hash takes a third of a second by design, and the same few people sign in hundreds of times.
const [scrypt, keys] = [promisify(crypto.scrypt), new Map()];
crypto.scrypt = (password, salt, length, cost, done) => {
  const given = JSON.stringify([password, salt, length, cost]);
  if (!keys.has(given)) keys.set(given, scrypt(password, salt, length, cost));
  keys.get(given).then((key) => done(null, key), done);
};
syncBuiltinESMExports();

const stops = new Map();

async function open({ kind, env }) {
  const runtime = await openInstallation(readSettings(env, kind === 'demo'));
  // Only now, since V8 keeps the compiled database while a thread uses it.
  await stops.get(kind)?.();
  await setUpIfNew(runtime);
  const stopServing = await serve(runtime, { logStream: process.stderr });
  stops.set(kind, () => stopServing().then(() => runtime.database.close()));
  process.send(runtime.settings.publicUrl);
}

process.on('message', (message) => void open(message));
process.on('disconnect', () => process.exit());
