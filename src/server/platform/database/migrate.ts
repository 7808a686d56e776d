import { sql } from 'drizzle-orm';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { packagePath } from '../package';
import { StartupError } from '../settings';
import { advisoryLock, sqlState, TENANT_ROLE, type Database, type Tx } from './database';

const INSUFFICIENT_PRIVILEGE = '42501';

const CREATE_TENANT_ROLE = `do $$ begin
  if not exists (select from pg_roles where rolname = '${TENANT_ROLE}') then create role ${TENANT_ROLE} nologin; end if;
  if not exists (
    select from pg_auth_members m join pg_roles r on r.oid = m.roleid join pg_roles me on me.oid = m.member
    where r.rolname = '${TENANT_ROLE}' and me.rolname = current_user
      -- From PostgreSQL 16, creating a role gives a membership that cannot be switched to.
      and coalesce((to_jsonb(m) ->> 'set_option')::boolean, true)
  ) then grant ${TENANT_ROLE} to current_user; end if;
end $$`;

// A table without row-level security gets no grant, so forgetting the policy fails closed.
const GRANT_TENANT_TABLES = `do $$ declare name regclass; begin
  for name in select oid from pg_class where relrowsecurity and relnamespace = 'public'::regnamespace loop
    execute format('grant select, insert, update, delete on %s to ${TENANT_ROLE}', name);
  end loop;
  grant usage on all sequences in schema public to ${TENANT_ROLE};
end $$`;

async function ensureTenantRole(tx: Tx): Promise<void> {
  try {
    await tx.execute(CREATE_TENANT_ROLE);
  } catch (error) {
    if (sqlState(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new StartupError(
      `DATABASE_URL 中的用户无权创建角色。请让数据库管理员执行：create role ${TENANT_ROLE} nologin; grant ${TENANT_ROLE} to 该用户;`,
    );
  }
}

/** Applies the pending migrations, all or none, while other servers wait. */
export async function migrate(database: Database): Promise<void> {
  const migrations = readMigrationFiles({ migrationsFolder: packagePath('migrations') });
  await database.asSystem(async (tx) => {
    await advisoryLock(tx, 0, 'migrate');
    await ensureTenantRole(tx);
    await tx.execute(
      'create table if not exists migrations (no integer primary key, applied_at timestamptz not null default now())',
    );
    const { rows: applied } = await tx.execute('select no from migrations');
    if (applied.length > migrations.length) throw new StartupError('这份数据来自更新版本的善录，请先升级程序');
    for (const [no, migration] of [...migrations.entries()].slice(applied.length)) {
      for (const statement of migration.sql) await tx.execute(statement);
      await tx.execute(sql`insert into migrations (no) values (${no})`);
    }
    if (applied.length < migrations.length) await tx.execute(GRANT_TENANT_TABLES);
  });
}
