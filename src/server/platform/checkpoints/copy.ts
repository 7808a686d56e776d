import { createPublicKey, verify } from 'node:crypto';
import { z } from 'zod';
import { checkpointContent, type CheckpointContent, type CheckpointLine } from '@/domain/upkeep/checkpoints';
import { chinaDate } from '@/domain/values/dates';
import { canonicalJson } from '../records/serialise';
import type { Checkpoint } from '../schema/checkpoints';
import { sha256, type Vault } from '../vault';

// A checkpoint as it leaves the machine: a file, or its fingerprint on paper.

export const fingerprintOf = (content: CheckpointContent): string => sha256(canonicalJson(content));

/** The SHA-256 of the key as DER. */
export const keyFingerprintOf = (publicKey: string): string =>
  sha256(createPublicKey(publicKey).export({ format: 'der', type: 'spki' }));

export function lineOf({ no, content }: Checkpoint): CheckpointLine {
  const rowCount = Object.values(content.parts).reduce((sum, { count }) => sum + count, 0);
  return {
    id: no,
    time: content.time,
    closedMonth: content.closedMonth,
    rowCount,
    fingerprint: fingerprintOf(content),
  };
}

const signedCopy = z.object({
  fingerprint: z.string(),
  content: checkpointContent,
  signature: z.base64(),
  publicKey: z.string(),
});

export const isSignedBy = (
  publicKey: string,
  { content, signature }: Pick<Checkpoint, 'content' | 'signature'>,
): boolean =>
  verify(null, Buffer.from(fingerprintOf(content)), createPublicKey(publicKey), Buffer.from(signature, 'base64'));

export function fileOf(
  { publicKey }: Vault,
  { no, content, signature }: Checkpoint,
): { filename: string; content: Buffer } {
  const copy = { fingerprint: fingerprintOf(content), content, signature, publicKey };
  return {
    filename: `善录存证-${chinaDate(new Date(content.time))}-${no}.json`,
    content: Buffer.from(`${JSON.stringify(copy, null, 2)}\n`),
  };
}

/** Undefined unless the text is a checkpoint's file, as it was signed. */
export function fingerprintIn(text: string): string | undefined {
  try {
    const copy = signedCopy.parse(JSON.parse(text));
    const isWhole = copy.fingerprint === fingerprintOf(copy.content) && isSignedBy(copy.publicKey, copy);
    return isWhole ? copy.fingerprint : undefined;
  } catch {
    return undefined;
  }
}
