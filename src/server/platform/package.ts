import { fork, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Worker, type WorkerOptions } from 'node:worker_threads';

/** A path inside the package. `dist/` mirrors `src/`, so this holds for both. */
export const packagePath = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string };

/** Starts the module `name` beside `from` in a worker thread, from the build or, in development, from source. */
export function startWorker(name: string, from: string, options: WorkerOptions): Worker {
  if (!from.endsWith('.ts')) return new Worker(new URL(`${name}.js`, from), options);
  const source = JSON.stringify(new URL(`${name}.ts`, from).href);
  return new Worker(`import('tsx/esm/api').then((tsx) => (tsx.register(), import(${source})))`, {
    ...options,
    eval: true,
  });
}

/** The same in a process of its own. */
export function startProcess(name: string, from: string): ChildProcess {
  const isSource = from.endsWith('.ts');
  const path = fileURLToPath(new URL(`${name}.${isSource ? 'ts' : 'js'}`, from));
  return fork(path, { execArgv: isSource ? ['--import', 'tsx'] : [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
}
