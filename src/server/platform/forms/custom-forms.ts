import { and, desc, eq, sql } from 'drizzle-orm';
import { fixedOptions } from '@/domain/catalog/form-options';
import { formTypes } from '@/domain/forms/answers';
import { customForm, defaultQuestions, formAnswer, formCalls, type CustomForm } from '@/domain/forms/custom-form';
import { designProblems, sourceOf, type Question } from '@/domain/forms/question';
import { permissionTo } from '@/domain/identity/permissions';
import type { Values } from '@/domain/records/declaration';
import { dataDictionary } from '@/domain/reference/dictionary';
import { recordType, type Context, type Runtime } from '../context';
import { advisoryLock } from '../database/database';
import { needs, route, type Route } from '../http/route';
import { findRow } from '../records/read';
import { canonicalJson } from '../records/serialise';
import { conflict, invalidField, Refusal, taken } from '../refusal';
import { customForms, formAnswers } from '../schema/forms';
import { dataDictionaries } from '../schema/reference';
import { blankOf, formOfHost, isFillable, type StoredForm } from '../writing/answers';
import { records } from '../writing/records';
import { answerListRoutes, hostOf, isAnswerTo } from './answer-list';

type Form = Values<typeof customForm>;

const lookupsOf = ({ recordTypes }: Runtime): { name: string; label: string }[] =>
  recordTypes
    .filter(({ record }) => record.pickable && record !== dataDictionary && record !== customForm)
    .map(({ record: { name, label } }) => ({ name, label }));

async function sourceProblem(
  { tx, runtime }: Context,
  { formType, isOpenToPartners }: Form,
  asked: Question,
): Promise<string | undefined> {
  const { sourceName = '' } = asked;
  const unknown = '的选项来源不存在';
  const source = sourceOf(asked);
  if (source === 'Enum') return Object.keys(fixedOptions(asked)).length > 0 ? undefined : unknown;
  if (source === 'DataDictionary')
    return (await tx.$count(
      dataDictionaries,
      and(eq(dataDictionaries.key, sourceName), eq(dataDictionaries.isParent, true)),
    )) > 0
      ? undefined
      : unknown;
  if (source !== 'Api') return undefined;
  if (formType !== 'General' || isOpenToPartners) return '会列出基金会内部的记录，不能用在伙伴填写的表单里';
  return lookupsOf(runtime).some(({ name }) => name === sourceName) ? undefined : unknown;
}

async function activeRival(
  context: Context,
  { formType, hostId }: Pick<Form, 'formType' | 'hostId'>,
  ownId?: string,
): Promise<StoredForm | undefined> {
  // Each call chooses its own.
  if (formType === 'General' || formType === 'OpenCall') return undefined;
  await advisoryLock(context.tx, context.tenantId, 'active form');
  const active = await formOfHost(context, formType, hostId ?? undefined);
  return active?.hostId === hostId && active.id !== ownId ? active : undefined;
}

async function countAnswers(
  { tx, runtime }: Context,
  { id, formType }: Pick<StoredForm, 'id' | 'formType'>,
): Promise<number> {
  const type = hostOf(runtime, formType);
  return tx.$count(type.table, isAnswerTo(type, id));
}

export const customFormType = recordType(customForm, customForms, {
  complete: (_caller, { before, values }) => ({
    hostType: values.formType === 'General' ? null : values.formType,
    formVersion: before
      ? before.formVersion + Number(canonicalJson(before.fields) !== canonicalJson(values.fields))
      : 1,
  }),
  pickableAmong: (formType) => and(sql`${customForms.formType} = ${formType}`, customForms.isActive),
  validate: ({ fields }) => designProblems(fields).map((message) => ({ field: 'fields', message })),
  async check(context, { before, values, changed }) {
    for (const asked of values.fields) {
      const problem = await sourceProblem(context, values, asked);
      if (problem) throw invalidField('fields', `“${asked.label}”${problem}`);
    }
    if (before && changed.has('formType') && (await countAnswers(context, before)) > 0)
      throw conflict('已经有人填写过，不能再改用途。可以复制一份再改');
    const rival = values.isActive && (await activeRival(context, values, before?.id));
    if (rival) throw taken('isActive', `${formTypes[values.formType]}正在使用“${rival.name}”，请先停用它`);
  },
  async beforeDelete(context, row) {
    const total = await countAnswers(context, row);
    if (total > 0) throw conflict(`“${row.name}”已有 ${total} 份填写结果，不能删除。可以改为停用`);
  },
});

export const formAnswerType = recordType(formAnswer, formAnswers);

async function copy(context: Context, id: string, host?: Pick<Form, 'formType' | 'hostId'>): Promise<CustomForm> {
  const { name, description, fields, formType, hostId, isOpenToPartners } = await findRow(context, customFormType, id);
  const isActive = host !== undefined && !(await activeRival(context, host));
  const values = {
    name: host ? name : `${name.slice(0, 46).toWellFormed()}（副本）`,
    description,
    fields,
    formType,
    hostId,
    isOpenToPartners,
    isActive,
    ...host,
  };
  return records(context, customFormType).create(values);
}

const [toDesign, toCreate] = [needs(customForm.permission), needs(permissionTo('Create', customForm))];

export const customFormRoutes: Route[] = [
  ...answerListRoutes,
  route(formCalls.copy, toCreate, (context, { id }) => copy(context, id)),
  route(formCalls.copyExistForm, toCreate, (context, { id, hostType, hostId }) =>
    copy(context, id, { formType: hostType, hostId: hostId ?? null }),
  ),
  route(formCalls.getCustomFormId, 'staff', async (context, { hostType, hostId }) =>
    hostType === 'General' ? null : ((await formOfHost(context, hostType, hostId))?.id ?? null),
  ),
  route(formCalls.getDefaultFields, toDesign, async (_context, { formType }) => ({
    items: defaultQuestions[formType],
  })),
  route(formCalls.getLookups, toDesign, async ({ runtime }) => ({ items: lookupsOf(runtime) })),
  route(formCalls.getFillable, needs(formAnswer.permission), async ({ tx, caller }) => {
    const forms = await tx
      .select()
      .from(customForms)
      .where(and(isFillable(caller), eq(customForms.isActive, true)))
      .orderBy(desc(customForms.id));
    return { items: forms.map(blankOf) };
  }),
  route(formCalls.getBlank, needs(formAnswer.permission), async ({ tx, caller }, { id }) => {
    const [form] = await tx
      .select()
      .from(customForms)
      .where(and(eq(customForms.id, id), isFillable(caller), eq(customForms.isActive, true)));
    if (!form) throw new Refusal(404, '这份表单不存在或已停用');
    return blankOf(form);
  }),
];
