import { DEFAULT_TENANT_ID } from '@/domain/identity/sign-in';
import { recoverySheetCalls as calls, TYPED_BACK, UPKEEP_PERMISSION, UPKEEP_SERVICE } from '@/domain/upkeep/upkeep';
import type { Caller, Context, Runtime } from '../context';
import { announce } from '../http/live-events';
import { needs, stagedRoute, type Route } from '../http/route';
import { logSecurity } from '../identity/security-log';
import { forbidden, invalidField } from '../refusal';
import { readNote, writeNote } from './notes';

// Backups do not hold their key, so it is shown to be printed, and only until someone proves that they have it.

/** When the first tenant's administrator showed that the key is on paper, if they have. */
export async function sheetConfirmedAt(runtime: Runtime): Promise<Date | undefined> {
  const time = await readNote(runtime, 'recovery-sheet');
  return time === undefined ? undefined : new Date(time);
}

/** The demo's data is made up, so nobody is asked to keep its key. */
export const isSheetDue = async (runtime: Runtime): Promise<boolean> =>
  !runtime.settings.demo && !(await sheetConfirmedAt(runtime));

/** A demo's password is public, and a key from the settings may be a real installation's too. */
export const maySeeSheet = ({ settings }: Runtime, { tenantId, isAdmin }: Caller): boolean =>
  tenantId === DEFAULT_TENANT_ID && isAdmin && !(settings.demo && settings.secretKey);

async function confirmedFor(runtime: Runtime, caller: Caller): Promise<Date | undefined> {
  if (!maySeeSheet(runtime, caller)) throw forbidden('恢复单只给第一个租户的管理员看');
  return sheetConfirmedAt(runtime);
}

const log = (context: Context, detail: string): Promise<void> =>
  logSecurity(context, 'RecoverySheet', { subject: context.caller.fullName, detail });

export const recoverySheetRoutes: Route[] = [
  stagedRoute(calls.get, needs(UPKEEP_PERMISSION), async ({ runtime, caller, transact }) => {
    const confirmed = await confirmedFor(runtime, caller);
    if (!confirmed) await transact((context) => log(context, '查看了密钥'));
    return {
      key: confirmed ? null : runtime.vault.secret,
      confirmedTime: confirmed?.toISOString() ?? null,
      address: runtime.settings.publicUrl,
    };
  }),

  stagedRoute(calls.confirm, needs(UPKEEP_PERMISSION), async ({ runtime, caller, transact, input }) => {
    // Once the key is hidden, this call must not tell a right guess from a wrong one.
    if (await confirmedFor(runtime, caller)) return null;
    const { database, vault, now } = runtime;
    const ending = vault.secret.slice(-TYPED_BACK).trim();
    const typed = input.ending.normalize('NFKC');
    if (![input.ending, typed, typed.toUpperCase()].includes(ending))
      throw invalidField('ending', `与密钥的最后 ${TYPED_BACK} 位不符。请对照恢复单，留意大小写`);
    await database.asSystem((tx) => writeNote(tx, vault, 'recovery-sheet', now().toISOString()));
    await transact(async (context) => {
      await log(context, '确认已保存恢复单');
      await announce(context, { change: { event: 'dataUpdated', service: UPKEEP_SERVICE } });
    });
    return null;
  }),
];
