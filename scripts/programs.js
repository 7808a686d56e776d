import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const isWindows = () => process.platform === 'win32';

/** The path of a program in one of `folders`, or else on PATH. */
export function findProgram(name, folders = []) {
  return [...folders, ...(process.env.PATH ?? '').split(delimiter)]
    .filter(Boolean)
    .map((folder) => join(folder, isWindows() ? `${name}.exe` : name))
    .find((path) => existsSync(path));
}

/** Runs a command to its end and returns its status. On Windows npm's programs are .cmd files, which need a shell. */
export async function runCommand([command, ...args], settings) {
  const options = { stdio: 'inherit', env: { ...process.env, ...settings } };
  const child = isWindows()
    ? spawn([command, ...args.map((arg) => `"${arg}"`)].join(' '), { ...options, shell: true })
    : spawn(command, args, options);
  const [status] = await once(child, 'exit');
  return status ?? 1;
}
