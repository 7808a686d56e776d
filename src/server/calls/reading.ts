import { asc, eq } from 'drizzle-orm';
import { callApplication, PROJECT_FIELDS } from '@/domain/calls/application';
import type { Part } from '@/domain/calls/experts';
import { filesAnswered, type Answers } from '@/domain/forms/answers';
import { fieldFor, type Question } from '@/domain/forms/question';
import { formatField } from '@/domain/records/format-field';
import { toYuan } from '@/domain/values/money';
import type { Context } from '@/server/platform/context';
import { Redaction, spellingsIn } from '@/server/platform/privacy/redaction';
import { attachmentsOf } from '@/server/platform/records/attachments';
import type { Application } from './applications';
import type { StoredCall } from './standing';
import { papers } from './tables';

// An application as an expert reads it: the project, the answers and the papers that are meant for experts.

export const paperKey = (id: string): string => `paper_${id.replaceAll('-', '')}`;

/** Takes the applicant's names and numbers out of its own words, where the call hides names. */
export function concealerOf({ hidesNames }: StoredCall, row: Application): (text: string) => string {
  const { displayName, principalName, contactName, creditCode, mobilePhone, contactMobilePhone } = row;
  const own = [displayName, principalName, contactName, creditCode, mobilePhone, contactMobilePhone];
  const names = hidesNames ? [...own, row.contactEmailAddress].filter((name) => name !== null) : [];
  return (text) => new Redaction(spellingsIn(text, names)).apply(text, '〔已隐去〕');
}

/** A table is read without its header here, so each cell names its column. */
function textOf({ values, texts }: Answers, { key, type, columns = [] }: Question): string {
  if (type !== 'Lines') return type === 'Files' ? '' : (texts?.[key] ?? '');
  const cellsOf = (line: Record<string, unknown>): string[] =>
    columns.flatMap((column) => {
      const text = formatField(fieldFor(column), line[column.key]);
      return text ? [`${column.label}：${text}`] : [];
    });
  return ((values[key] ?? []) as Record<string, unknown>[]).map((line) => cellsOf(line).join('，')).join('\n');
}

export async function partsOf(context: Context, call: StoredCall, row: Application): Promise<Part[]> {
  const { fields } = callApplication;
  const asked = await context.tx
    .select()
    .from(papers)
    .where(eq(papers.parentId, call.id))
    .orderBy(asc(papers.position));
  const stored = await attachmentsOf(context, callApplication, [row.id]);
  const declared = [...PROJECT_FIELDS.slice(1), ...(call.hidesNames ? [] : (['introduction'] as const))].map(
    (name) => ({
      label: fields[name].label,
      text: formatField(fields[name], name === 'applyMoney' ? toYuan(row.applyMoney ?? 0) : row[name]),
      files: [],
    }),
  );
  const { answers } = row;
  const answered = (answers?.fields ?? []).map((question) => {
    const { key, label } = question;
    // Nothing can take a name out of a file, so with names hidden only the papers that are marked for experts are shown.
    const isShown = asked.find(({ id }) => paperKey(id) === key)?.isForExperts ?? !call.hidesNames;
    const ids = answers && isShown ? filesAnswered({ ...answers, fields: [question] }) : [];
    const files = stored
      .filter(({ id }) => ids.includes(id))
      .map(({ id, fileName }, index) => ({
        id,
        fileName: call.hidesNames ? `${label}${index + 1}${/\.\w+$/.exec(fileName)?.[0] ?? ''}` : fileName,
      }));
    return { label, text: answers ? textOf(answers, question) : '', files };
  });
  const conceal = concealerOf(call, row);
  return [...declared, ...answered]
    .filter(({ text, files }) => text !== '' || files.length > 0)
    .map(({ label, text, files }) => ({ label, text: conceal(text), files }));
}
