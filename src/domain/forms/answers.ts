import { z } from 'zod';
import { attachmentInfo, type AttachmentInfo } from '../files/attachments';
import type { Field } from '../records/fields';
import { formatField } from '../records/format-field';
import { isBlank, readField, type FieldError } from '../records/read-field';
import { region } from '../reference/division';
import { fileIdsIn } from '../rich-text/stored';
import { toYuan } from '../values/money';
import type { Reading } from '../values/reading';
import { uuid } from '../wire/params';
import { fieldFor, question, type LineColumn, type Question, type QuestionType } from './question';

/** What a form is for. Each kind but General belongs to a host, whose record holds the answers. */
export const formTypes = {
  General: '独立表单',
  PartnerApply: '伙伴加入申请',
  Project: '项目进展报告',
  OpenCall: '公开征集',
} as const;
export type FormType = keyof typeof formTypes;

const MAX_LINES = 200;

/** A caller sends `formId` and `values`. The server adds the rest, so that answers still read after their form has changed. */
const answers = z.object({
  formId: uuid,
  values: z.record(z.string(), z.unknown()).describe("By the question's key"),
  formName: z.string().optional(),
  formVersion: z.int().optional(),
  fields: z.array(question).optional(),
  texts: z.record(z.string(), z.string()).optional().describe('Each answer as a person reads it'),
});
export type Answers = z.output<typeof answers>;

/** One version of a form, as someone who fills it in gets it. */
export const blankForm = z.object({
  formId: uuid,
  formName: z.string(),
  description: z.string().nullable(),
  formVersion: z.int(),
  fields: z.array(question),
});
export type BlankForm = z.output<typeof blankForm>;

const describe = ({ fields = [], texts = {} }: Answers): string =>
  fields.flatMap(({ key, label }) => (texts[key] ? [`${label}：${texts[key]}`] : [])).join('；');

interface AnswersField<Required> {
  kind: 'structured';
  label: string;
  schema: typeof answers;
  answersTo: FormType;
  required: Required;
  describe: (value: unknown) => string;
}

/** A record's `answers` field. It is a column of the record, so the answers are approved and sealed with it. */
export function answersField<const Required extends boolean = false>(
  label: string,
  answersTo: FormType,
  required?: Required,
): AnswersField<Required> {
  return {
    kind: 'structured',
    label,
    schema: answers,
    answersTo,
    required: (required ?? false) as Required,
    describe: (value) => describe(value as Answers),
  };
}

export const isAnswers = (field: Field): boolean => field.kind === 'structured' && field.answersTo !== undefined;

function readPlain(asked: Question | LineColumn, raw: unknown): Reading<unknown> {
  const reading = readField(fieldFor(asked), raw);
  return asked.type === 'Money' && typeof reading.value === 'number' ? { value: toYuan(reading.value) } : reading;
}

function readLines({ label, columns = [] }: Question, typed: Record<string, unknown>[]): Reading<unknown> {
  const lines: Record<string, unknown>[] = [];
  for (const [index, line] of typed.entries()) {
    if (columns.every(({ key }) => isBlank(line[key]))) continue;
    const cells = columns.map((column) => [column, readPlain(column, line[column.key])] as const);
    const missing = cells.find(([{ required }, { value }]) => required && value === null)?.[0];
    const error = cells.find(([, cell]) => cell.error)?.[1].error ?? (missing && `${missing.label}不能为空`);
    if (error) return { error: `${label}第 ${index + 1} 行：${error}` };
    lines.push(Object.fromEntries(cells.map(([{ key }, { value }]) => [key, value])));
  }
  return { value: lines.length > 0 ? lines : null };
}

const option = z.union([z.string(), z.int()]).transform(String);
const SHAPES: Partial<Record<QuestionType, z.ZodType>> = {
  Choice: option,
  Choices: z
    .array(option)
    .max(200)
    .transform((values) => [...new Set(values)]),
  Region: region.partial({ name: true }),
  Files: z.array(attachmentInfo.partial().extend({ id: uuid })).max(100),
  Lines: z.array(z.record(z.string(), z.unknown())).max(MAX_LINES),
};

/** The same reading in the browser and on the server. The server then checks options, places and files against the database. */
export function readAnswer(asked: Question, raw: unknown): Reading<unknown> {
  if (isBlank(raw) || (Array.isArray(raw) && raw.length === 0)) return { value: null };
  const parsed = SHAPES[asked.type]?.safeParse(raw);
  if (!parsed) return readPlain(asked, raw);
  if (!parsed.success)
    return { error: asked.label + (parsed.error.issues[0]?.code === 'too_big' ? '的内容太多' : '的格式不正确') };
  return asked.type === 'Lines' ? readLines(asked, parsed.data as Record<string, unknown>[]) : { value: parsed.data };
}

/** By the question's key. As with any field, `required` binds at submission. */
export function answerErrors({ fields = [], values }: Answers, stage: 'draft' | 'final'): FieldError[] {
  return fields.flatMap((asked) => {
    const { value, error } = readAnswer(asked, values[asked.key]);
    const message =
      error ?? (stage === 'final' && asked.required && value === null ? `${asked.label}不能为空` : undefined);
    return message ? [{ field: asked.key, message }] : [];
  });
}

export const linesText = ({ columns = [] }: Question, lines: Record<string, unknown>[]): string =>
  lines
    .map((line) =>
      columns
        .map((column) => formatField(fieldFor(column), line[column.key]))
        .filter(Boolean)
        .join(' '),
    )
    .join('；');

/** The files that were attached to questions, or put into their rich text. */
export function filesAnswered({ fields = [], values }: Answers): string[] {
  return fields.flatMap(({ key, type }) => {
    const value = values[key];
    if (type === 'RichText' && typeof value === 'string') return fileIdsIn(value);
    return type === 'Files' && Array.isArray(value) ? (value as AttachmentInfo[]).map(({ id }) => id) : [];
  });
}
