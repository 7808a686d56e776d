import { sheetFields } from '@/domain/records/declaration';
import type { Change, Context, RecordType } from '../context';
import { eachPaced } from '../paced';
import { creationOf, errorsOf, planValues } from '../records/new-rows';
import { forbidden, Refusal } from '../refusal';
import type { Entry } from './entries';
import { pending, settle } from './matching';

// What Create asks of a record, asked of each row.

export function validateRows(context: Context, type: RecordType, entries: Entry[]): Promise<void> {
  // A form may leave these to a default or to its lines, but a row has only its cell.
  const facts = sheetFields(type.record).filter(
    ([name, { kind, required }]) => type.record.import?.needs.includes(name) && !required && kind !== 'text',
  );
  return eachPaced(pending(entries), (entry) => {
    const blanks = facts.filter(([name]) => (entry.values[name] ?? null) === null);
    entry.values = planValues(context, type, entry.values);
    const errors = [
      ...blanks.map(([field, { label }]) => ({ field, message: `${label}不能为空` })),
      ...errorsOf(type, entry.values, 'final'),
    ];
    if (errors.length > 0) settle(entry, 'ValidationError', errors.map(({ message }) => message).join('；'));
  });
}

/** The rules that need the database. A refusal is its row's result, unless the caller may not make such a record at all. */
export async function checkRows(context: Context, { record, rules }: RecordType, entries: Entry[]): Promise<void> {
  if (!rules.derive && !rules.check) return;

  await eachPaced(
    pending(entries),
    async (entry) => {
      const { values } = entry;
      const creation = (): Change => creationOf(record, values, 'caller');
      try {
        if (rules.derive) Object.assign(values, await rules.derive(context, creation()));
        await rules.check?.(context, creation());
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.status === 403) throw forbidden(`第 ${entry.rowNo} 行：${error.details}`);
        settle(entry, error.status === 400 ? 'ValidationError' : 'Error', error.details);
      }
    },
    ['核对', context.onProgress],
  );
}

/** The rows that may be drafts but could not be submitted, each with the reason. */
export async function objectionsTo(
  context: Context,
  { rules }: RecordType,
  rows: Entry[],
): Promise<Map<Entry, string>> {
  const objections = new Map<Entry, string>();
  // A row may lean on one that is left out, as a return does on its gift, so the rest are asked again.
  for (let rest = rows, asked = 0; rest.length > 0 && rest.length !== asked;) {
    asked = rest.length;
    const reasons =
      (await rules.objections?.(
        context,
        rest.map(({ values }) => values),
      )) ?? [];
    for (const [index, row] of rest.entries()) if (reasons[index]) objections.set(row, reasons[index]);
    rest = rest.filter((row) => !objections.has(row));
  }
  return new Map([...objections].toSorted(([a], [b]) => a.rowNo - b.rowNo));
}
