import { DatabaseError } from 'pg';

/** The database could not be reached, or the connection broke. Whether a commit that was under way took effect is unknown. */
export class DatabaseAway extends Error {
  override name = 'DatabaseAway';

  constructor(cause: unknown) {
    super('The database cannot be reached', { cause });
  }
}

/** Connection exceptions, and a server that is shutting down or starting up. */
const AWAY_STATES = /^(08|57P0)/;

export function isDatabaseAway(error: unknown): boolean {
  if (error instanceof DatabaseAway) return true;
  if (error instanceof DatabaseError) return AWAY_STATES.test(error.code ?? '');
  return error instanceof Error && isDatabaseAway(error.cause);
}

export const DATABASE_AWAY = '暂时连接不上数据库。系统会自动重连，请稍后再试；如果刚才正在保存，请先核对是否已经存上';
