import { and, eq, type SQL } from 'drizzle-orm';
import { fixedOptions } from '@/domain/catalog/form-options';
import type { AttachmentInfo } from '@/domain/files/attachments';
import { linesText, readAnswer, type Answers, type BlankForm, type FormType } from '@/domain/forms/answers';
import { fieldFor, hasOptions, sourceOf, type Question } from '@/domain/forms/question';
import type { Declaration } from '@/domain/records/declaration';
import { hasIntegerId, type RecordId } from '@/domain/records/fields';
import { formatField } from '@/domain/records/format-field';
import { UUID } from '@/domain/records/read-field';
import type { Region } from '@/domain/reference/division';
import { plainTextOf } from '@/domain/rich-text/stored';
import type { Reading } from '@/domain/values/reading';
import type { Caller, Context, Row, TenantContext } from '../context';
import { isAnyOf } from '../database/columns';
import { findAttachment } from '../files/access';
import { toAttachmentInfo } from '../records/attachments';
import { derivedRows } from '../records/derived-rows';
import { isOfferedBy } from '../records/dictionary-values';
import { lookUp } from '../records/read';
import { mayPick } from '../records/scope';
import { canonicalJson } from '../records/serialise';
import { Divisions } from '../reference/divisions';
import { invalid, invalidField, Refusal } from '../refusal';
import { cleanedHtml } from '../rich-text/cleaner';
import { customForms } from '../schema/forms';
import { dataDictionaries } from '../schema/reference';

export type StoredForm = typeof customForms.$inferSelect;
type Answer = { value: unknown; text: string };

export const blankOf = ({ id, name, description, formVersion, fields }: StoredForm): BlankForm => ({
  formId: id,
  formName: name,
  description,
  formVersion,
  fields,
});

/** The active form of one host record, or else the one for all of its type. */
export async function formOfHost(
  { tx }: TenantContext,
  formType: FormType,
  hostId?: string,
): Promise<StoredForm | undefined> {
  const active = await tx
    .select()
    .from(customForms)
    .where(and(eq(customForms.formType, formType), eq(customForms.isActive, true)));
  return active.find((form) => form.hostId === hostId) ?? active.find((form) => form.hostId === null);
}

/** The independent forms that the caller may fill in. */
export const isFillable = ({ isStaff }: Caller): SQL | undefined =>
  and(eq(customForms.formType, 'General'), isStaff ? undefined : eq(customForms.isOpenToPartners, true));

async function labelsOf(context: Context, asked: Question, chosen: string[]): Promise<Map<string, string>> {
  const { sourceName = '' } = asked;
  if (sourceOf(asked) === 'DataDictionary') {
    const isChosen = and(
      isOfferedBy(sourceName),
      isAnyOf(
        dataDictionaries.id,
        chosen.filter((id) => UUID.test(id)),
      ),
    );
    await derivedRows(context, dataDictionaries).set(isChosen, { isUsedInAnswers: true });
    const used = await context.tx.select().from(dataDictionaries).where(isChosen);
    return new Map(used.map(({ id, displayName }) => [id, displayName]));
  }
  if (sourceOf(asked) !== 'Api') return new Map(Object.entries(fixedOptions(asked)));
  const type = context.runtime.recordTypes.find(({ record }) => record.name === sourceName && record.pickable);
  if (!type || !mayPick(context, type.record)) return new Map();
  const ids = chosen.flatMap((id): RecordId[] =>
    hasIntegerId(sourceName) ? (/^\d{1,9}$/.test(id) ? [Number(id)] : []) : UUID.test(id) ? [id] : [],
  );
  return new Map((await lookUp(context, type, { ids })).map(({ id, title }) => [String(id), title]));
}

async function filesOf(context: Context, { label }: Question, given: AttachmentInfo[]): Promise<Reading<Answer>> {
  const files: AttachmentInfo[] = [];
  for (const { id } of given) {
    try {
      files.push(toAttachmentInfo(await findAttachment(context, id)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { error: `${label}里有文件已经过期或不是您上传的，请移除后重新上传` };
    }
  }
  return { value: { value: files, text: files.map(({ fileName }) => fileName).join('、') } };
}

/** Checks a value that has been read against the database, and puts it into words. */
async function settleAnswer(context: Context, asked: Question, value: unknown): Promise<Reading<Answer>> {
  const { type, label } = asked;
  if (hasOptions(asked)) {
    const chosen = [value].flat() as string[];
    const labels = await labelsOf(context, asked, chosen);
    if (!chosen.every((option) => labels.has(option)))
      return { error: `${label}里有不在选项中或已停用的内容，请重新选择` };
    return { value: { value, text: chosen.map((option) => labels.get(option)).join('、') } };
  }
  if (type === 'Files') return filesOf(context, asked, value as AttachmentInfo[]);
  if (type === 'Region') {
    const place = (await Divisions.of(context)).readCodes((value as Region).codes);
    return place.error === undefined
      ? { value: { value: place.value, text: place.value?.name ?? '' } }
      : { error: label + place.error };
  }
  if (type === 'RichText') {
    const html = cleanedHtml(String(value));
    return html.error === undefined
      ? { value: { value: html.value || null, text: plainTextOf(html.value) } }
      : { error: label + html.error };
  }
  const text =
    type === 'Lines' ? linesText(asked, value as Record<string, unknown>[]) : formatField(fieldFor(asked), value);
  return { value: { value, text } };
}

async function formFor(
  context: Context,
  formType: FormType,
  given: Answers,
  before?: Answers | null,
): Promise<Omit<Answers, 'values'>> {
  // A correction stays on the version that was answered, unless it names a later one.
  if (before?.formId === given.formId && (given.formVersion ?? before.formVersion) === before.formVersion)
    return before;
  const isOpen = formType === 'General' ? isFillable(context.caller) : eq(customForms.formType, formType);
  const [form] = await context.tx
    .select()
    .from(customForms)
    .where(and(eq(customForms.id, given.formId), eq(customForms.isActive, true), isOpen))
    .for('share');
  if (!form) throw invalidField('answers', '这份表单不存在或已停用');
  return blankOf(form);
}

/** Validates the `answers` of a write against their form, and stores the questions beside them. */
export async function withAnswers(
  context: Context,
  record: Declaration,
  input: Record<string, unknown>,
  row?: Row,
): Promise<Record<string, unknown>> {
  const field = record.fields.answers;
  if (field?.kind !== 'structured' || !field.answersTo || !input.answers) return input;
  const [given, before] = [input.answers as Answers, row?.answers as Answers | null | undefined];
  const {
    formId,
    formName,
    formVersion,
    fields = [],
  } = await formFor(context, field.answersTo as FormType, given, before);
  const stored = {
    formId,
    formName,
    formVersion,
    fields,
    values: {} as Answers['values'],
    texts: {} as Record<string, string>,
  };
  const problems: string[] = [];
  for (const asked of fields) {
    const { key } = asked;
    const read = readAnswer(asked, given.values[key]);
    if (read.value === null) continue;
    // An answer that has not changed stands, though its option may have retired since.
    const stands =
      before?.formId === formId &&
      before.formVersion === formVersion &&
      canonicalJson(before.values[key]) === canonicalJson(read.value);
    const { value: answer, error } =
      read.error !== undefined
        ? read
        : stands
          ? { value: { value: read.value, text: before.texts?.[key] ?? '' } }
          : await settleAnswer(context, asked, read.value);
    if (error !== undefined) problems.push(error);
    else if (answer && answer.value !== null) [stored.values[key], stored.texts[key]] = [answer.value, answer.text];
  }
  if (problems.length > 0) throw invalid(problems.map((message) => ({ field: 'answers', message })));
  return { ...input, answers: stored };
}
