import { and, eq, sql, type SQL } from 'drizzle-orm';
import type { Context } from '@/server/platform/context';
import { allowErasing } from '@/server/platform/privacy/mentions';
import type { Redaction } from '@/server/platform/privacy/redaction';
import { matches, statementLines } from './tables';

/** A statement's reader takes a starred name for one that was not printed, so the line is still known when it comes again. */
const MASK = '**';

/** The bank's lines that answer these records or movements, in their first month or a later one. */
export function isMatchedTo(ids: string[]): SQL {
  const given = sql.param(ids);
  return sql`${statementLines.id} in (select unnest(line_ids) from ${matches} where source_ids && ${given}::uuid[]
    or exists (select from unnest(corrections) part where split_part(part, '/', 1) = any(${given}::text[])))`;
}

export async function redactBankLines(context: Context, where: SQL | undefined, redaction: Redaction): Promise<void> {
  const { id, counterparty, summary } = statementLines;
  const lines = await context.tx
    .select({ id, counterparty, summary })
    .from(statementLines)
    .where(and(redaction.mayBeIn(counterparty, summary), where));
  if (lines.length > 0) await allowErasing(context);
  for (const { id: lineId, ...texts } of lines)
    await context.tx.update(statementLines).set(redaction.apply(texts, MASK)).where(eq(id, lineId));
}
