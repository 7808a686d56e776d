import { and, eq } from 'drizzle-orm';
import { ATTACHMENT_TYPES, fileUrl, HEIC_ADVICE, isViewableImage } from '@/domain/files/attachments';
import { filesAnswered, isAnswers, type Answers } from '@/domain/forms/answers';
import { fieldsOf, hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { holdsFiles, type RecordId } from '@/domain/records/fields';
import { fileIdsIn, withFileAddresses } from '@/domain/rich-text/stored';
import type { Change, Context, TenantContext } from '../context';
import { isAnyOf, newId } from '../database/columns';
import type { Attachment } from '../records/attachments';
import { invalidField, Refusal } from '../refusal';
import { attachments } from '../schema/files';
import { findAttachment } from './access';

// The files that a record's image and rich-text fields name. They are its attachments, marked with the field.

export const MAX_FILES_IN_A_FIELD = 500;

export type EmbeddedPlan = { field: string; added: string[]; removed: string[] }[];

/** The caller's own upload as it is. A file of another record gets a new row over the same bytes, to follow this one. */
async function adopt(context: Context, id: string): Promise<Attachment | undefined> {
  await context.tx.select({ id: attachments.id }).from(attachments).where(eq(attachments.id, id)).for('update');
  const file = await findAttachment(context, id).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
  if (!file) return undefined;
  return file.hostId ? copyOf(context, file) : file;
}

/** A temporary file that shares the other's bytes. */
export async function copyOf({ tx }: Context, file: Attachment): Promise<Attachment> {
  const copy = {
    ...file,
    id: newId(),
    blobId: file.blobId ?? file.id,
    hostType: null,
    hostId: null,
    opinionHash: null,
  };
  await tx.insert(attachments).values(copy);
  return copy;
}

const filesOf = ({ tx }: Context, record: Declaration, id: RecordId, field: string): Promise<Attachment[]> =>
  tx
    .select()
    .from(attachments)
    .where(
      and(
        eq(attachments.hostType, hostTypeOf(record)),
        eq(attachments.hostId, String(id)),
        eq(attachments.field, field),
      ),
    );

/** Checks the files that the changed fields name, and puts the ids of any copies into `change.values`. */
export async function planEmbedded(context: Context, record: Declaration, change: Change): Promise<EmbeddedPlan> {
  const plan: EmbeddedPlan = [];
  const adopted = new Set<string>();
  for (const [name, field] of fieldsOf(record)) {
    if (!(holdsFiles(field) || isAnswers(field)) || !change.changed.has(name)) continue;
    const answers = isAnswers(field) ? (change.values[name] as Answers | null) : null;
    const value = typeof change.values[name] === 'string' ? change.values[name] : '';
    const wanted = answers
      ? [...new Set(filesAnswered(answers))]
      : field.kind === 'image'
        ? [value].filter(Boolean)
        : fileIdsIn(value);
    if (wanted.length > MAX_FILES_IN_A_FIELD)
      throw invalidField(name, `${field.label}里最多放 ${MAX_FILES_IN_A_FIELD} 个图片和附件`);

    // One that it had before is welcome back, as when two people edit at once.
    const own = change.before ? await filesOf(context, record, change.before.id, name) : [];
    const ids = new Map<string, string>();
    for (const id of wanted) {
      const found = own.find((file) => file.id === id) ?? (await adopt(context, id));
      if (!found) throw invalidField(name, `${field.label}里有文件已经过期或您无权使用，请移除后重新上传`);
      if (field.kind === 'image' && !isViewableImage(found.contentType))
        throw invalidField(name, `${field.label}只能是 JPG、PNG、GIF 或 WebP 图片`);
      ids.set(id, (adopted.has(id) ? await copyOf(context, found) : found).id);
      adopted.add(id);
    }
    const idOf = (id: string): string => ids.get(id) ?? id;
    if (value)
      change.values[name] = field.kind === 'image' ? idOf(value) : withFileAddresses(value, (id) => fileUrl(idOf(id)));
    if (answers)
      change.values[name] = JSON.parse(JSON.stringify(answers).replace(/[\da-f]{8}-[\da-f-]{27}/g, idOf)) as Answers;
    const removed = own.filter((file) => !file.removedAt && !ids.has(file.id)).map((file) => file.id);
    plan.push({ field: name, added: [...ids.values()], removed });
  }
  return plan;
}

export async function applyEmbedded(
  { tx, now }: Context,
  record: Declaration,
  id: RecordId,
  plan: EmbeddedPlan,
): Promise<void> {
  for (const { field, added, removed } of plan) {
    const host = { hostType: hostTypeOf(record), hostId: String(id), field, removedAt: null };
    if (added.length > 0) await tx.update(attachments).set(host).where(isAnyOf(attachments.id, added));
    if (removed.length > 0)
      await tx.update(attachments).set({ removedAt: now }).where(isAnyOf(attachments.id, removed));
  }
}

/** For rich text that goes to the website. Sharp cannot read HEIC, so it cannot take out where the photo was taken. */
export async function refuseHeicIn({ tx }: TenantContext, field: string, html: string | null): Promise<void> {
  const ids = fileIdsIn(html ?? '');
  if (ids.length === 0) return;
  const isHeic = and(isAnyOf(attachments.id, ids), eq(attachments.contentType, ATTACHMENT_TYPES.heic));
  const [photo] = await tx.select().from(attachments).where(isHeic).limit(1);
  if (photo)
    throw invalidField(field, `“${photo.fileName}”是 HEIC 照片，可能带有拍摄位置，不能放到网站上。${HEIC_ADVICE}`);
}
