import { sql } from 'drizzle-orm';
import { boolean, date, index, integer, pgTable, primaryKey, text, uniqueIndex, uuid } from 'drizzle-orm/pg-core';
import { engagement } from '@/domain/identity/engagement';
import { organizationUnit } from '@/domain/identity/organization-unit';
import { permissionDefinition } from '@/domain/identity/permission-definition';
import { role } from '@/domain/identity/role';
import { securityLog } from '@/domain/identity/security-log';
import { user } from '@/domain/identity/user';
import type { MailChoice } from '@/domain/notices/notice';
import { instant, tenantColumn, tenantKey, tenantPolicy } from '../database/columns';
import { indexKeywords, recordTable } from './record-table';
import './reference';

/** Global, though a tenant may see and rename its own row. */
export const tenants = pgTable(
  'tenants',
  {
    id: integer().primaryKey(),
    tenancyName: text().notNull(),
    name: text().notNull(),
    isActive: boolean().notNull().default(true),
    isDemo: boolean().notNull().default(false),
    allowsRegistration: boolean().notNull().default(false),
    version: integer().notNull().default(1),
    deletedAt: instant(),
    creationTime: instant().notNull().defaultNow(),
  },
  (t) => [tenantPolicy(t.id), uniqueIndex('tenants_tenancy_name_key').on(sql`lower(tenancy_name)`)],
);

export const organizationUnits = recordTable(organizationUnit);
export const securityLogs = recordTable(securityLog);
indexKeywords(securityLog);
export const roles = recordTable(role);
export const permissionDefinitions = recordTable(permissionDefinition, (t) => [
  index('permission_definitions_own_idx')
    .on(t.tenantId)
    .where(sql`not is_static`),
]);
export const users = recordTable(user, (t) => [
  uniqueIndex('users_user_name_key').on(t.tenantId, sql`lower(user_name)`),
  uniqueIndex('users_email_address_key').on(t.tenantId, sql`lower(email_address)`),
]);

export const engagements = recordTable(engagement, (t) => [index().on(t.tenantId, t.userId)]);

/** What is a user's own business, kept out of the user record and so out of its replies and history. */
export const accounts = pgTable(
  'accounts',
  {
    tenantId: tenantColumn(),
    userId: integer().primaryKey(),
    /** Empty until an invited user has set a password. */
    passwordHash: text().notNull(),
    mustChangePassword: boolean().notNull().default(false),
    /** An administrator chose the password. The browser asks for another, but programs that use it keep working. */
    hasGivenPassword: boolean().notNull().default(false),
    language: text(),
    mailChoice: text().$type<MailChoice>().notNull().default('AtOnce'),
    /** The last day for which a digest was queued. */
    digestDate: date({ mode: 'string' }),
    /** Encrypted. Two-step sign-in is on while there is one. */
    twoStepSecret: text(),
    /** Encrypted. Shown as a QR code, and not yet confirmed by a code. */
    offeredSecret: text(),
    /** The half minute of the last code that was accepted. Only a later one is. */
    lastCodeStep: integer().notNull().default(0),
    recoveryCodeHashes: text().array().notNull().default([]),
  },
  (t) => [tenantPolicy(t.tenantId), tenantKey('accounts_user', [t.tenantId, t.userId], users).onDelete('cascade')],
);

/** Who a user is to an identity server or a mini-program. */
export const externalLogins = pgTable(
  'external_logins',
  { tenantId: tenantColumn(), userId: integer().notNull(), issuer: text().notNull(), subject: text().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.userId, t.issuer] }),
    uniqueIndex('external_logins_subject_key').on(t.tenantId, t.issuer, t.subject),
    tenantKey('external_logins_user', [t.tenantId, t.userId], users).onDelete('cascade'),
  ],
);

/** The browsers and addresses from which a user has signed in. Each counts its own wrong passwords. */
export const knownPlaces = pgTable(
  'known_places',
  {
    tenantId: tenantColumn(),
    userId: integer().notNull(),
    kind: text().$type<'Browser' | 'Address'>().notNull(),
    /** A keyed hash of the browser's cookie, or of the address. */
    hash: text().notNull(),
    lastSignIn: instant().notNull(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.userId, t.hash] }),
    tenantKey('known_places_user', [t.tenantId, t.userId], users).onDelete('cascade'),
  ],
);

export const userRoles = pgTable(
  'user_roles',
  { tenantId: tenantColumn(), userId: integer().notNull(), roleId: integer().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.userId, t.roleId] }),
    tenantKey('user_roles_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    tenantKey('user_roles_role', [t.tenantId, t.roleId], roles),
  ],
);

export const userUnits = pgTable(
  'user_units',
  { tenantId: tenantColumn(), userId: integer().notNull(), unitId: integer().notNull(), position: integer().notNull() },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.userId, t.unitId] }),
    tenantKey('user_units_user', [t.tenantId, t.userId], users).onDelete('cascade'),
    tenantKey('user_units_unit', [t.tenantId, t.unitId], organizationUnits),
  ],
);

/** The identity provider's sessions, grants, codes and tokens, and password links. A tenant sees those of its own users, to end them. */
export const signInState = pgTable(
  'sign_in_state',
  {
    model: text().notNull(),
    /** A token is its own id, so only the hash is stored. */
    idHash: text().notNull(),
    /** Encrypted. */
    payload: text().notNull(),
    tenantId: integer(),
    userId: integer(),
    sessionUid: text(),
    grantId: text(),
    expiresAt: instant().notNull(),
    consumedAt: instant(),
  },
  (t) => [
    tenantPolicy(t.tenantId),
    primaryKey({ columns: [t.model, t.idHash] }),
    index('sign_in_state_user_idx').on(t.userId),
    index('sign_in_state_session_idx').on(t.sessionUid),
  ],
);

export const throttles = pgTable('throttles', {
  key: text().primaryKey(),
  attempts: integer().notNull(),
  resetsAt: instant().notNull(),
});

/**
 * Triggers put a new random mark here with each change to who is who: users, roles, organisations, departments, agents.
 * While `people_mark()` gives the same text, what was read of those is still true.
 */
export const peopleMarks = pgTable('people_marks', { mark: uuid().notNull() });

/** Encrypted keys that every server of an installation must share. */
export const secrets = pgTable('secrets', { name: text().primaryKey(), value: text().notNull() });
