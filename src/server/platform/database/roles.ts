import type { QueryConfig } from 'pg';

// The statements with which a transaction takes its role. SET cannot be prepared, so they call its function.

export const TENANT_ROLE = 'shanlu_tenant';

const ENTER = 'enter';
const set = (name: string, value: string | bigint): string => `set_config('${name}', '${value}', true)`;
const READ_ONLY = set('transaction_read_only', 'on');

export const LOOK_AS_OWNER = { name: ENTER, text: `select ${set('role', 'none')}, ${READ_ONLY}` };

/** Until the transaction ends, it sees one tenant's rows only. */
export function entering(
  tenantId: number,
  { isReadOnly = false, lockTimeoutMs = 0 }: { isReadOnly?: boolean; lockTimeoutMs?: number } = {},
): QueryConfig {
  const settings = [set('role', TENANT_ROLE), set('app.tenant_id', BigInt(tenantId))];
  if (isReadOnly) settings.push(READ_ONLY);
  if (lockTimeoutMs) settings.push(`set_config('lock_timeout', $1, true)`);
  return {
    name: `${ENTER} ${tenantId} ${isReadOnly} ${lockTimeoutMs > 0}`,
    text: `select ${settings.join(', ')}`,
    values: lockTimeoutMs ? [lockTimeoutMs] : [],
  };
}

export const isEntering = ({ name }: QueryConfig): boolean => name?.split(' ')[0] === ENTER;
