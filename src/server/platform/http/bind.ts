import { z } from 'zod';
import type { Call } from '@/domain/wire/call';
import { invalid, invalidField } from '../refusal';

// Clients of ASP.NET expect its model binder: names in any case, numbers and lists from text, null as absent.

export type JsonSchema = z.core.JSONSchema.JSONSchema;
const MAX_PROBLEMS = 100;

const schemas = new WeakMap<Call, JsonSchema>();

export function inputSchemaOf(call: Call): JsonSchema {
  const schema = schemas.get(call) ?? z.toJSONSchema(call.input, { io: 'input', unrepresentable: 'any' });
  schemas.set(call, schema);
  return schema;
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const typesOf = (schema: JsonSchema): unknown[] => [schema.type].flat();
const asSchema = (schema: unknown): JsonSchema => (isObject(schema) ? schema : {});

function bindText(text: string, schema: JsonSchema, path: string): unknown {
  if (text.includes('\0')) throw invalidField(path, `参数 ${path} 含有无法保存的字符`);
  const types = typesOf(schema);
  const lower = text.toLowerCase();
  if (schema.enum) return schema.enum.find((name) => String(name).toLowerCase() === lower) ?? text;
  if (types.includes('boolean') && (lower === 'true' || lower === 'false')) return lower === 'true';
  if (types.includes('integer') && /^-?\d+$/.test(text)) return Number(text);
  return schema.format === 'uuid' ? lower : text.toWellFormed();
}

function bindObject(value: Record<string, unknown>, schema: JsonSchema, path: string): unknown {
  const given = new Map(Object.entries(value).map(([key, item]) => [key.toLowerCase(), item]));
  const properties = schema.properties ?? Object.fromEntries(Object.keys(value).map((key) => [key, {}]));
  return Object.fromEntries(
    Object.entries(properties).flatMap(([name, property]) => {
      const item = schema.properties ? given.get(name.toLowerCase()) : value[name];
      const { type } = asSchema(property);
      const isAbsent = item === undefined || (item === null && type !== undefined && ![type].flat().includes('null'));
      return isAbsent ? [] : [[name, bind(item, asSchema(property), path ? `${path}.${name}` : name)]];
    }),
  );
}

function bind(value: unknown, schema: JsonSchema, path: string): unknown {
  if (Array.isArray(value) || (value !== null && typesOf(schema).includes('array'))) {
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
