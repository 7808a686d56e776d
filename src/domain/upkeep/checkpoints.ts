import { z } from 'zod';
import { foldWidth } from '../values/reading';
import { appCall, download } from '../wire/call';
import { paging } from '../wire/params';

/** What a checkpoint covers. Each is only ever added to. */
export const signedParts = {
  approvals: '审批记录',
  ledger: '账目',
  security: '登录与权限日志',
  access: '敏感信息访问记录',
} as const;
export type SignedPart = keyof typeof signedParts;

const rowsAdded = z.object({ count: z.int(), digest: z.string() });

/** What is signed. Its fingerprint is the SHA-256 of its JSON, with the keys in order. */
export const checkpointContent = z.strictObject({
  format: z.literal(1),
  tenantId: z.int(),
  foundation: z.string(),
  no: z.int(),
  time: z.string(),
  /** The fingerprint of the one before, so that each vouches for all earlier ones. */
  previous: z.string().nullable(),
  closedMonth: z.string().nullable(),
  /** The rows that no earlier checkpoint has. */
  parts: z.strictObject({ approvals: rowsAdded, ledger: rowsAdded, security: rowsAdded, access: rowsAdded }),
});
export type CheckpointContent = z.output<typeof checkpointContent>;

export const checkpointLine = z.object({
  id: z.int().describe('Its number, from 1'),
  time: z.string(),
  closedMonth: z.string().nullable(),
  rowCount: z.int().describe('How many rows it adds to the earlier ones'),
  fingerprint: z.string(),
});
export type CheckpointLine = z.output<typeof checkpointLine>;

/** In groups, as it is printed to be typed. */
export const spacedOut = (fingerprint: string): string => fingerprint.replace(/.{8}(?!$)/g, '$& ');

/** As it is typed from paper, in its groups. Half of it is still 128 bits. */
export function typedFingerprint(groups: string[]): string | undefined {
  const typed = foldWidth(groups.join('')).replace(/[\s-]/g, '').toLowerCase();
  return /^[\da-f]{32,64}$/.test(typed) ? typed : undefined;
}

export const CHECKPOINT_SERVICE = 'Checkpoint';
const call = appCall(CHECKPOINT_SERVICE);

export const checkpointCalls = {
  /** Newest first. */
  getAll: call(
    'GET',
    'GetAll',
    z.object(paging(1000)).omit({ sorting: true }),
    z.object({
      totalCount: z.int(),
      items: z.array(checkpointLine),
      isUnsent: z.boolean().describe('It has recipients, and no mail server'),
    }),
  ),
  download: call('GET', 'Download', z.object({ id: z.int32() }), download),
};
