import type { Client } from './client';
import { PASSWORD } from './foundation';
import { rowsOf } from './samples';
import { url } from './server';

export interface Operation {
  path: string;
  method: string;
  service: string;
  isOpen: boolean;
  isUpload: boolean;
  needsPermission: boolean;
  /** The JSON schema of each parameter, whether it travels in the query or the body. */
  params: Record<string, any>;
  required: string[];
}

/** Every call that the server describes. */
export async function readOperations(): Promise<Operation[]> {
  const { paths } = await (await fetch(`${url}/api/openapi.json`)).json();
  return Object.entries<any>(paths).flatMap(([path, item]) =>
    Object.entries<any>(item).map(([method, { parameters = [], requestBody, security, description }]) => {
      const body = requestBody?.content['application/json']?.schema;
      return {
        path,
        method: method.toUpperCase(),
        service: path.split('/').at(-2)!,
        isOpen: security.length === 0,
        needsPermission: description?.startsWith('Needs ') ?? false,
        isUpload: requestBody?.content['multipart/form-data'] !== undefined,
        params: body?.properties ?? Object.fromEntries(parameters.map(({ name, schema }: any) => [name, schema])),
        required: body?.required ?? parameters.filter(({ required }: any) => required).map(({ name }: any) => name),
      };
    }),
  );
}

const typesOf = (schema: any): string[] => [schema.type].flat();
export const isList = (schema: any) => typesOf(schema).includes('array');
export const takesInteger = (schema: any) => typesOf(isList(schema) ? schema.items : schema).includes('integer');
export const namesARecord = (name: string) => /^ids?$|Ids?$|^audit$|^reportName$/.test(name);

/** Something that gets a parameter past validation. It is never a host or an address, so no call reaches outside. */
export function placeholderFor(name: string, schema: any): unknown {
  if (schema.enum) return schema.enum[0];
  if (name === 'hostType') return 'Project';
  if (/password/i.test(name)) return PASSWORD;
  if (schema.format === 'date' || name.endsWith('Date')) return '2026-01-05';
  if (isList(schema)) return [placeholderFor(name, schema.items ?? {})];
  const [type] = typesOf(schema);
  return { integer: 1, number: 1, boolean: false, object: {} }[type!] ?? '占位';
}

async function upload(client: Client, path: string, input: Record<string, any>, method: string) {
  const form = new FormData();
  form.append('file', new Blob(['外人的文件']), '外人.txt');
  const reply = await client.send(path, input, form, method);
  return {
    status: reply.status,
    headers: Object.fromEntries(reply.headers),
    bytes: Buffer.from(await reply.arrayBuffer()),
  };
}

/** The status and the reply as text, with a workbook's cells and a file's name read out. */
export async function attempt(
  client: Client,
  { path, method, isUpload }: { path: string; method: string; isUpload?: boolean },
  input: Record<string, any>,
) {
  const filled = path.replace(/\{(\w+)\}/g, (_mark, name) => encodeURIComponent(input[name] ?? '0'));
  const { status, headers, bytes } = await (isUpload
    ? upload(client, filled, input, method)
    : client.sendLightly(filled, input, method));
  const fileName = decodeURIComponent(headers['content-disposition'] ?? '');
  return {
    status,
    text: headers['content-type']?.includes('sheet') ? JSON.stringify(rowsOf(bytes)) : fileName + String(bytes),
  };
}

/** Collects the live events that reach one person. */
export async function listen({ token }: Client) {
  const stop = new AbortController();
  const response = await fetch(`${url}/api/events`, {
    headers: { authorization: `Bearer ${token}` },
    signal: stop.signal,
  });
  const stream = { status: response.status, text: '', close: () => stop.abort() };
  const sink = new WritableStream({ write: (text: string) => void (stream.text += text) });
  response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeTo(sink)
    .catch(() => {});
  return stream;
}
