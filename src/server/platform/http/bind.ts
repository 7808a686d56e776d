import { z } from 'zod';
import { memoised } from '@/domain/values/memoised';
import type { Call } from '@/domain/wire/call';
import { invalid, invalidField } from '../refusal';

// Clients of ASP.NET expect its model binder: names in any case, numbers and lists from text, null as absent.

export type JsonSchema = z.core.JSONSchema.JSONSchema;
const MAX_PROBLEMS = 100;

export const inputSchemaOf: (call: Call) => JsonSchema = memoised((call: Call) =>
  z.toJSONSchema(call.input, { io: 'input', unrepresentable: 'any' }),
);

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const allows = ({ type }: JsonSchema, name: 'array' | 'boolean' | 'integer' | 'null'): boolean =>
  Array.isArray(type) ? type.includes(name) : type === name;
const asSchema = (schema: unknown): JsonSchema => (isObject(schema) ? schema : {});

function bindText(text: string, schema: JsonSchema, path: string): unknown {
  if (text.includes('\0')) throw invalidField(path, `参数 ${path} 含有无法保存的字符`);
  const lower = text.toLowerCase();
  if (schema.enum) return schema.enum.find((name) => String(name).toLowerCase() === lower) ?? text;
  if (allows(schema, 'boolean') && (lower === 'true' || lower === 'false')) return lower === 'true';
  if (allows(schema, 'integer') && /^-?\d+$/.test(text)) return Number(text);
  return schema.format === 'uuid' ? lower : text.toWellFormed();
}

/** By their names in lower case. */
const propertiesOf = memoised(
  ({ properties = {} }: JsonSchema) =>
    new Map(
      Object.entries(properties).map(([name, property]) => [name.toLowerCase(), { name, own: asSchema(property) }]),
    ),
);

function bindObject(value: Record<string, unknown>, schema: JsonSchema, path: string): unknown {
  const bound = new Map<string, unknown>();
  for (const [key, item] of Object.entries(value)) {
    const property = schema.properties
      ? propertiesOf(schema).get(key.toLowerCase())
      : { name: key, own: {} as JsonSchema };
    if (!property) continue;
    const { name, own } = property;
    const isAbsent = item === undefined || (item === null && own.type !== undefined && !allows(own, 'null'));
    if (isAbsent) bound.delete(name);
    else bound.set(name, bind(item, own, path ? `${path}.${name}` : name));
  }
  return Object.fromEntries(bound);
}

function bind(value: unknown, schema: JsonSchema, path: string): unknown {
  if (Array.isArray(value) || (value !== null && allows(schema, 'array'))) {
    return (Array.isArray(value) ? value : [value]).map((item) => bind(item, asSchema(schema.items), path));
  }
  if (isObject(value)) return bindObject(value, schema, path);
  // An id may be a number where records of any type are meant.
  if (typeof value === 'number' && schema.type === 'string') return String(value);
  return typeof value === 'string' ? bindText(value, schema, path) : value;
}

/** `a=1&a=2`, `a[0]=1` and `a[]=1` are all lists; an empty value is no value. */
function readQuery(url: string): Record<string, unknown> {
  const values = new Map<string, string[]>();
  for (const [rawKey, value] of new URLSearchParams(url.split(/\?(.*)/s)[1])) {
    const key = rawKey.replace(/\[\d*\]$/, '').toLowerCase();
    if (value !== '') values.set(key, [...(values.get(key) ?? []), value]);
  }
  return Object.fromEntries([...values].map(([key, list]) => [key, list.length === 1 ? list[0] : list]));
}

function describe(issue: z.core.$ZodRawIssue): string {
  const name = `参数 ${issue.path?.join('.') ?? ''}`;
  if (issue.input === undefined) return `${name} 不能为空`;
  if (issue.code === 'invalid_value') return `${name} 只能是 ${issue.values.join('、')}`;
  if (issue.code === 'too_big') return `${name} 超过了上限 ${issue.maximum}`;
  return issue.code === 'too_small' ? `${name} 低于下限 ${issue.minimum}` : `${name} 的格式不正确`;
}

/** A call's validated input, from the path, the query and the body together. */
export function readInput(call: Call, url: string, body: unknown, inPath: object = {}): unknown {
  if (body !== undefined && body !== null && !isObject(body)) throw invalidField('', '请求内容应为一个 JSON 对象');
  const bound = bind({ ...readQuery(url), ...body, ...inPath }, inputSchemaOf(call), '');
  const parsed = call.input.safeParse(bound, { error: describe });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MAX_PROBLEMS);
  throw invalid(issues.map(({ path, message }) => ({ field: String(path[0] ?? ''), message })));
}
