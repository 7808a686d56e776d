import { donations, donors } from '@/server/finance/tables';
import type { Context } from '@/server/platform/context';
import { eraseMentions } from '@/server/platform/privacy/mentions';
import { Redaction } from '@/server/platform/privacy/redaction';
import { users } from '@/server/platform/schema/identity';
import { resultType } from '@/server/projects/results';
import { projectResults } from '@/server/projects/tables';
import { beneficiaries, volunteers } from './tables';

const NAMES = [
  users.fullName,
  donors.name,
  donations.donatorName,
  volunteers.name,
  beneficiaries.realName,
  beneficiaries.guardianName,
];

/** Others whose names hold one of the erased. By now the person's own records no longer do. */
async function namesakesOf({ tx }: Context, erased: Redaction): Promise<string[]> {
  const found = [];
  for (const name of NAMES) found.push(await tx.selectDistinct({ name }).from(name.table).where(erased.mayBeIn(name)));
  return found.flat().map(({ name }) => String(name));
}

/** Results are public and thank whom they like, so a name goes with no tie to the project, unless a namesake is known. */
export async function redactResults(context: Context, erased: Redaction): Promise<void> {
  const { id, publicSummary, resultContent } = projectResults;
  const naming = await context.tx
    .select({ id, publicSummary, resultContent })
    .from(projectResults)
    .where(erased.mayBeIn(publicSummary, resultContent));
  if (naming.length === 0) return;
  const spared = await namesakesOf(context, erased);
  for (const row of naming) {
    // A nickname such as “li” would take the markup with it.
    const tags = `${row.publicSummary} ${row.resultContent}`.match(/<[^>]*>/g);
    const names = erased.names.filter((name) => !spared.includes(name) && !new Redaction([name]).changes(tags));
    await eraseMentions(context, resultType, [row.id], new Redaction(names, spared));
  }
}
