import { and, eq, inArray, isNotNull, not, notInArray, or, sql, type SQL } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { linkTo, RECORD_PATH, taskLink } from '@/domain/approval/links';
import { fieldsOf, hostTypeOf, titleOf, type Declaration } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import { withoutValues } from '../approval/revisions';
import type { Context, Row } from '../context';
import { contains, isAnyOf } from '../database/columns';
import { forgetRemovedWords } from '../database/search-filing';
import { discardFiles } from '../files/discard';
import { isAbout } from '../records/messages';
import { ATTACHMENTS } from '../records/serialise';
import { logs, opinions, revisions, runItems, runs, tasks } from '../schema/approval';
import { attachments } from '../schema/files';
import { notices } from '../schema/notices';
import { formCaches, history } from '../schema/records';
import { eraseDiscussion, redactMessages } from './messages';
import { Redaction } from './redaction';

// Every place that keeps a copy of a record's values. The approval log holds only hashes, so its chain stays whole.

interface Erasure {
  record: Declaration;
  ids: RecordId[];
  /** An amount is never among them: the seal would no longer hold. */
  fields: string[];
  /** What the records were called, to find it in opinions that they share with others. */
  name: string;
  /** What they are called from now on. */
  newName: string;
}

const hostedBy = (table: { hostType: PgColumn; hostId: PgColumn }, { record, ids }: Erasure): SQL | undefined =>
  and(eq(table.hostType, hostTypeOf(record)), isAnyOf(table.hostId, ids.map(String)));

async function eraseSnapshots({ tx }: Context, erasure: Erasure): Promise<void> {
  const keys = sql`${sql.param([...erasure.fields, ATTACHMENTS])}::text[]`;
  await tx
    .update(history)
    .set({ before: sql`${history.before} - ${keys}`, after: sql`${history.after} - ${keys}` })
    .where(hostedBy(history, erasure));
  for (const { id, entries } of await tx.select().from(revisions).where(hostedBy(revisions, erasure))) {
    await tx
      .update(revisions)
      .set({ entries: withoutValues(entries, erasure.fields) })
      .where(eq(revisions.id, id));
  }
}

/** An opinion on a whole batch stays, unless it names the person or its files were filed with them. Returns the hashes. */
async function eraseOpinions({ tx }: Context, erasure: Erasure): Promise<string[]> {
  const isOwn = hostedBy(logs, erasure) ?? sql`false`;
  const given = await tx.selectDistinct({ hash: logs.opinionHash, runId: logs.runId }).from(logs).where(isOwn);
  const ofOthers = tx
    .select({ hash: logs.opinionHash })
    .from(logs)
    .where(
      and(
        isAnyOf(
          logs.runId,
          given.map(({ runId }) => runId),
        ),
        not(isOwn),
        isNotNull(logs.opinionHash),
      ),
    );
  const withFilesHere = tx
    .select({ hash: attachments.opinionHash })
    .from(attachments)
    .where(hostedBy(attachments, erasure));
  const erased = await tx
    .delete(opinions)
    .where(
      and(
        isAnyOf(
          opinions.hash,
          given.flatMap(({ hash }) => hash ?? []),
        ),
        or(
          notInArray(opinions.hash, ofOthers),
          contains(opinions.text, erasure.name),
          inArray(opinions.hash, withFilesHere),
        ),
      ),
    )
    .returning({ hash: opinions.hash });
  return erased.map(({ hash }) => hash);
}

/** A batch is discussed under the record that heads it, which may be another person's. */
async function eraseFromDiscussions(context: Context, erasure: Erasure): Promise<void> {
  const { record, ids, name } = erasure;
  await eraseDiscussion(context, record, ids);
  const heads = await context.tx
    .selectDistinct({ id: runs.hostId })
    .from(runItems)
    .innerJoin(runs, eq(runs.id, runItems.runId))
    .where(hostedBy(runItems, erasure));
  const headIds = heads.map(({ id }) => id);
  await redactMessages(context, isAbout(record, headIds), new Redaction([name]));
}

async function eraseFromInboxes({ tx }: Context, erasure: Erasure): Promise<void> {
  const { record, ids, name, newName } = erasure;
  const hostType = hostTypeOf(record);
  const headed = await tx
    .update(runs)
    .set({ title: sql`${newName} || coalesce(substring(${runs.title} from ' 等 \\d+ 条$'), '')`, summary: '' })
    .where(hostedBy(runs, erasure))
    .returning({ id: runs.id });
  const held = await tx
    .select({ id: tasks.id })
    .from(tasks)
    .where(
      isAnyOf(
        tasks.runId,
        headed.map(({ id }) => id),
      ),
    );
  const links = [...held.map(({ id }) => taskLink(id)), ...ids.map((id) => linkTo(RECORD_PATH, hostType, id))];
  // The notice of a batch that another record heads may quote an opinion.
  const quotesName = and(contains(notices.link, linkTo(RECORD_PATH, hostType, '')), contains(notices.content, name));
  await tx.delete(notices).where(or(isAnyOf(notices.link, links), quotesName));
}

/** Takes the fields' values, and all files, out of every copy of the records. The rows themselves are the caller's to change. */
export async function eraseCopies(context: Context, erasure: Erasure): Promise<void> {
  if (erasure.ids.length === 0) return;
  await eraseSnapshots(context, erasure);
  const opinionHashes = await eraseOpinions(context, erasure);
  await discardFiles(context, or(hostedBy(attachments, erasure), isAnyOf(attachments.opinionHash, opinionHashes)));
  await eraseFromDiscussions(context, erasure);
  await eraseFromInboxes(context, erasure);
  await context.tx.delete(formCaches).where(isAnyOf(formCaches.hostId, erasure.ids.map(String)));
  await forgetRemovedWords(context.tx);
}

/** Nothing could erase a deleted record's copies later, so they go with it. */
export function eraseDeleted(context: Context, record: Declaration, row: Row): Promise<void> {
  const fields = fieldsOf(record).flatMap(([name, { kind }]) => (kind === 'money' ? [] : [name]));
  return eraseCopies(context, { record, ids: [row.id], fields, name: titleOf(record, row), newName: '已删除' });
}
