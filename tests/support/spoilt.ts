import { sheetFields, type Declaration } from '@/domain/records/declaration';
import type { Field } from '@/domain/records/fields';

type Input = Record<string, any>;

/** Values that Create may or may not take, spelt so that a request and a cell can both hold them. */
function oddValuesOf(record: Declaration, name: string, field: Field): unknown[] {
  if (field.kind === 'choice') return [...Object.keys(field.choices), '别的'];
  if (field.kind === 'money') return ['0', '-1', '1.234', '1000000000000'];
  if (field.kind === 'date') return ['1999-01-01', '2026-02-30'];
  if (field.kind === 'ref') return record.import!.exact?.includes(name) ? ['00000000-0000-4000-8000-000000000000'] : [];
  if (field.kind !== 'text') return ['别的'];
  return [
    ...(field.required ? [null] : []),
    ...(field.format ? ['别的'] : []),
    '长'.repeat((field.maxLength ?? 10_000) + 1),
  ];
}

/** A good sample, then samples with one odd value or one key that is taken, each with the status that Create answered. */
export async function spoiltSamplesOf(
  record: Declaration,
  sample: () => Promise<Input>,
  create: (input: Input) => Promise<unknown>,
) {
  const taken = await sample();
  await create(taken);
  const changes = [
    ...sheetFields(record).flatMap(([name, field]) =>
      oddValuesOf(record, name, field).map((value) => ({ [name]: value })),
    ),
    ...(record.unique ?? []).map((names) => Object.fromEntries(names.map((name) => [name, taken[name]]))),
  ];
  const attempts = [{ change: {}, input: await sample(), status: 200 }];
  for (const change of changes) {
    const input = { ...(await sample()), ...change };
    const status = await create(input).then(
      () => 200,
      (error) => error.status,
    );
    if (status !== 200) attempts.push({ change, input, status });
  }
  return attempts;
}

export function registerOf(record: Declaration, attempts: { input: Input }[]): string {
  const fields = sheetFields(record);
  const rows = attempts.map(({ input }) =>
    fields.map(
      ([name, field]) => `"${(field.kind === 'choice' && field.choices[input[name]]) || (input[name] ?? '')}"`,
    ),
  );
  return [fields.map(([, { label }]) => label), ...rows].join('\n');
}
