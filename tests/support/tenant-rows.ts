import { runtime } from './server';

const asOwner = async (statement: string): Promise<any[]> =>
  (await runtime.database.asSystem((tx) => tx.execute(statement))).rows;

/** Every row that a tenant has, as text after its table's name. */
export async function rowsOfTenant(tenantId: number) {
  const tables = await asOwner(
    `select table_name from information_schema.columns where table_schema = 'public' and column_name = 'tenant_id'`,
  );
  const all = tables.map(
    ({ table_name: name }) => `select '${name} ' || t::text as row from ${name} t where tenant_id = ${tenantId}`,
  );
  return (await asOwner(all.join(' union all '))).map(({ row }) => row as string);
}
