import { z } from 'zod';
import type { Reading } from '@/domain/values/reading';

/** The type that a reference leads to: its declaration, or its name where that cannot be imported, as for itself. */
type Target<Name extends string> = { name: Name } | Name;
const nameOf = <Name extends string>(to: Target<Name>): Name => (typeof to === 'string' ? to : to.name);

/** The wire contract gives these integer ids; every other record has a UUID. */
export const INTEGER_KEYED = ['user', 'role', 'organizationUnit', 'tenant'] as const;
export type IdOf<Name extends string> = Name extends (typeof INTEGER_KEYED)[number] ? number : string;
export type RecordId = string | number;
export const hasIntegerId = (name: string): boolean => INTEGER_KEYED.some((keyed) => keyed === name);

/** An enum: the names that travel, each with its Chinese label. */
export type Choices = Readonly<Record<string, string>>;

/** Any heading made of these words alone, with a qualifier in it and a head at its end: 到账 and 日期. The best come first. */
export interface HeadingWords {
  qualifiers: string;
  heads: string;
}
export const words = (qualifiers: string, heads: string): HeadingWords => ({ qualifiers, heads });

interface Options {
  /** On an approvable record this binds at submission, since a draft may be incomplete. */
  required?: boolean;
  /** A fact that arrives later: it may be set in any approval state. */
  followUp?: boolean;
  /** Changing it does not cost the approvals already given. */
  incidental?: boolean;
  /** Set by the server; ignored in requests and files. */
  computed?: boolean;
  /** Follows from other records, as a balance does, so it is in neither the seal nor the history. */
  unsigned?: boolean;
  /** Has no column: the type's rules store it and read it back. */
  virtual?: boolean;
  /** A code that only programs read: it has no column in spreadsheets and no line in the history. */
  internal?: boolean;
  /** A partner that reads the record gets it blank. For computed fields. */
  staffOnly?: boolean;
  hint?: string;
  /** Other headings that people give this column in their spreadsheets, the best first. */
  aliases?: readonly (string | HeadingWords)[];
}

interface TextOptions extends Options {
  maxLength?: number;
  multiline?: boolean;
  /** Encrypted at rest, masked in replies, filtered by exact match. */
  sensitive?: boolean;
  /** Its mask keeps no last digits, since the record's other fields would give away the rest. */
  masksWhole?: boolean;
  /** An account or serial number: digits that a spreadsheet must not treat as a number. */
  identifier?: boolean;
  /** Taken at creation and never returned. */
  secret?: boolean;
  /** The name of a place, kept in step with the codes that `regionFields` puts beside it. */
  region?: boolean;
  /** An address, for which the map suggests places. Picking one fills the record's `location` too, if it has one. */
  place?: boolean;
  format?: (text: string) => Reading<string>;
}
type ImageOptions = Options & {
  /** Everyone who is signed in to the tenant may see the picture, as with a logo, whoever may read the record. */
  shared?: boolean;
};
type MoneyOptions = Options & { positive?: boolean };
type NumberOptions = Options & { min?: number; max?: number; default?: number };
type RefOptions = Options & {
  /** Shown by its code, since its title names a person whom this record's readers may not see. */
  byCode?: boolean;
  /** The part of the type that its picker offers, by a name that the type's `pickableAmong` knows. */
  among?: string;
  /** For a reference to a dictionary value: the key of the dictionary that it comes from. */
  dictionary?: string;
  /** Everyday words in people's spreadsheets, each with the name that it means. */
  synonyms?: Readonly<Record<string, string>>;
};
type StructuredOptions = Options & {
  /** The value in words, for the history and the approval sheet. */
  describe?: (value: unknown) => string;
  /** Set by `answersField`: the kind of custom form whose answers it holds. */
  answersTo?: string;
};
type DateOptions = Options & { default?: 'today' };
type BooleanOptions = Options & { default?: boolean };
type ChoiceOptions<Name extends string = string> = Options & {
  default?: Name;
  /** Its values are the states of a machine, and only that machine moves it. */
  lifecycle?: boolean;
  /** Other words that people use for a choice in their spreadsheets. */
  synonyms?: Readonly<Record<string, Name>>;
};

/** What a field knows of the line items that it holds. `linesOf` gives their whole declaration. */
export interface LineShape {
  label: string;
  fields: Fields;
  lineAmount?: (line: Record<string, unknown>) => number;
}

type Of<Kind extends string, O> = O & { kind: Kind; label: string };

export type Field =
  | Of<'text', TextOptions>
  | Of<'richText', Options>
  | Of<'image', ImageOptions>
  | Of<'money', MoneyOptions>
  | Of<'integer', NumberOptions>
  | Of<'decimal', NumberOptions>
  | Of<'date', DateOptions>
  | Of<'instant', Options>
  | Of<'boolean', BooleanOptions>
  | Of<'choice', ChoiceOptions & { choices: Choices }>
  | Of<'ref', RefOptions & { to: string }>
  | Of<'structured', StructuredOptions & { schema: z.ZodType; lines?: LineShape & { name: string }; refs?: string }>;
export type FieldOf<Kind extends Field['kind']> = Extract<Field, { kind: Kind }>;
export type Fields = Readonly<Record<string, Field>>;

export type ValueOf<F> = F extends { kind: 'money' | 'integer' | 'decimal' }
  ? number
  : F extends { kind: 'boolean' }
    ? boolean
    : F extends { choices: infer C }
      ? keyof C & string
      : F extends { to: infer Name extends string }
        ? IdOf<Name>
        : F extends { schema: infer Schema }
          ? z.output<Schema>
          : string;

/** Options that are left out add nothing to the field, or to its type. */
const withOptions = <Base, O>(base: Base, options?: O): Base & O => ({ ...base, ...(options as O) });

type Maker<Kind extends string, Allowed, Preset> = <const O extends Allowed>(
  label: string,
  options?: O,
) => Of<Kind, NoInfer<O> & Preset>;

function field<Kind extends string, Allowed, Preset = unknown>(
  kind: Kind,
  preset?: Preset,
): Maker<Kind, Allowed, Preset> {
  return (label, options) => withOptions(withOptions({ kind, label }, preset), options);
}

/** The kinds of field that a record can declare. */
export const f = {
  text: field<'text', TextOptions>('text'),
  longText: field<'text', TextOptions, { multiline: true }>('text', { multiline: true }),
  /** HTML within the whitelist. Its pictures and files are the record's, and follow its access. */
  richText: field<'richText', Options>('richText'),
  /** The id of one uploaded picture, which follows the record's access. `fileUrl` gives its address. */
  image: field<'image', ImageOptions>('image'),
  money: field<'money', MoneyOptions>('money'),
  integer: field<'integer', NumberOptions>('integer'),
  /** A measure with up to two decimals, such as a distance. */
  decimal: field<'decimal', NumberOptions>('decimal'),
  date: field<'date', DateOptions>('date'),
  /** A date with its time, typed and shown as a clock in China has it. */
  instant: field<'instant', Options>('instant'),
  boolean: field<'boolean', BooleanOptions, { default: boolean }>('boolean', { default: false }),
  choice: <C extends Choices, const O extends ChoiceOptions<keyof C & string>>(
    label: string,
    choices: C,
    options?: O,
  ): Of<'choice', NoInfer<O> & { choices: C }> => withOptions({ kind: 'choice' as const, label, choices }, options),
  ref: <Name extends string, const O extends RefOptions>(
    label: string,
    to: Target<Name>,
    options?: O,
  ): Of<'ref', NoInfer<O> & { to: Name }> => withOptions({ kind: 'ref' as const, label, to: nameOf(to) }, options),
  /** Several records of one type. */
  refs: <Name extends string, const O extends Options>(
    label: string,
    to: Target<Name>,
    options?: O,
  ): Of<'structured', NoInfer<O> & { schema: z.ZodType<IdOf<Name>[]>; refs: Name }> => {
    const schema = z.array(hasIntegerId(nameOf(to)) ? z.int32() : z.guid()).max(200) as z.ZodType as z.ZodType<
      IdOf<Name>[]
    >;
    return withOptions({ kind: 'structured' as const, label, refs: nameOf(to), schema }, options);
  },
  /** A list or tree that is only ever read whole, such as a flow's nodes. */
  structured: <Schema extends z.ZodType, const O extends StructuredOptions>(
    label: string,
    schema: Schema,
    options?: O,
  ): Of<'structured', NoInfer<O> & { schema: Schema }> =>
    withOptions({ kind: 'structured' as const, label, schema }, options),
};

export const required = <F extends Field>(optional: F): F & { required: true } => ({ ...optional, required: true });

export const isSensitive = (candidate: Field): boolean => candidate.kind === 'text' && candidate.sensitive === true;
export const holdsFiles = ({ kind }: Field): boolean => kind === 'richText' || kind === 'image';
/** It takes a whole row of a form or a record page. */
export const isWide = (candidate: Field): boolean =>
  holdsFiles(candidate) || (candidate.kind === 'text' && candidate.multiline === true);
export const isSecret = (candidate: Field): boolean => candidate.kind === 'text' && candidate.secret === true;
export const hasDefault = (candidate: Field): boolean => 'default' in candidate && candidate.default !== undefined;
export const isKeyField = (candidate: Field): boolean => !candidate.followUp && !candidate.incidental;
