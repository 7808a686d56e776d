import { sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import type { AuditScope } from '@/domain/identity/engagement';
import type { Caller } from '../context';
import { forbidden } from '../refusal';

// An auditor has an account and is no colleague: nothing is assigned to them, and they are told of nothing.

/** It names its tables as text, so that it fits any statement. */
export const isAuditor = (userId: SQLWrapper): SQL =>
  sql`${userId} in (select held.user_id from user_roles held join roles own on own.id = held.role_id where own.is_auditor)`;

export const isNoAuditor = (userId: SQLWrapper): SQL => sql`not (${isAuditor(userId)})`;

export interface Engaged {
  fromYear: number;
  toYear: number;
  endDate: string;
}

export function scopeOn(today: string, engagements: Engaged[]): AuditScope {
  const live = engagements.filter(({ endDate }) => endDate >= today);
  const years = live.flatMap(({ fromYear, toYear }) =>
    Array.from({ length: toYear - fromYear + 1 }, (_, index) => fromYear + index),
  );
  const ends = engagements.map(({ endDate }) => endDate).toSorted();
  return { years: [...new Set(years)].toSorted((a, b) => a - b), endDate: ends.at(-1) ?? null };
}

export const mayReadYear = ({ auditor }: Caller, year: number): boolean => auditor?.years.includes(year) ?? true;

export function refuseOtherYear(caller: Caller, year: number): void {
  if (!mayReadYear(caller, year))
    throw forbidden(`${year} 年不在审计委托的范围内。您可以查阅 ${caller.auditor?.years.join('、')} 年`);
}
