import { asc } from 'drizzle-orm';
import { signedParts, type CheckpointContent } from '@/domain/upkeep/checkpoints';
import { chinaTime } from '@/domain/values/dates';
import type { Runtime, TenantContext } from '../context';
import { checkpoints, type Checkpoint } from '../schema/checkpoints';
import { allTenants, inTenant } from '../tenancy/tenants';
import { fingerprintOf, isSignedBy } from './copy';
import { digestsOf, NO_ROWS, partsOf } from './parts';

const allOf = ({ tx }: TenantContext): Promise<Checkpoint[]> =>
  tx.select().from(checkpoints).orderBy(asc(checkpoints.no));

export const nameOf = ({ no, time }: CheckpointContent): string => `第 ${no} 号存证（${chinaTime(time).slice(0, 16)}）`;

/** Each checkpoint is signed with this installation's key, follows the one before, and has its rows as they were. */
export async function verifyCheckpoints(context: TenantContext): Promise<string[]> {
  const [stored, problems] = [await allOf(context), [] as string[]];
  const sound = stored.filter((checkpoint, index) => {
    const { no, content } = checkpoint;
    const isOwn =
      isSignedBy(context.runtime.vault.publicKey, checkpoint) &&
      content.no === no &&
      content.tenantId === context.tenantId;
    const before = stored[index - 1];
    if (!isOwn) problems.push(`第 ${no} 号存证的签名不对，它被改动过`);
    else if (content.previous !== (before ? fingerprintOf(before.content) : null))
      problems.push(`${nameOf(content)}之前的存证缺失或被改动过`);
    return isOwn;
  });
  for (const [part, rows] of sound.length > 0 ? await partsOf(context) : []) {
    const found = await digestsOf(context, part, rows);
    for (const { no, content } of sound)
      if ((found.get(no) ?? NO_ROWS).digest !== content.parts[part].digest)
        problems.push(
          `${nameOf(content)}新签的 ${content.parts[part].count} 条${signedParts[part]}里，有的被改动或删除了`,
        );
  }
  return problems;
}

/** The stored checkpoint whose fingerprint starts so. Whoever rewrites history, even with the key, changes it. */
export async function findCheckpoint(runtime: Runtime, fingerprint: string): Promise<CheckpointContent | undefined> {
  for (const { id } of await allTenants(runtime)) {
    const found = (await inTenant(runtime, id, allOf)).find(({ content }) =>
      fingerprintOf(content).startsWith(fingerprint),
    );
    if (found) return found.content;
  }
  return undefined;
}
