import { z } from 'zod';
import { typed } from '../records/calls';
import type { Fields, ValueOf } from '../records/fields';
import { fieldsShape } from '../records/schemas';
import { appCall, noInput, type Call } from '../wire/call';

/** A key that a service issues. People paste it, often with a space that they cannot see. */
export const PASTED_SECRET = {
  secret: true,
  format: (text: string): { value: string } => ({ value: text.trim().toWellFormed() }),
} as const;

export const SERVICES_PATH = '/admin/services';
export const CHAT_PATH = '/admin/chat';
export const SERVICES_PERMISSION = 'Pages.OutsideServices';

/** A group of values that each tenant sets for itself, such as its account with an outside service. */
export interface SettingsGroup<F extends Fields = Fields> {
  /** Its name in `/api/services/app/{service}/…`. */
  service: string;
  label: string;
  description: string;
  permission: string;
  /** A `secret` field is never returned, and stays as it is when left empty. */
  fields: F;
  /** Where the secrets are sent. Whoever changes one of these must know the secrets too. */
  addresses?: readonly string[];
  /** Whoever controls it can get into an account, as by a link that sets a password, so only an administrator may choose it. */
  opensAccounts?: boolean;
  /** The button for a test that sends a real message, where the ordinary test does not. */
  sendLabel?: string;
}

export function defineSettings<const F extends Fields>(
  group: SettingsGroup<F> & { addresses?: readonly (keyof F)[] },
): SettingsGroup<F> {
  return group;
}

export type SettingsValues<F extends Fields> = {
  -readonly [K in keyof F]: ValueOf<F[K]> | (F[K] extends { required: true } | { default: unknown } ? never : null);
};

const stored = z.object({
  /** Null until it is set up. */
  values: z.record(z.string(), z.unknown()).nullable(),
  /** The secret fields that have a value. */
  secrets: z.array(z.string()),
  canTest: z.boolean(),
  /** What has been failing in the background, the latest first. */
  problems: z.array(z.object({ message: z.string(), since: z.string() })),
});
export type StoredSettings = z.output<typeof stored>;

const trial = z.object({ send: z.boolean().optional().describe('Also sends the caller a real text message') });
const trialNote = z.string().nullable().describe('What was sent, if anything');

type Given = z.ZodType<Record<string, unknown>, Record<string, unknown>>;

interface SettingsCalls {
  get: Call<typeof noInput, typeof stored>;
  update: Call<Given, typeof stored>;
  delete: Call<typeof noInput, typeof stored>;
  /** Tries the saved settings. A failure is a refusal that names the cause. */
  test: Call<typeof trial, typeof trialNote>;
}

export function settingsCalls({ service, fields }: SettingsGroup): SettingsCalls {
  const call = appCall(service);
  return {
    get: call('GET', 'GetSettings', noInput, stored),
    update: call('PUT', 'UpdateSettings', typed(z.object(fieldsShape(fields))), stored),
    delete: call('DELETE', 'DeleteSettings', noInput, stored),
    test: call('POST', 'TestConnection', trial, trialNote),
  };
}
