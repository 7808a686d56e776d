import { and, isNotNull } from 'drizzle-orm';
import type { Context } from '../context';
import { conflict, conflictOver } from '../refusal';
import { columnOf } from '../schema/record-table';
import type { Case } from './case';
import { isInRun } from './latest-run';

// A submission may go over a limit that is not absolute, such as a budget, if it says why and its reviewers sign that.

type Submitted = Pick<Case, 'type' | 'rows'>;

const MOST_SHOWN = 5;

function inWords(notes: (string | undefined)[]): string | undefined {
  const all = [...new Set(notes.flatMap((note) => note?.split('\n') ?? []))];
  const more = all.length > MOST_SHOWN ? `；另有 ${all.length - MOST_SHOWN} 项` : '';
  return all.length > 0 ? all.slice(0, MOST_SHOWN).join('；') + more : undefined;
}

/** What a submission now would have to explain. A partner may not know the limits, and is not asked. */
export async function overrunAhead(context: Context, { type, rows }: Submitted): Promise<string | undefined> {
  return context.caller.isStaff ? inWords((await type.rules.overruns?.(context, rows, false)) ?? []) : undefined;
}

/** For each row, the values that its reviewers sign. A submission that is `carried` has no reviewers. */
export async function overrunValues(
  context: Context,
  { type, rows }: Submitted,
  { reason, isCarried }: { reason?: string; isCarried: boolean },
): Promise<Record<string, unknown>[]> {
  if (!type.rules.overruns) return [];
  const [notes, { isStaff }] = [await type.rules.overruns(context, rows, true), context.caller];
  const text = inWords(notes);
  if (text && isCarried) throw conflict(`${text}，不能沿用先前的审批。请再提交一次`);
  if (text && isStaff && !reason) throw conflictOver('overrunReason', `${text}。请说明超出的理由，它会一并送审`);
  return rows.map((row, index) => {
    const overrunNote = notes[index] ?? null;
    return (overrunNote ?? row.overrunNote)
      ? { overrunNote, overrunReason: (isStaff && overrunNote && reason) || null }
      : {};
  });
}

/** A batch's reviewers may never turn to the page that has the rows concerned. */
export async function overrunOfBatch({ tx, caller }: Context, { type, run, runSize }: Case): Promise<string[]> {
  if (!type.rules.overruns || !run || runSize < 2 || !caller.isStaff) return [];
  const [note, reason] = [columnOf(type.table, 'overrunNote'), columnOf(type.table, 'overrunReason')];
  const found = (await tx
    .selectDistinct({ note, reason })
    .from(type.table)
    .where(and(isInRun(type, run.id), isNotNull(note)))
    .orderBy(note)) as Record<'note' | 'reason', string>[];
  const text = inWords(found.map((row) => row.note));
  return text ? [`这一批超出了预算或限额：${text}。理由：${found[0]?.reason}`] : [];
}
