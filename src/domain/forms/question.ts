import { z } from 'zod';
import { f, type Field } from '../records/fields';
import { enumOf } from '../wire/params';

export const questionTypes = {
  Text: '单行文字',
  LongText: '多行文字',
  Number: '数字',
  Money: '金额',
  Date: '日期',
  Choice: '单选',
  Choices: '多选',
  Region: '地区',
  Files: '附件',
  RichText: '图文',
  Lines: '明细表',
} as const;
export type QuestionType = keyof typeof questionTypes;

export const cellTypes = { Text: '文字', Number: '数字', Money: '金额', Date: '日期' } as const;
export type CellType = keyof typeof cellTypes;

export const optionSources = {
  CustomValues: '自己填写',
  DataDictionary: '数据字典',
  Enum: '系统内置的选项',
  Api: '系统中的记录',
} as const;
export type OptionSource = keyof typeof optionSources;

// Keys name properties of the answers, so none may be one that every object has.
const key = z
  .string()
  .regex(/^[a-z]\w{0,39}$/i, '键应以英文字母开头，只含字母、数字和下划线')
  .refine((text) => !(text in {}), '这个键不能使用');
const label = z.string().trim().min(1, '每个问题和每一列都需要标题').max(100, '标题最多 100 个字');

const column = z.object({ key, label, type: enumOf(cellTypes), required: z.boolean().optional() });
export type LineColumn = z.output<typeof column>;

export const question = z.object({
  key,
  label,
  type: enumOf(questionTypes),
  required: z.boolean().optional(),
  hint: z.string().max(200).optional(),
  source: enumOf(optionSources).optional(),
  sourceName: z
    .string()
    .max(100)
    .optional()
    .describe("The enum's name, the dictionary's key, or the record type to look up"),
  options: z.array(z.string().trim().max(100, '选项最多 100 个字')).max(200).optional().describe('For CustomValues'),
  columns: z.array(column).max(8).optional().describe('For Lines'),
});
export type Question = z.output<typeof question>;

export const hasOptions = ({ type }: Question): boolean => type === 'Choice' || type === 'Choices';
export const sourceOf = (asked: Question): OptionSource | undefined =>
  hasOptions(asked) ? (asked.source ?? 'CustomValues') : undefined;

/** A question that asks how many. Other numbers, such as a change or a temperature, may be negative. */
const COUNT =
  /(?<!增[减加长].*|减少.*|[比较][上去].*|变[化动].*|净.*)(人次|名额|数量|[人户个次天家所场份件生工者员总]数|多少.|[（(][人户个次名位][)）])([（(].*[)）])?[:：?？]?$/;

/** The kit's field behind a plain question, which reads and draws it like any other. */
export function fieldFor({ type, label: name, required }: Pick<Question, 'type' | 'label' | 'required'>): Field {
  const options = { required };
  if (type === 'Number') return f.decimal(name, { required, min: COUNT.test(name) ? 0 : undefined });
  if (type === 'Money') return f.money(name, options);
  if (type === 'Date') return f.date(name, options);
  if (type === 'RichText') return f.richText(name, options);
  return type === 'LongText' ? f.longText(name, options) : f.text(name, options);
}

const repeated = (texts: string[]): string | undefined => texts.find((text, index) => texts.indexOf(text) !== index);

function problemOf(asked: Question): string | undefined {
  const { type, sourceName, columns = [] } = asked;
  const source = sourceOf(asked);
  const options = asked.options?.filter(Boolean) ?? [];
  if (type === 'Lines' && columns.length === 0) return '至少需要一列';
  if (repeated(columns.map((each) => each.key)) ?? repeated(columns.map((each) => each.label))) return '有两列重名';
  if (source === 'CustomValues' && options.length === 0) return '至少需要一个选项';
  if (source === 'CustomValues') return repeated(options) && `的选项“${repeated(options)}”重复了`;
  if (source === 'Api' && type === 'Choices') return '是多选，不能从系统中的记录里选';
  return source && !sourceName ? '还没有选择选项的来源' : undefined;
}

/** What is wrong with a form's questions, as far as can be told without the database. */
export function designProblems(questions: Question[]): string[] {
  const [sameKey, sameLabel] = [
    repeated(questions.map((each) => each.key)),
    repeated(questions.map((each) => each.label)),
  ];
  return [
    ...(sameKey ? [`键 ${sameKey} 用了不止一次`] : []),
    ...(sameLabel ? [`有不止一个问题叫“${sameLabel}”`] : []),
    ...questions.flatMap((asked) => (problemOf(asked) ? [`“${asked.label}”${problemOf(asked)}`] : [])),
  ];
}
