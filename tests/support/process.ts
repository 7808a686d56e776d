import { execFile, fork, spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { freePort } from './ports';

type Env = Record<string, string>;

const envWith = (env: Env) => ({ PATH: process.env.PATH, LOG_LEVEL: 'error', LOG_TO: 'stdout', ...env });

/** Runs the built command line to its end. */
export function shanlu(args: string[], env: Env) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['bin/shanlu.js', ...args], {
    env: envWith(env),
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

/** The same, while the test goes on. It rejects if the command fails. */
export async function shanluAside(args: string[], env: Env) {
  return (await promisify(execFile)(process.execPath, ['bin/shanlu.js', ...args], { env: envWith(env) })).stdout;
}

/** Starts the built server as an operator would, and waits until it says that it is up. `PORT` in a setting stands for its port. */
export const startServer = (settings: Env, ...flags: string[]) => startServerIn(undefined, settings, ...flags);

/** The same for the build in another folder. */
export async function startServerIn(cwd: string | undefined, settings: Env, ...flags: string[]) {
  const port = String(await freePort());
  const env = {
    PORT: port,
    ...settings,
    ...(settings.PUBLIC_URL && { PUBLIC_URL: settings.PUBLIC_URL.replace('PORT', port) }),
  };
  return untilStarted(spawn(process.execPath, ['bin/shanlu.js', 'start', ...flags], { cwd, env: envWith(env) }));
}

/** A process for tests that need fresh data, but no process of their own. It saves most of a start. */
export function startHost() {
  const child = fork('tests/support/installations-host.js', { env: envWith({}), execArgv: [] });
  const exited = once(child, 'exit');
  return {
    /** Ends the installation that was last opened of the same kind. */
    async open(kind: 'demo' | 'empty', settings: Env): Promise<string> {
      child.send({ kind, env: envWith({ PORT: String(await freePort()), BACKUP_KEEP: '0', ...settings }) });
      const [url] = await Promise.race([
        once(child, 'message'),
        exited.then(() => Promise.reject(new Error('The server ended'))),
      ]);
      return url;
    },
    async stop() {
      if (child.connected) child.disconnect();
      await exited;
    },
  };
}

export async function untilStarted(child: ChildProcessWithoutNullStreams) {
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        const address = /已启动：(\S+)\n/.exec((output += text))?.[1];
        if (address) resolve(address);
      });
    }
    exited.then(() => reject(new Error(output)), reject);
  });
  return {
    url,
    pid: child.pid,
    output: () => output,
    exited: exited.then(([status]) => status),
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      const [status] = await exited;
      return status;
    },
  };
}
