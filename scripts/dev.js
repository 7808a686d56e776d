// The demo from source: Vite with hot reload on port 3000, in front of the server, which restarts on a change.
import { spawn } from 'node:child_process';

const env = { ...process.env, PORT: '3001', LOG_TO: 'stdout', PUBLIC_URL: 'http://localhost:3000' };
const children = [
  spawn(process.execPath, ['node_modules/tsx/dist/cli.mjs', 'watch', 'src/server/app/cli.ts', 'start', '--demo'], {
    stdio: 'inherit',
    env,
  }),
  spawn(process.execPath, ['node_modules/vite/bin/vite.js'], { stdio: 'inherit' }),
];
const stop = () => children.forEach((child) => child.kill());
for (const child of children) child.on('exit', stop);
process.on('SIGTERM', stop);
