import { and, eq, gt, isNull, type SQL } from 'drizzle-orm';
import type { Adapter, AdapterPayload } from 'oidc-provider';
import type { Runtime } from '../context';
import { signInState } from '../schema/identity';
import { sha256 } from '../vault';

/** The provider's account id carries the tenant, which row-level security needs before anything can be read. */
export const accountIdOf = (tenantId: number, userId: number): string => `${tenantId}:${userId}`;

export function readAccountId(accountId: string | undefined): { tenantId?: number; userId?: number } {
  const [tenantId, userId] = accountId?.split(':').map(Number) ?? [];
  return { tenantId, userId };
}

/**
 * Keeps oidc-provider's state in the database, so that it survives restarts and is shared between servers. The caller
 * gives the error for what is consumed twice, since only a command that serves may load that library.
 */
export function databaseAdapter(
  { database, vault }: Runtime,
  model: string,
  spent = () => new Error('Already used'),
): Adapter {
  const ofModel = (condition: SQL): SQL | undefined => and(eq(signInState.model, model), condition);
  const withId = (id: string): SQL | undefined => ofModel(eq(signInState.idHash, sha256(id)));

  async function findWhere(condition: SQL | undefined): Promise<AdapterPayload | undefined> {
    const [state] = await database.asSystem((tx) =>
      tx
        .select()
        .from(signInState)
        .where(and(condition, gt(signInState.expiresAt, new Date()))),
    );
    const payload = state && (vault.decryptJson(state.payload) as AdapterPayload | null);
    return payload
      ? { ...payload, ...(state.consumedAt && { consumed: state.consumedAt.getTime() / 1000 }) }
      : undefined;
  }

  return {
    async upsert(id, payload, expiresIn) {
      const values = {
        payload: vault.encryptJson(payload),
        ...readAccountId(payload.accountId),
        sessionUid: model === 'Session' ? payload.uid : payload.sessionUid,
        grantId: payload.grantId,
        expiresAt: new Date(Date.now() + (expiresIn ?? 0) * 1000),
      };
      await database.asSystem((tx) =>
        tx
          .insert(signInState)
          .values({ model, idHash: sha256(id), ...values })
          .onConflictDoUpdate({ target: [signInState.model, signInState.idHash], set: values }),
      );
    },
    find: (id) => findWhere(withId(id)),
    findByUid: (uid) => findWhere(ofModel(eq(signInState.sessionUid, uid))),
    findByUserCode: () => Promise.reject(new Error('The device flow is not enabled')),
    async consume(id) {
      const { rowCount } = await database.asSystem((tx) =>
        tx
          .update(signInState)
          .set({ consumedAt: new Date() })
          .where(and(withId(id), isNull(signInState.consumedAt))),
      );
      if (rowCount === 0) throw spent();
    },
    async destroy(id) {
      await database.asSystem((tx) => tx.delete(signInState).where(withId(id)));
    },
    async revokeByGrantId(grantId) {
      await database.asSystem((tx) => tx.delete(signInState).where(ofModel(eq(signInState.grantId, grantId))));
    },
  };
}
