import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { createServer, request, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { Runtime } from '@/server/platform/context';
import { StartupError } from '@/server/platform/settings';
import { randomToken, sha256 } from '@/server/platform/vault';
import { runTask, task, type Task, type TaskResult } from './tasks';
import { explain } from './terminal';

// Only one process can open the embedded database, so a command asks the running server to do its work.
// Whoever can read the token file can read the data beside it too.

const tokenFile = (dataDir: string): string => join(dataDir, 'control.json');

/** Returns the way to stop, which cuts short a task that is under way. */
export async function acceptTasks(runtime: Runtime): Promise<() => Promise<void>> {
  const token = randomToken();
  const stopping = new AbortController();
  async function answer(incoming: IncomingMessage): Promise<TaskResult> {
    if (sha256(incoming.headers.authorization ?? '') !== sha256(token)) return { ok: false, lines: ['口令不正确'] };
    return runTask(runtime, task.parse(await json(incoming)), stopping.signal);
  }
  const reasonFor = (error: unknown): string =>
    stopping.signal.aborted ? '服务正在停止，命令没有做完。请再运行一次' : explain(error);
  const server = createServer((incoming, response) => {
    void answer(incoming)
      .catch((error: unknown) => ({ ok: false, lines: [reasonFor(error)] }))
      .then((result) => response.setHeader('connection', 'close').end(JSON.stringify(result)));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const path = tokenFile(runtime.settings.dataDir);
  const removeToken = (): Promise<void> => rm(path, { force: true, maxRetries: 5 });
  try {
    await removeToken();
    writeFileSync(path, JSON.stringify({ port: (server.address() as AddressInfo).port, token }), { mode: 0o600 });
  } catch (error) {
    server.close();
    throw error;
  }
  return async () => {
    stopping.abort();
    await once(server.close(), 'close');
    await removeToken();
  };
}

export async function askRunningServer(dataDir: string, asked: Task): Promise<TaskResult> {
  try {
    const { port, token } = JSON.parse(readFileSync(tokenFile(dataDir), 'utf8')) as { port: number; token: string };
    const sent = request({ host: '127.0.0.1', port, method: 'POST', headers: { authorization: token } }).end(
      JSON.stringify(asked),
    );
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    return (await json(response)) as TaskResult;
  } catch (error) {
    throw new StartupError(`数据目录 ${dataDir} 正由另一个善录进程使用，它现在没有应答。请稍后再试`, { cause: error });
  }
}
