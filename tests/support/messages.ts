import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import type { Client } from './client';

export const say = (who: Client, record: Declaration, hostId: string, text: string, more = {}) =>
  who.call('Discussion/Send', { hostType: hostTypeOf(record), hostId, text, ...more });

/** A message with a file that holds the same text. Gives the two, each with its id. */
export async function sayWithFile(who: Client, record: Declaration, hostId: string, text: string, more = {}) {
  const [file] = (await who.upload('Attachment/UploadToTemp', { [`${text}.txt`]: text })).items;
  const message = await say(who, record, hostId, text, { ...more, attachmentIds: [file.id] });
  return [{ id: message.id as string }, { id: file.id as string }] as const;
}
