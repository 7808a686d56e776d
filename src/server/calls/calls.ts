import { and, eq, inArray, lt, or } from 'drizzle-orm';
import { MAX_CRITERIA, MAX_PAPERS, openCall, type CallStatus } from '@/domain/calls/open-call';
import { ATTACHMENT_TYPES, heicIsNoPicture } from '@/domain/files/attachments';
import type { FieldName, Values } from '@/domain/records/declaration';
import { outOfOrder, type FieldError } from '@/domain/records/read-field';
import { chinaIso } from '@/domain/values/dates';
import { formatFen } from '@/domain/values/money';
import { callLife } from '@/machines/call/call';
import { recordType, type Change, type Context } from '@/server/platform/context';
import { listedAttachments } from '@/server/platform/records/attachments';
import { conflict, conflictOver, invalidField } from '@/server/platform/refusal';
import { customForms } from '@/server/platform/schema/forms';
import { assign } from './assignments';
import { refuseIfBeingDecided } from './standing';
import { openCalls } from './tables';

type Name = FieldName<typeof openCall>;

const PROMISED: Name[] = ['formId', 'papers', 'keepDays'];
const DATES: Name[] = ['startTime', 'deadline'];
const RUBRIC: Name[] = ['criteria', 'dropsExtremes', 'hidesNames'];

/** What applicants or experts have gone by, and so stays as it is. */
const FIXED: Record<Exclude<CallStatus, 'Cancelled'>, Name[]> = {
  Draft: [],
  Open: PROMISED,
  Screening: [...PROMISED, ...DATES],
  Scoring: [...PROMISED, ...DATES, ...RUBRIC],
  Decided: [...PROMISED, ...DATES, ...RUBRIC, 'expertCount', 'projectSeriesId', 'year'],
};

const repeated = (lines: { name: string }[] | null): string | undefined =>
  lines?.find(({ name }, index) => lines.findIndex((other) => other.name === name) !== index)?.name;

function validate(values: Values<typeof openCall>): FieldError[] {
  const { criteria, papers, potMoney, maxMoney } = values;
  const weights = criteria.reduce((sum, { weight }) => sum + weight, 0);
  const problems: [Name, string | false | undefined][] = [
    ['maxMoney', maxMoney > potMoney && '单项上限不能超过资助总额'],
    ['criteria', weights !== 100 && `各评分项的权重加起来应是 100，现在是 ${weights}`],
    ['criteria', criteria.length > MAX_CRITERIA && `最多 ${MAX_CRITERIA} 个评分项`],
    ['criteria', repeated(criteria) && `有两个评分项都叫“${repeated(criteria)}”`],
    ['papers', (papers?.length ?? 0) > MAX_PAPERS && `最多 ${MAX_PAPERS} 种材料`],
    ['papers', repeated(papers) && `有两种材料都叫“${repeated(papers)}”`],
  ];
  return [
    ...problems.flatMap(([field, message]) => (message ? [{ field, message }] : [])),
    ...outOfOrder(openCall, values, 'startTime', 'deadline'),
  ];
}

export function refuseIfPast({ now }: Context, deadline: string): void {
  if (new Date(deadline) <= now) throw invalidField('deadline', '截止时间已经过了，请改到以后');
}

export async function formOfCall({ tx }: Context, formId: string): Promise<typeof customForms.$inferSelect> {
  const isFit = and(eq(customForms.id, formId), eq(customForms.formType, 'OpenCall'), customForms.isActive);
  const [form] = await tx.select().from(customForms).where(isFit);
  if (!form) throw invalidField('formId', '附加问题须是一份启用的、用途为“公开征集”的表单');
  return form;
}

async function check(context: Context, { before, values, changed }: Change<typeof openCall>): Promise<void> {
  if (before?.status === 'Cancelled') throw conflict('这次征集已经取消，不能再修改');
  const fixed = FIXED[before?.status ?? 'Draft'].find((name) => changed.has(name));
  if (fixed) throw conflictOver(fixed, `征集已经进行到这一步，${openCall.fields[fixed].label}不能再改`);
  if (values.formId && changed.has('formId')) await formOfCall(context, values.formId);
  if (!before || before.status === 'Draft') return;
  if (changed.has('deadline')) refuseIfPast(context, values.deadline);
  for (const name of ['potMoney', 'maxMoney'] as const)
    if (values[name] < before[name])
      throw conflictOver(name, `${openCall.fields[name].label} ${formatFen(before[name])} 已经公布，只能提高`);
  if (['potMoney', 'maxMoney', 'expertCount'].some((name) => changed.has(name as Name)))
    await refuseIfBeingDecided(context, before.id);
}

export const openCallType = recordType(openCall, openCalls, {
  validate,
  check,
  async afterWrite(context, { id, before, values, changed }) {
    // Its files are public, and nothing here can take out of a HEIC photo where it was taken.
    const photo = (await listedAttachments(context, openCall, id)).find(
      (file) => file.contentType === ATTACHMENT_TYPES.heic,
    );
    if (photo) throw invalidField('attachmentIds', heicIsNoPicture(photo.fileName));
    if (before && changed.has('expertCount')) await assign(context, { ...values, id });
  },
  beforeDelete(_context, row) {
    if (!callLife.can(row, 'Publish')) throw conflict('发布过的征集不能删除。不再进行时，可以取消它');
  },
  filters: {
    isInHand: (isWanted, { now }) =>
      isWanted
        ? or(
            inArray(openCalls.status, ['Screening', 'Scoring']),
            and(eq(openCalls.status, 'Open'), lt(openCalls.deadline, chinaIso(now))),
          )
        : undefined,
  },
});
