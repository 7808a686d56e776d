import { create, isCancel, type AxiosRequestConfig, type AxiosResponse } from 'axios';
import type { Call, InputOf, OutputOf } from '@/domain/wire/call';
import type { Envelope, LiveChange } from '@/domain/wire/envelope';
import { bus } from './bus';
import { errorOfEnvelope, toApiError, type ApiError } from './errors';

declare module 'axios' {
  interface AxiosRequestConfig {
    /** The caller shows the failure itself, so no toast does. */
    quiet?: boolean;
  }
}

const TIMEOUT_MS = 25_000;

/** What every request says about who is asking. The app keeps it up to date. */
export const credentials: { token?: string; tenantId: number; unitId?: number } = { tenantId: 1 };

export const serviceOf = (path: string): string => path.split('/').at(-2) ?? '';

function eventOf(path: string): LiveChange['event'] {
  if (path.endsWith('Create')) return 'dataCreated';
  if (path.endsWith('Update')) return 'dataUpdated';
  return path.endsWith('Delete') ? 'dataDeleted' : 'actionCompleted';
}

function fail(error: ApiError, config?: AxiosRequestConfig): never {
  if (error.status === 401) bus.emit('tokenRefused');
  else if (!config?.quiet) bus.emit('requestFailed', error);
  throw error;
}

const http = create({ timeout: TIMEOUT_MS, paramsSerializer: { indexes: null } });

http.interceptors.request.use((config) => {
  config.headers.set({
    Authorization: `Bearer ${credentials.token}`,
    'Abp-TenantId': credentials.tenantId,
    'Abp-OrganizationUnitId': credentials.unitId ?? '',
    // Asked for always; the server grants it to the foundation's staff alone.
    'Abp-PlatformMode': 'true',
    '.AspNetCore.Culture': 'zh-Hans',
  });
  return config;
});

http.interceptors.response.use(
  (response: AxiosResponse<Partial<Envelope> | null>) => {
    const { config, data, status } = response;
    if (config.responseType !== 'blob' && !data?.success) fail(errorOfEnvelope(status, data), config);
    if (config.method !== 'get') bus.emit(eventOf(config.url ?? ''), serviceOf(config.url ?? ''));
    return response;
  },
  async (error: Error & { config?: AxiosRequestConfig }) => {
    const { config } = error;
    if (isCancel(error)) throw error;
    fail(await toApiError(error), config);
  },
);

/** A write that got no answer keeps its key, so that trying again cannot do it twice. */
const unanswered = new Map<string, string>();
/** The keys of the writes that are on their way. */
export const awaitedKeys = new Set<string>();
export const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join('-');

/** A failure that does not say whether the server did the write. */
export function mayHaveBeenDone(error: unknown): boolean {
  const { status = 0 } = error as Partial<ApiError>;
  return status === 0 || status >= 500;
}

export interface RequestOptions {
  quiet?: boolean;
  signal?: AbortSignal;
  /** In milliseconds, for a call that waits for an outside service. 0 is none. */
  timeout?: number;
  /** A write's `Idempotency-Key`, where its caller keeps that itself. */
  key?: string;
}

function configOf(call: Call, input: unknown): AxiosRequestConfig {
  const hasBody = !call.multipart && (call.method === 'POST' || call.method === 'PUT');
  const url = call.path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent((input as Record<string, string>)[name] ?? ''),
  );
  return { method: call.method, url, [hasBody ? 'data' : 'params']: input };
}

const identityOf = (call: Call, input: unknown): string => JSON.stringify([call.path, input]);

async function send<C extends Call>(
  call: C,
  input: InputOf<C>,
  { key: ownKey, ...options }: AxiosRequestConfig & Pick<RequestOptions, 'key'> = {},
  write = identityOf(call, input),
): Promise<OutputOf<C>> {
  const key = call.method === 'GET' ? undefined : (ownKey ?? unanswered.get(write) ?? newKey());
  unanswered.delete(write);
  if (key) awaitedKeys.add(key);
  try {
    const { data } = await http.request<Envelope<OutputOf<C>>>({
      ...configOf(call, input),
      ...options,
      headers: { 'Idempotency-Key': key },
    });
    return data.result;
  } catch (error) {
    if (key && !ownKey && mayHaveBeenDone(error)) unanswered.set(write, key);
    throw error;
  } finally {
    if (key && awaitedKeys.delete(key)) bus.emit('answered', key);
  }
}

/** The latest write, until it is answered. A double click can outrun the render that disables its button. */
let underWay: { write: string; answer: Promise<unknown> } | undefined;

export async function request<C extends Call>(
  call: C,
  input: InputOf<C>,
  options?: RequestOptions,
): Promise<OutputOf<C>> {
  // A request that its caller may abort is not shared with another.
  if (call.method === 'GET' || options?.signal) return send(call, input, options);
  const write = identityOf(call, input);
  if (underWay?.write !== write) underWay = { write, answer: send(call, input, options) };
  const { answer } = underWay;
  try {
    return (await answer) as OutputOf<C>;
  } finally {
    if (underWay?.answer === answer) underWay = undefined;
  }
}

/** Sends files, with progress from 0 to 1 in place of a time-out. */
export async function upload<C extends Call>(
  call: C,
  input: InputOf<C>,
  files: File[],
  options?: RequestOptions & { onProgress?: (done: number) => void },
): Promise<OutputOf<C>> {
  const form = new FormData();
  for (const file of files) form.append('file', file);
  const { onProgress, ...rest } = options ?? {};
  const config: AxiosRequestConfig = {
    ...rest,
    data: form,
    timeout: 0,
    onUploadProgress: ({ progress = 0 }) => onProgress?.(progress),
  };
  const sent = files.map(({ name, size, lastModified }) => [name, size, lastModified]);
  return send(call, input, config, identityOf(call, [input, sent]));
}

export async function download<C extends Call>(call: C, input: InputOf<C>): Promise<void> {
  const { data, headers } = await http.request<Blob>({ ...configOf(call, input), responseType: 'blob', timeout: 0 });
  const fileName = decodeURIComponent(/filename\*=UTF-8''(.*)/.exec(String(headers['content-disposition']))?.[1] ?? '');
  saveFile(data, fileName);
}

export function saveFile(data: Blob, fileName: string): void {
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(data), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The address of a file for an image or a link, which the session cookie opens. */
export const urlOf = <C extends Call>(call: C, input: InputOf<C>): string => http.getUri(configOf(call, input));
