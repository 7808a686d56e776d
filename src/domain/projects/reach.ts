import { z } from 'zod';
import { f } from '../records/fields';

/** Whom a project reaches, from approved records. People and services are counted apart. */
export const reachFields = {
  beneficiaryCount: f.integer('受益人数', { computed: true, virtual: true }),
  schoolCount: f.integer('受益学校', { computed: true, virtual: true }),
  serviceCount: f.integer('服务人次', { computed: true, virtual: true }),
};

export const reach = z.object({ beneficiaryCount: z.int(), schoolCount: z.int(), serviceCount: z.int() });
export type Reach = z.output<typeof reach>;
