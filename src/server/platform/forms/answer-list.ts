import { and, desc, eq, lt, or, sql, type SQL } from 'drizzle-orm';
import type { Answers, FormType } from '@/domain/forms/answers';
import { answerCalls, customForm, type AnswerRow } from '@/domain/forms/custom-form';
import type { Question, QuestionType } from '@/domain/forms/question';
import { permissionTo, type PermissionAction } from '@/domain/identity/permissions';
import { titleOf } from '@/domain/records/declaration';
import { chinaDate, chinaTime, readDate } from '@/domain/values/dates';
import { DEFAULT_PAGE_SIZE } from '@/domain/wire/params';
import type { Context, RecordType, Row, Runtime } from '../context';
import { route, stagedRoute, type Route } from '../http/route';
import { matchesKeyword, matching } from '../records/filters';
import { titlesOf } from '../records/serialise';
import { forbidden, notFound } from '../refusal';
import { customForms } from '../schema/forms';
import { columnOf } from '../schema/record-table';
import { workbookOf, type OutCell, type OutColumn } from '../sheets/writer';
import { isFillable, type StoredForm } from '../writing/answers';

const BATCH = 500;

/** The record type whose rows hold the answers to a kind of form. */
export function hostOf({ recordTypes }: Runtime, formType: FormType): RecordType {
  const type = recordTypes.find(
    ({ record: { fields } }) => fields.answers?.kind === 'structured' && fields.answers.answersTo === formType,
  );
  if (!type) throw new Error(`No record type holds the answers to ${formType} forms`);
  return type;
}

export const isAnswerTo = ({ table }: RecordType, formId: string): SQL =>
  sql`${columnOf(table, 'answers')} ->> 'formId' = ${formId}`;

interface Answered {
  form: StoredForm;
  type: RecordType;
  where: SQL | undefined;
  /** The form's questions today, then those that only earlier versions asked. */
  questions: Question[];
}

/** Answers are read with the rights and the scope of the records that hold them. */
async function answered(
  context: Context,
  { id, keyword }: { id: string; keyword?: string },
  action?: PermissionAction,
): Promise<Answered> {
  const { tx, caller, runtime } = context;
  const [form] = await tx
    .select()
    .from(customForms)
    .where(and(eq(customForms.id, id), caller.isStaff ? undefined : isFillable(caller)));
  if (!form) throw notFound(customForm.label);
  const type = hostOf(runtime, form.formType);
  const { record, table } = type;
  if (!caller.permissions.has(action ? permissionTo(action, record) : record.permission))
    throw forbidden(`您没有${action ? '导出' : '查看'}${record.label}的权限`);
  const column = columnOf(table, 'answers');
  const isInTexts = sql`exists (select from jsonb_each_text(${column} -> 'texts') where position(lower(${keyword ?? ''}) in lower(value)) > 0)`;
  const where = and(
    matching(context, type, {}),
    isAnswerTo(type, id),
    // A project's figures are added up, and only approved reports count. An application is read in order to decide it.
    form.formType === 'Project' ? eq(columnOf(table, 'isApproved'), true) : undefined,
    keyword ? or(matchesKeyword(type, keyword), isInTexts) : undefined,
  );
  const versions = await tx
    .selectDistinct({ fields: sql<Question[]>`${column} -> 'fields'` })
    .from(table)
    .where(where);
  const all = [...form.fields, ...versions.flatMap(({ fields }) => fields)];
  return {
    form,
    type,
    where,
    questions: all.filter(({ key }, index) => all.findIndex((first) => first.key === key) === index),
  };
}

async function rowsOf(
  context: Context,
  { record, table }: RecordType,
  where: SQL | undefined,
  limit: number,
  offset = 0,
): Promise<(AnswerRow & Pick<Answers, 'values'>)[]> {
  const rows = (await context.tx
    .select()
    .from(table)
    .where(where)
    .orderBy(desc(table.id))
    .limit(limit)
    .offset(offset)) as Row[];
  const titles = await titlesOf(context, record, rows);
  return rows.map((row, index) => {
    const { formVersion = 1, texts = {}, values } = row.answers as Answers;
    return {
      id: String(row.id),
      title: titleOf(record, row),
      creatorName: titles[index]?.creatorUserId ?? '',
      time: row.creationTime.toISOString(),
      formVersion,
      texts,
      values,
    };
  });
}

const FORMATS: Partial<Record<QuestionType, OutColumn['format']>> = { Money: 'money', Number: 'decimal', Date: 'date' };

function cellOf({ key, type }: Question, { values, texts }: Pick<Answers, 'values' | 'texts'>): OutCell {
  const value = values[key];
  if (typeof value === 'number') return value;
  // A key may have held another type of question in an earlier version.
  return type === 'Date' && readDate(String(value)).error !== undefined ? null : (texts?.[key] ?? null);
}

export const answerListRoutes: Route[] = [
  route(answerCalls.getByForm, 'signedIn', async (context, input) => {
    const { form, type, where, questions } = await answered(context, input);
    const rows = await rowsOf(context, type, where, input.maxResultCount ?? DEFAULT_PAGE_SIZE, input.skipCount);
    return {
      formName: form.name,
      host: type.record.name,
      columns: questions.map(({ key, label }) => ({ key, label })),
      totalCount: await context.tx.$count(type.table, where),
      items: rows,
    };
  }),

  stagedRoute(answerCalls.exportByForm, 'signedIn', async ({ transact, input, runtime }) => {
    const { form, type, where, questions } = await transact((context) => answered(context, input, 'Export'));
    async function* batches(): AsyncGenerator<OutCell[][]> {
      for (let last: string | undefined; ;) {
        const older = and(where, last === undefined ? undefined : lt(type.table.id, last));
        const rows = await transact((context) => rowsOf(context, type, older, BATCH));
        yield rows.map((row) => [
          row.title,
          ...questions.map((asked) => cellOf(asked, row)),
          row.creatorName,
          chinaTime(row.time),
          row.formVersion,
        ]);
        if (rows.length < BATCH) return;
        last = rows.at(-1)?.id;
      }
    }
    const column = (header: string, format: OutColumn['format'] = 'text'): OutColumn => ({ header, format, width: 22 });
    const columns = [
      column('名称'),
      ...questions.map(({ label, type: kind }) => column(label, FORMATS[kind])),
      column('填写人'),
      column('填写时间'),
      column('表单版本', 'integer'),
    ];
    return workbookOf(`${form.name}-${chinaDate(runtime.now())}`, '填写结果', columns, batches());
  }),
];
