import { sql } from 'drizzle-orm';
import { formAnswer } from '@/domain/forms/custom-form';
import type { Context } from '../context';
import { formAnswers } from '../schema/forms';
import { eraseMentions, idsWhere } from './mentions';
import type { Redaction } from './redaction';

/** A question that picks a record keeps its title, so an answer that picked the person is tied to them. */
export async function eraseFromAnswers(context: Context, recordIds: string[], redaction: Redaction): Promise<void> {
  const type = { record: formAnswer, table: formAnswers };
  const picksThem = sql`exists (select from jsonb_each_text(${formAnswers.answers} -> 'values')
    where lower(value) = any(${sql.param(recordIds)}::text[]))`;
  await eraseMentions(context, type, await idsWhere(context, type, picksThem), redaction);
}
