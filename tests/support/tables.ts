import { verifyBooks } from '@/server/finance/reports/verify';
import { verifySeals } from '@/server/platform/approval/verify';
import { inTenant } from '@/server/platform/tenancy/tenants';
import { runtime } from './server';

/** The tables of a foundation in which any row holds the text. */
export async function tablesOfTenantHolding(tenantId: number, text: string) {
  return runtime.database.asSystem(async (tx) => {
    const { rows: tables } = await tx.execute<{ table_name: string }>(
      `select table_name from information_schema.columns where table_schema = 'public' and column_name = 'tenant_id'`,
    );
    const all = tables.map(
      ({ table_name: name }) =>
        `select '${name}' as name from ${name} t where tenant_id = ${tenantId} and t::text like '%${text}%'`,
    );
    return (await tx.execute(all.join(' union '))).rows.map(({ name }) => name);
  });
}

/** What is wrong with one foundation's books and seals. `verify` would also find what other files' tests have altered. */
export async function problemsIn(tenantId: number) {
  const transact = (work: any): Promise<any> => inTenant(runtime, tenantId, work);
  const found: string[] = await transact(verifyBooks);
  for (const type of runtime.recordTypes.filter(({ record }) => record.approval))
    found.push(...(await verifySeals(type, transact)).problems);
  return found;
}
