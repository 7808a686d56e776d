import { titleOf, type Declaration, type Dto, type Id, type Input, type Values } from '@/domain/records/declaration';
import type { RecordId } from '@/domain/records/fields';
import type { Lifecycle } from '@/machines/lifecycle';
import type { Authority, ByMachine, Context, RecordType, Row } from '../context';
import { eachPaced } from '../paced';
import { present } from '../records/get';
import { stateAfter } from '../records/lifecycle';
import { findRow } from '../records/read';
import { asFoundation } from '../tenancy/acting';
import { insertRecords } from './bulk-insert';
import { check, createRecord, deleteRecord, plan, setValues, updateRecord, type Writer } from './write';

/** What a write takes: money in fen, and sensitive values in clear. Absent leaves a value alone. */
export type Written<D extends Declaration> = ByMachine<D, Input<D>>;
type Computed<D extends Declaration> = ByMachine<D, Partial<Values<D>>>;
type Kind = 'Create' | 'Import';

export interface Records<D extends Declaration> {
  find: (id: RecordId, lock?: boolean) => Promise<Row<D>>;
  get: (id: RecordId) => Promise<Dto<D>>;
  /** Its author is the caller, and for an effect nobody, so that whoever approved its source may review it too. */
  create: (input: Written<D>, authorId?: number | null) => Promise<Dto<D>>;
  /** The same as the last step of a transaction, whose commit may leave with it. */
  createLast: (input: Written<D>) => Promise<Dto<D>>;
  /** The same rules for each, and then one write. They take no files. */
  createMany: (inputs: Written<D>[], kind: Kind) => Promise<Id<D>[]>;
  /** For stored values that have passed the rules as a list, as an import's rows have. */
  insertChecked: (rows: Partial<Values<D>>[], kind: Kind) => Promise<Id<D>[]>;
  /** `version` is the one that a form read. A command or an effect may change what a form no longer can. */
  update: (id: RecordId, input: Written<D>, version?: number | null) => Promise<Dto<D>>;
  /** As `update`, with the cause in the approval's trail, where the caller would otherwise seem to have typed it. */
  amend: (id: RecordId, input: Written<D>, cause: string) => Promise<Dto<D>>;
  /** Stored values that no form sets, so no rule judges them, on a locked row of a type with no approval. */
  set: (row: Row<D>, values: Computed<D>) => Promise<Row<D>>;
  /** As `set`, with the state to which the event leads. */
  send: <Type extends string>(
    life: Lifecycle<Row<D>, string, string, Type>,
    row: Row<D>,
    event: NoInfer<Type>,
    more?: Computed<D>,
  ) => Promise<Row<D>>;
  delete: (id: RecordId) => Promise<null>;
}

/** The one way to write a record. Each write is versioned, stands in the history, and is announced. */
export function records<D extends Declaration>(
  given: Context,
  typed: RecordType<D>,
  authority: Authority = 'caller',
): Records<D> {
  const type: RecordType = typed;
  const author = (authority !== 'effect' && given.caller.userId) || null;
  async function writer(): Promise<Writer> {
    return { context: authority === 'effect' ? await asFoundation(given, given.caller) : given, type, authority };
  }
  const erased: Records<Declaration> = {
    find: (id, lock) => findRow(given, type, id, lock, authority),
    get: async (id) => present(given, type, (await erased.find(id)).id),
    create: async (input, authorId = author) => createRecord(await writer(), input, authorId),
    createLast: async (input) => createRecord(await writer(), input, author, true),
    async createMany(inputs, kind) {
      if (inputs.length === 0) return [];
      const [own, rows]: [Writer, Values<Declaration>[]] = [await writer(), []];
      await eachPaced(inputs, async (input) => {
        const change = await plan(own, input);
        await check(own, change);
        rows.push(change.values);
      });
      return erased.insertChecked(rows, kind);
    },
    insertChecked: async (rows, kind) => insertRecords((await writer()).context, type, rows, kind, authority, author),
    update: async (id, input, version) => updateRecord(await writer(), id, input, { version }),
    amend: async (id, input, cause) => updateRecord(await writer(), id, input, { cause }),
    set: (row, values) => setValues({ context: given, type, authority }, row, values),
    send: async (life, row, event, more) =>
      erased.set(row, { ...more, [life.field]: stateAfter(life, row, event, titleOf(type.record, row)) }),
    delete: async (id) => deleteRecord(await writer(), id),
  };
  // The pipeline reads the type from its declaration, which the compiler cannot follow.
  return erased as unknown as Records<D>;
}
