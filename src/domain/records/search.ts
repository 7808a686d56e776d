import { z } from 'zod';
import { appCall } from '../wire/call';

const hit = z.object({
  service: z.string(),
  id: z.union([z.string(), z.int()]),
  title: z.string(),
  code: z.string().nullable(),
});
export type Hit = z.output<typeof hit>;

const action = z.object({ page: z.string(), title: z.string(), url: z.string() });

export const search = appCall('Search')(
  'GET',
  'GetAll',
  z.object({ keyword: z.string().trim().max(100).default('') }),
  /** `pages`, and the `page` of an action, are permission names. */
  z.object({ pages: z.array(z.string()), actions: z.array(action), records: z.array(hit) }),
);
