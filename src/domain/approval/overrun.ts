import { z } from 'zod';
import { f } from '@/domain/records/fields';

/** The fields of a type with the rule `overruns`. Each submission sets both, so its reviewers sign them. */
export const OVERRUN = {
  overrunNote: f.longText('超出的预算或限额', { computed: true, staffOnly: true }),
  overrunReason: f.longText('超出的理由', { computed: true, staffOnly: true }),
};

/** In the input of a call that submits. It is ignored where nothing is overrun. */
export const STATED = { overrunReason: z.string().trim().max(500, '超出的理由最多 500 个字').optional() };
export interface Stated {
  overrunReason?: string;
}

/** What is left under each limit that a form's amount would count against, before that amount. */
export const rooms = z.object({ items: z.array(z.object({ label: z.string(), left: z.number() })) });
export type Rooms = z.output<typeof rooms>;
