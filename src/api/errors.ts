import { isAxiosError } from 'axios';
import type { Envelope, WireError } from '@/domain/wire/envelope';

/** A failed call. Its message is fit to show; `status` is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly wire?: WireError,
  ) {
    super(message);
  }
}

export function errorOfEnvelope(status: number, body: unknown): ApiError {
  const wire = (body as Partial<Envelope> | null)?.error;
  return wire?.message
    ? new ApiError(status, wire.details || wire.message, wire)
    : new ApiError(status, '服务器返回的格式不正确，请稍后再试');
}

export async function toApiError(error: unknown): Promise<ApiError> {
  if (!isAxiosError<unknown>(error) || !error.response) {
    const isTimeout = isAxiosError(error) && (error.code === 'ECONNABORTED' || error.code === 'ETIMEDOUT');
    return new ApiError(0, isTimeout ? '请求超时，请稍后再试' : '网络连接失败，请检查网络后再试');
  }
  const { status, data } = error.response;
  // A refused download's envelope arrives as a file.
  return errorOfEnvelope(status, data instanceof Blob ? await new Response(data).json().catch(() => null) : data);
}
