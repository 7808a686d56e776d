import { z } from 'zod';
import { download, pathParameters, type Call } from '@/domain/wire/call';
import { version } from '../package';
import { inputSchemaOf, type JsonSchema } from './bind';
import type { Route } from './route';

const wireError = z.object({
  code: z.int(),
  message: z.string(),
  details: z.string().nullable(),
  validationErrors: z.array(z.object({ message: z.string(), members: z.array(z.string()) })).nullable(),
});

const withoutDialect = ({ $schema: _dialect, ...schema }: JsonSchema): JsonSchema => schema;

function enveloped(result: z.ZodType, error: z.ZodType): object {
  const wrapper = z.object({
    result,
    targetUrl: z.null(),
    success: z.boolean(),
    error,
    unAuthorizedRequest: z.boolean(),
    __abp: z.literal(true),
  });
  return {
    'application/json': { schema: withoutDialect(z.toJSONSchema(wrapper, { io: 'input', unrepresentable: 'any' })) },
  };
}

const FILES = { type: 'object', properties: { file: { type: 'string', format: 'binary' } }, required: ['file'] };

function requestOf(call: Call): object {
  const schema = withoutDialect(inputSchemaOf(call));
  const inPath = pathParameters(call);
  if (!call.multipart && inPath.length === 0 && (call.method === 'POST' || call.method === 'PUT')) {
    return { requestBody: { content: { 'application/json': { schema } } } };
  }
  const parameters = Object.entries(schema.properties ?? {}).map(([name, property]) => ({
    name,
    in: inPath.includes(name) ? 'path' : 'query',
    required: schema.required?.includes(name) ?? false,
    schema: property,
  }));
  return {
    parameters,
    ...(call.multipart && { requestBody: { content: { 'multipart/form-data': { schema: FILES } } } }),
  };
}

function operationOf({ call, access }: Route): object {
  const [base = '', rest] = call.path.split('/:tenant/');
  const [service, action] = rest ? ['Public', rest.replace(/\W+/g, '_')] : base.split('/').slice(-2);
  const content = call.output === download ? { 'application/octet-stream': {} } : enveloped(call.output, z.null());
  return {
    operationId: `${service}_${action}`,
    tags: [service],
    ...(typeof access === 'object' && { description: `Needs ${access.anyOf.join(' or ')}.` }),
    security: access === 'anyone' ? [] : [{ bearer: [] }],
    ...requestOf(call),
    responses: { 200: { description: 'Success', content }, default: { $ref: '#/components/responses/Refusal' } },
  };
}

/** Made from the same schemas that validate the calls. */
export function openApiDocument(routes: Route[]): object {
  return {
    openapi: '3.1.0',
    info: { title: 'Shanlu', version },
    paths: Object.fromEntries(
      routes.map((route) => [
        route.call.path.replace(/:(\w+)/g, '{$1}'),
        { [route.call.method.toLowerCase()]: operationOf(route) },
      ]),
    ),
    components: {
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
      responses: {
        Refusal: { description: 'A refusal, with its reason in Chinese', content: enveloped(z.null(), wireError) },
      },
    },
  };
}
