import { z } from 'zod';

// The pages' content security policy forbids the code that zod would otherwise generate.
z.config({ ...z.locales.zhCN(), jitless: true });

export type Method = 'GET' | 'POST' | 'PUT' | 'DELETE';

/** One call of the API. The server validates and documents it from this, and the browser gets its types. */
export interface Call<In extends z.ZodType = z.ZodType, Out extends z.ZodType = z.ZodType> {
  method: Method;
  path: string;
  input: In;
  output: Out;
  /** The body is files, so the input travels in the query. */
  multipart?: boolean;
}

export type InputOf<C extends Call> = z.input<C['input']>;
export type ParsedInputOf<C extends Call> = z.output<C['input']>;
export type OutputOf<C extends Call> = z.output<C['output']>;

type CallMaker = <In extends z.ZodType, Out extends z.ZodType>(
  method: Method,
  action: string,
  input: In,
  output: Out,
) => Call<In, Out>;

export function callUnder(base: string, multipart = false): CallMaker {
  return (method, action, input, output) => ({ method, path: `${base}/${action}`, input, output, multipart });
}
/** The inputs that travel in the path, as `id` does in `articles/:id`. */
export const pathParameters = ({ path }: Call): string[] => path.match(/(?<=:)\w+/g) ?? [];

export const appCall = (service: string): CallMaker => callUnder(`/api/services/app/${service}`);
export const fileCall = (service: string): CallMaker => callUnder(`/api/services/app/${service}`, true);

/** The output of a call that answers with a file and no envelope. */
export const download = z.void().describe('文件');
export const noInput = z.object({});
