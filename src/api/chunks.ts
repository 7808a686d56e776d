const CHUNK_TIMEOUT_MS = 120_000;

export class ChunkLoadError extends Error {}

/** Loads a part of the app. It fails when the network does, or when an upgrade has replaced the file. */
export function loadChunk<Module>(load: () => Promise<Module>): Promise<Module> {
  return new Promise((resolve, reject) => {
    const fail = (cause?: unknown): void => reject(new ChunkLoadError('页面加载失败', { cause }));
    const timer = setTimeout(fail, CHUNK_TIMEOUT_MS);
    load()
      .then(resolve, fail)
      .finally(() => clearTimeout(timer));
  });
}
