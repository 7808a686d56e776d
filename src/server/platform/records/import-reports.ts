import { and, eq, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { hostTypeOf, type Declaration } from '@/domain/records/declaration';
import { UUID } from '@/domain/records/read-field';
import type { Caller, Context } from '../context';
import { Refusal } from '../refusal';
import { importReports } from '../schema/sheets';

/** An import's result is for the person who sent the file, and is kept for a day. */
export async function findReport(
  { tx, caller }: Context,
  record: Declaration,
  reportName: string,
): Promise<typeof importReports.$inferSelect> {
  const isOwn = and(
    eq(importReports.id, reportName),
    eq(importReports.userId, caller.userId),
    eq(importReports.hostType, hostTypeOf(record)),
  );
  const [report] = UUID.test(reportName) ? await tx.select().from(importReports).where(isOwn) : [];
  if (!report) throw new Refusal(404, '找不到这份导入结果。结果只保留一天，并且只有导入的人可以查看');
  return report;
}

/** The records that one of the caller's imports made. */
export const isInImport = ({ userId }: Caller, id: SQLWrapper, reportName: string): SQL =>
  sql`${id}::text in (select unnest(${importReports.recordIds}) from ${importReports}
    where ${importReports.id}::text = ${reportName} and ${importReports.userId} = ${userId})`;
