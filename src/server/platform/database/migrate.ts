import { sql } from 'drizzle-orm';
import { readMigrationFiles, type MigrationMeta } from 'drizzle-orm/migrator';
import { packagePath } from '../package';
import { StartupError } from '../settings';
import { advisoryLock, sqlState, type Database, type Tx } from './database';
import { TENANT_ROLE } from './roles';

const INSUFFICIENT_PRIVILEGE = '42501';

/** A role belongs to the whole server, so an installation in another of its databases may be making it just now. */
export const creatingRole = (role: string): string => `do $$ begin
  begin
    if not exists (select from pg_roles where rolname = '${role}') then create role ${role} nologin; end if;
  exception when unique_violation or duplicate_object then null; end;
  if not exists (
    select from pg_auth_members m join pg_roles r on r.oid = m.roleid join pg_roles me on me.oid = m.member
    where r.rolname = '${role}' and me.rolname = current_user
      -- From PostgreSQL 16, creating a role gives a membership that cannot be switched to.
      and coalesce((to_jsonb(m) ->> 'set_option')::boolean, true)
  ) then grant ${role} to current_user; end if;
exception when unique_violation then null;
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
    await tx.execute(creatingRole(TENANT_ROLE));
  } catch (error) {
    if (sqlState(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new StartupError(
      `DATABASE_URL 中的用户无权创建角色。请让数据库管理员执行：create role ${TENANT_ROLE} nologin; grant ${TENANT_ROLE} to 该用户;`,
    );
  }
}

let files: MigrationMeta[] | undefined;
const migrationFiles = (): MigrationMeta[] =>
  (files ??= readMigrationFiles({ migrationsFolder: packagePath('migrations') }));

export const knownMigrations = (): number => migrationFiles().length;

/** How many migrations the data has had. Data from a newer version is refused. */
export async function appliedMigrations(tx: Tx): Promise<number> {
  const { rows } = await tx.execute(`select from pg_tables where schemaname = 'public' and tablename = 'migrations'`);
  const applied = rows.length > 0 ? (await tx.execute('select from migrations')).rows.length : 0;
  if (applied > knownMigrations()) throw new StartupError('这份数据来自更新版本的善录，请先升级程序');
  return applied;
}

export const levelOf = (database: Database): Promise<number> => database.asSystem(appliedMigrations);

/** Applies the pending migrations among the first `level`, while other servers wait. */
export async function applyMigrations(tx: Tx, level: number): Promise<void> {
  await advisoryLock(tx, 0, 'migrate');
  await ensureTenantRole(tx);
  const applied = await appliedMigrations(tx);
  if (applied >= level) return;
  await tx.execute(
    'create table if not exists migrations (no integer primary key, applied_at timestamptz not null default now())',
  );
  // Waits for a backup that is under way.
  await tx.execute('lock table migrations in exclusive mode');
  for (const [no, migration] of [...migrationFiles().entries()].slice(applied, level)) {
    for (const statement of migration.sql) await tx.execute(statement);
    await tx.execute(sql`insert into migrations (no) values (${no})`);
  }
  await tx.execute(GRANT_TENANT_TABLES);
}

/** Brings the schema up to this version, all the way or not at all. */
export const migrate = (database: Database): Promise<void> =>
  database.asSystem((tx) => applyMigrations(tx, knownMigrations()));
