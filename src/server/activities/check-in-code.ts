import type { TenantContext } from '@/server/platform/context';
import { Refusal } from '@/server/platform/refusal';

// The activity's id in 22 characters and a signature in 10: the 32 that a mini-program code can carry.
// Knowing the id is therefore not enough to check in from home.

const ID_LENGTH = 22;

export function checkInCodeOf({ runtime, tenantId }: TenantContext, id: string): string {
  const signature = Buffer.from(runtime.vault.keyedHash(`check-in:${tenantId}:${id}`), 'hex').toString('base64url');
  return Buffer.from(id.replaceAll('-', ''), 'hex').toString('base64url') + signature.slice(0, 10);
}

export function activityIdIn(context: TenantContext, code: string): string {
  const hex = Buffer.from(code.slice(0, ID_LENGTH), 'base64url').toString('hex');
  const id = hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  if (hex.length !== 32 || checkInCodeOf(context, id) !== code)
    throw new Refusal(404, '这个签到码无效，请重新扫描现场的二维码');
  return id;
}
