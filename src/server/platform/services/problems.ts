import { and, desc, eq, inArray, lt, not, sql, type SQL } from 'drizzle-orm';
import type { SettingsGroup } from '@/domain/services/settings';
import type { TenantContext } from '../context';
import { only } from '../database/rows';
import { announce } from '../http/live-events';
import { serviceProblems } from '../schema/services';

/** A passing failure is worth an administrator's time once it has lasted this long. */
const PATIENCE_MS = 3_600_000;
/** An address that was corrected never succeeds, so its problem has to lapse. */
const RECIPIENT_LAPSE_MS = 7 * 86_400_000;
const MOST_SHOWN = 5;

export interface Failure {
  message: string;
  /** Trying again will not help. */
  isLasting: boolean;
  /** Set where it concerns this recipient alone. */
  recipient?: string;
}

export interface ServiceProblem {
  message: string;
  since: Date;
  /** False where only one recipient is concerned. */
  isOfService: boolean;
}

const isOf = ({ service }: SettingsGroup): SQL => eq(serviceProblems.service, service);
const hasLapsed = (now: Date): SQL =>
  sql`(${serviceProblems.recipient} <> '' and ${lt(serviceProblems.latest, new Date(now.getTime() - RECIPIENT_LAPSE_MS))})`;
const keyOf = ({ runtime }: TenantContext, recipient?: string): string =>
  recipient ? runtime.vault.keyedHash(`recipient:${recipient.toLowerCase()}`) : '';
const announceChange = (context: TenantContext, { service }: SettingsGroup): Promise<void> =>
  announce(context, { change: { event: 'dataUpdated', service } });

/** What has failed and not worked since, the latest first. */
export async function problemsOf({ tx, runtime, now }: TenantContext, group: SettingsGroup): Promise<ServiceProblem[]> {
  const rows = await tx
    .select()
    .from(serviceProblems)
    .where(and(isOf(group), not(hasLapsed(now))))
    .orderBy(desc(serviceProblems.latest))
    .limit(MOST_SHOWN);
  return rows.map(({ message, since, recipient }) => ({
    message: runtime.vault.decrypt(message),
    since,
    isOfService: recipient === '',
  }));
}

/** True, once for each problem, when it is time to tell the administrators. */
export async function noteProblem(context: TenantContext, group: SettingsGroup, failure: Failure): Promise<boolean> {
  const { tx, runtime, now } = context;
  const recipient = keyOf(context, failure.recipient);
  const seen = { message: runtime.vault.encrypt(failure.message), latest: now };
  await tx.delete(serviceProblems).where(hasLapsed(now));
  const { since, isReported } = only(
    await tx
      .insert(serviceProblems)
      .values({ ...seen, service: group.service, recipient, since: now })
      .onConflictDoUpdate({
        target: [serviceProblems.tenantId, serviceProblems.service, serviceProblems.recipient],
        set: seen,
      })
      .returning(),
  );
  await announceChange(context, group);
  if (isReported || (!failure.isLasting && now.getTime() - since.getTime() < PATIENCE_MS)) return false;
  await tx
    .update(serviceProblems)
    .set({ isReported: true })
    .where(and(isOf(group), eq(serviceProblems.recipient, recipient)));
  return true;
}

/** After a delivery, the service's own problem and that recipient's. Without a recipient, all. */
export async function clearProblems(context: TenantContext, group: SettingsGroup, recipient?: string): Promise<void> {
  const isSolved = recipient ? inArray(serviceProblems.recipient, ['', keyOf(context, recipient)]) : undefined;
  const { rowCount } = await context.tx.delete(serviceProblems).where(and(isOf(group), isSolved));
  if (rowCount) await announceChange(context, group);
}
