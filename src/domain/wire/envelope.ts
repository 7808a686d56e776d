/** The page where the cause of a refusal can be put right. */
export interface Help {
  label: string;
  url: string;
}

export interface WireError {
  code: number;
  message: string;
  details: string | null;
  validationErrors: { message: string; members: string[] }[] | null;
  help?: Help;
}

/** ASP.NET Boilerplate's wrapper, which the clients of this API expect around every JSON reply. */
export interface Envelope<Result = unknown> {
  result: Result;
  targetUrl: null;
  success: boolean;
  error: WireError | null;
  unAuthorizedRequest: boolean;
  __abp: true;
}

export const VALIDATION_HEADING = '请求参数未能通过验证';

/** A live event. It names only the kind of change and the record type, never the record. */
export interface LiveChange {
  event: 'dataCreated' | 'dataUpdated' | 'dataDeleted' | 'actionCompleted';
  service: string;
}
/** How far a long write has come. Only its sender gets it, under the write's `Idempotency-Key`. */
export interface LiveProgress {
  event: 'progress';
  key: string;
  step: string;
  done: number;
  total: number;
}
export const LIVE_EVENTS_PATH = '/api/events';
/** On which the browser's one stream reaches its tabs. */
export const LIVE_CHANNEL = 'shanlu.live';
