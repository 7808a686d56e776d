import { eq } from 'drizzle-orm';
import { isSecret, type Fields } from '@/domain/records/fields';
import { defaultOf } from '@/domain/records/read-field';
import {
  SERVICES_PATH,
  SERVICES_PERMISSION,
  settingsCalls,
  type SettingsGroup,
  type SettingsValues,
  type StoredSettings,
} from '@/domain/services/settings';
import type { Context, TenantContext } from '../context';
import { recalled } from '../database/database';
import { builtOnce } from '../database/prepared';
import { needs, route, stagedRoute, type Route, type Transact } from '../http/route';
import { toWire } from '../records/serialise';
import { conflict, forbidden, invalid } from '../refusal';
import { tenantSettings } from '../schema/services';
import { fenceOf, type Fence } from './network';
import { clearProblems, problemsOf } from './problems';

type Values = Record<string, unknown>;

/** Still encrypted. A notice asks after several groups, often with the books locked. */
export const storedSettings: (context: TenantContext) => Promise<readonly { name: string; content: string }[]> =
  recalled(
    tenantSettings,
    builtOnce((tx) => tx.select({ name: tenantSettings.name, content: tenantSettings.content }).from(tenantSettings)),
  );

/** Null until the tenant has set the group up. */
export async function settingsOf<F extends Fields>(
  context: TenantContext,
  group: SettingsGroup<F>,
): Promise<SettingsValues<F> | null> {
  const { runtime, now } = context;
  const row = (await storedSettings(context)).find(({ name }) => name === group.service);
  if (!row) return null;
  const stored = runtime.vault.decryptJson(row.content) as Values;
  const values = Object.entries(group.fields).map(([name, field]) => [name, stored[name] ?? defaultOf(field, now)]);
  return Object.fromEntries(values) as SettingsValues<F>;
}

/** For a button that needs the service: the refusal says what to set. */
export async function requireSettings<F extends Fields>(
  context: TenantContext & Partial<Context>,
  group: SettingsGroup<F>,
): Promise<SettingsValues<F>> {
  const values = await settingsOf(context, group);
  if (values) return values;
  const maySet =
    group.permission === SERVICES_PERMISSION && context.caller?.permissions.has(SERVICES_PERMISSION) !== false;
  const help = maySet ? { label: '去设置', url: SERVICES_PATH } : undefined;
  throw conflict(`还没有设置${group.label}，请管理员先设置`, help);
}

/** A tenant's settings for an outside service, with the fence that their addresses must keep within. */
export type Account<F extends Fields> = SettingsValues<F> & { fence: Fence };

export async function requireAccount<F extends Fields>(
  context: TenantContext & Partial<Context>,
  group: SettingsGroup<F>,
): Promise<Account<F>> {
  return { ...(await requireSettings(context, group)), fence: fenceOf(context) };
}

export async function saveSettings(context: TenantContext, group: SettingsGroup, input: Values): Promise<void> {
  const before: Values = (await settingsOf(context, group)) ?? {};
  const fields = Object.entries(group.fields);
  const values = Object.fromEntries(
    fields.map(([name, field]) => {
      const keeps = input[name] === undefined || (isSecret(field) && input[name] === null);
      return [name, (keeps ? before[name] : input[name]) ?? defaultOf(field, context.now)];
    }),
  );

  const hasMoved = group.addresses?.some((name) => values[name] !== before[name]);
  const errors = fields.flatMap(([name, field]) => {
    if (field.required && values[name] === null) return [{ field: name, message: `${field.label}不能为空` }];
    const isCarriedOver = isSecret(field) && before[name] && !input[name];
    return hasMoved && isCarriedOver ? [{ field: name, message: `连接地址改了，请重新填写${field.label}` }] : [];
  });
  if (errors.length > 0) throw invalid(errors);

  const content = context.runtime.vault.encryptJson(values);
  await context.tx
    .insert(tenantSettings)
    .values({ name: group.service, content })
    .onConflictDoUpdate({ target: [tenantSettings.tenantId, tenantSettings.name], set: { content } });
}

export interface Trial {
  transact: Transact;
  /** The caller asked for a real message. */
  send: boolean;
}

/** A group's calls. `test` runs outside any transaction, and throws a refusal that names the cause. */
export function settingsRoutes<F extends Fields>(
  group: SettingsGroup<F>,
  test?: (account: Account<F>, trial: Trial) => Promise<{ note: string } | void>,
  beforeSave?: (context: Context) => Promise<void>,
): Route[] {
  const calls = settingsCalls(group);
  const access = needs(group.permission);
  const fields = Object.entries(group.fields);

  async function read(context: TenantContext): Promise<StoredSettings> {
    const values: Values | null = await settingsOf(context, group);
    const problems = await problemsOf(context, group);
    const shown = fields.filter(([, field]) => !isSecret(field));
    return {
      values: values && Object.fromEntries(shown.map(([name, field]) => [name, toWire(context, field, values[name])])),
      secrets: fields.filter(([name, field]) => isSecret(field) && values?.[name]).map(([name]) => name),
      canTest: test !== undefined,
      problems: problems.map(({ message, since }) => ({ message, since: since.toISOString() })),
    };
  }

  const routes = [
    route(calls.get, access, read),
    route(calls.update, access, async (context, input) => {
      if (group.opensAccounts && !context.caller.isAdmin)
        throw forbidden(`经${group.label}可以进入别人的账号，所以只有管理员可以修改它的设置`);
      await beforeSave?.(context);
      await saveSettings(context, group, input);
      return read(context);
    }),
    route(calls.delete, access, async (context) => {
      await context.tx.delete(tenantSettings).where(eq(tenantSettings.name, group.service));
      await clearProblems(context, group);
      return read(context);
    }),
  ];
  if (!test) return routes;
  return [
    ...routes,
    stagedRoute(calls.test, access, async ({ transact, input: { send = false } }) => {
      const outcome = await test(await transact((context) => requireAccount(context, group)), { transact, send });
      await transact((context) => clearProblems(context, group));
      return outcome?.note ?? null;
    }),
  ];
}
