import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Envelope, WireError } from '@/domain/wire/envelope';
import { sqlState } from '../database/database';
import { DATABASE_AWAY, isDatabaseAway } from '../database/outage';
import { DISK_FULL, isDiskFull } from '../disk';
import { conflict, Refusal } from '../refusal';
import type { Download } from './route';

export function envelope(result: unknown, error: WireError | null = null): Envelope {
  const unAuthorizedRequest = error?.code === 401 || error?.code === 403;
  return { result: result ?? null, targetUrl: null, success: !error, error, unAuthorizedRequest, __abp: true };
}

export function sendDownload(
  reply: FastifyReply,
  { fileName, contentType, body, size, inline }: Download,
): FastifyReply {
  const encoded = encodeURIComponent(fileName.toWellFormed()).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  const ascii = fileName.replace(/[^\w.-]+/g, '_');
  if (size !== undefined) reply.header('content-length', size);
  return reply
    .header(
      'content-disposition',
      `${inline ? 'inline' : 'attachment'}; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    )
    .type(contentType)
    .send(body);
}

/** The pipeline checks these first and says more; this is for the request that loses a race. */
const DATABASE_REFUSALS: Record<string, string> = {
  '23505': '已经有一条相同的记录，请刷新后再试',
  '23503': '这条记录与其他记录有关联，不能删除或这样修改',
  '40P01': '有同事正在修改相同的记录，请再试一次',
};

export function asRefusal(error: FastifyError): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (isDiskFull(error)) return new Refusal(507, DISK_FULL);
  if (isDatabaseAway(error)) return new Refusal(503, DATABASE_AWAY);
  const fromDatabase = DATABASE_REFUSALS[sqlState(error) ?? ''];
  if (fromDatabase) return conflict(fromDatabase);
  if (error.code === 'FST_ERR_CTP_BODY_TOO_LARGE') return new Refusal(413, '请求内容过大：不能超过 4 MB，请分几次提交');
  if (error.statusCode === 413) return new Refusal(413, '请求内容过大');
  if (error.statusCode === 415) return new Refusal(400, '请求内容应为 JSON（Content-Type: application/json）');
  return error.statusCode && error.statusCode < 500 ? new Refusal(400, '请求的格式不正确，无法读取') : undefined;
}

export function sendError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const refusal = asRefusal(error);
  const hasLeft = error.code === 'ERR_STREAM_PREMATURE_CLOSE' && request.socket.destroyed;
  if (hasLeft) request.log.info('the client left before its reply');
  else if (!refusal) request.log.error({ err: error }, 'request failed');
  else if (refusal.status === 503) request.log.warn({ err: error }, 'the database cannot be reached');
  else if (refusal.status === 507) request.log.error({ err: error }, 'the disk is full');
  const code = refusal?.status ?? 500;
  const message = refusal?.message ?? `服务器出错了，这次操作没有完成。请把编号 ${request.id} 告诉管理员`;
  const validationErrors =
    refusal?.extra.fields?.map((item) => ({ message: item.message, members: [item.field] })) ?? null;
  reply
    .status(code)
    .removeHeader('content-disposition')
    .type('application/json')
    .send(
      envelope(null, {
        code,
        message,
        details: refusal?.details ?? message,
        validationErrors,
        help: refusal?.extra.help,
      }),
    );
}
