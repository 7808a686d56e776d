import { z } from 'zod';
import { appCall } from '@/domain/wire/call';

const call = appCall('Enum');
const values = z.array(z.object({ name: z.string(), value: z.string(), displayName: z.string() }));

export const enumCalls = {
  getValues: call('GET', 'GetValues', z.object({ typeName: z.string() }), values),
  getAllEnums: call(
    'GET',
    'GetAllEnums',
    z.object({ filter: z.string().optional() }),
    z.array(z.object({ typeName: z.string(), values })),
  ),
  getAppEnums: call('GET', 'GetAppEnums', z.object({}), z.record(z.string(), values)),
};
