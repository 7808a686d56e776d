import { z } from 'zod';
import { appCall } from '@/domain/wire/call';
import type { RecordId } from './fields';

const call = appCall('FormCache');
const key = { formType: z.string().min(1).max(100), hostId: z.string().max(100).default('') };

/** A person's half-typed forms, kept on the server so that they outlive a sign-out. */
export const formCacheCalls = {
  set: call('POST', 'SetCache', z.object({ ...key, data: z.unknown() }), z.null()),
  get: call('GET', 'GetCache', z.object(key), z.object({ data: z.unknown(), time: z.string() }).nullable()),
  delete: call('DELETE', 'DelCache', z.object(key), z.null()),
};

/** An autosaved form names its uploads, so the two are kept equally long. */
export const DRAFT_DAYS = 30;

/** A Create whose `Idempotency-Key` begins so leaves a `Made` among its author's autosaves, for a form that lost the reply. */
export const FORM_KEY_PREFIX = 'form-';

export interface Made {
  id: RecordId;
  version: number;
}

export const placeOfMade = (service: string, formKey: string): { formType: string; hostId: string } => ({
  formType: `${service}/Create`,
  hostId: formKey.slice(0, 100),
});
