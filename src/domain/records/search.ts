import { z } from 'zod';
import { appCall } from '../wire/call';

const hit = z.object({
  service: z.string(),
  id: z.union([z.string(), z.int()]),
  title: z.string(),
  code: z.string().nullable(),
});
export type Hit = z.output<typeof hit>;

export const search = appCall('Search')(
  'GET',
  'GetAll',
  z.object({ keyword: z.string().trim().max(100).default('') }),
  /** `pages` are permission names. */
  z.object({ pages: z.array(z.string()), records: z.array(hit) }),
);
