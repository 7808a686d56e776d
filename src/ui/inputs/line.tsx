import { Grid, IconButton, Span } from '@chakra-ui/react';
import { Trash2 } from 'lucide-react';
import { memo, startTransition, type FocusEvent } from 'react';
import { flushSync } from 'react-dom';
import type { Field } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { Labelled } from '../controls/controls';
import { FieldInput } from './field-input';
import type { FormValues } from './form-values';

export type Columns = (readonly [string, Field])[];

/** The least that shows a usual value whole, such as an amount in the millions, and the share of the rest. */
const WIDTHS: Partial<Record<Field['kind'], string>> = {
  ref: '10em, 5fr',
  integer: '4.5em, 1.3fr',
  decimal: '4.5em, 1.3fr',
  date: '9.5em, 2.4fr',
  money: '9.5em, 2fr',
};

function columnFor(field: Field): string {
  const isLong = field.kind === 'choice' && Object.values(field.choices).some((label) => label.length > 8);
  return `minmax(${isLong ? WIDTHS.ref : (WIDTHS[field.kind] ?? '7.5em, 2fr')})`;
}

/** With the line's number before its cells, and its button after them. */
const templateOf = (fields: Columns): string => `24px ${fields.map(([, field]) => columnFor(field)).join(' ')} 32px`;

/** For the eye alone, since each cell has a label of its own. */
export const Headings = memo(function Headings({ fields }: { fields: Columns }) {
  return (
    <Grid
      aria-hidden
      hideBelow="md"
      templateColumns={templateOf(fields)}
      gap={2}
      alignItems="end"
      position="sticky"
      top={0}
      zIndex={3}
      pb={1.5}
      bg="bg.panel"
      textStyle="sm"
      fontWeight="medium"
    >
      <div />
      {fields.map(([name, { label, required }]) => (
        <div key={name}>
          {label} {required && <Span color="fg.error">*</Span>}
        </div>
      ))}
    </Grid>
  );
});

export interface LineProps {
  index: number;
  fields: Columns;
  line: FormValues;
  /** False lets it draw its values as plain text, which is far cheaper. */
  needsControls: boolean;
  disabled?: boolean;
  /** Marks the required cells that are empty, once a save has been refused. */
  showsMissing: boolean;
  onType: (index: number, name: string, typed: unknown) => void;
  onRemove: (index: number) => void;
  /** The focus has come to the line, which must have controls from then on. */
  onEnter: (index: number) => void;
}

interface CellProps extends Pick<LineProps, 'index' | 'disabled' | 'showsMissing' | 'onType'> {
  name: string;
  field: Field;
  typed: unknown;
}

const Cell = memo(function Cell({ index, name, field, typed, onType, disabled, showsMissing }: CellProps) {
  const { value, error } = readField(field, typed);
  return (
    <Labelled
      label={field.label}
      required={field.required}
      disabled={disabled}
      invalid={showsMissing && (error !== undefined || (field.required === true && value === null))}
      gridColumn={field.kind === 'ref' ? { base: '1 / -1', md: 'auto' } : undefined}
      css={{ '& > label': { md: { srOnly: true } } }}
    >
      <FieldInput field={field} value={typed} onChange={(next) => onType(index, name, next)} />
    </Labelled>
  );
});

const RemoveButton = memo(function RemoveButton({
  index,
  disabled,
  onRemove,
}: Pick<LineProps, 'index' | 'disabled' | 'onRemove'>) {
  return (
    <IconButton
      variant="ghost"
      colorPalette="gray"
      justifySelf="end"
      gridColumn={{ base: 2, md: 'auto' }}
      aria-label={`删除第 ${index + 1} 行`}
      disabled={disabled}
      onClick={() => onRemove(index)}
    >
      <Trash2 />
    </IconButton>
  );
});

// Each takes the room of the control that it stands for, so that nothing moves when that comes.
// The next cell covers a long text, since clipping hundreds of cells would slow each key.
const PLAIN_CELLS = {
  '& > span': {
    h: 9,
    px: 2.5,
    mt: { base: '26px', md: 0 },
    borderWidth: 1,
    rounded: 'l2',
    bg: 'bg.panel',
    fontSize: 'sm',
    lineHeight: '34px',
    whiteSpace: 'nowrap',
  },
  '& > [data-kind=ref]': { gridColumn: { base: '1 / -1', md: 'auto' } },
  _after: { content: '""', h: 9, gridColumn: { base: 2, md: 'auto' } },
};

// Refusals name a line by its number.
const NUMBER = {
  content: 'attr(data-no)',
  gridColumn: { base: '1 / -1', md: 'auto' },
  lineHeight: { md: '36px' },
  whiteSpace: 'nowrap',
  fontSize: 'xs',
  color: 'fg.muted',
};

const TYPED_KINDS = new Set<Field['kind']>(['text', 'money', 'integer', 'decimal', 'date']);

/** Undefined for a value that only its control can show, such as a picked record. */
function plainText(field: Field, typed: unknown): string | undefined {
  if ((typed ?? '') === '') return '';
  if (typeof typed !== 'string' && typeof typed !== 'number') return undefined;
  if (field.kind === 'choice') return field.choices[typed];
  return TYPED_KINDS.has(field.kind) ? String(typed) : undefined;
}

const CONTROL = 'input, select, textarea';

/** Goes to the line's first faulty cell, or else to its first. */
export function focusLine(line: Element): void {
  const cellOf = (selector: string): HTMLElement | null => line.querySelector(selector);
  // A line of plain text gets its controls with the focus.
  cellOf(':scope > span')?.focus();
  (cellOf('[aria-invalid=true]') ?? cellOf(CONTROL))?.focus();
}

export function isShallowEqual(one: FormValues, other: FormValues = {}): boolean {
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => one[key] === other[key]);
}

// The form hands out a copy of every line on each keystroke, so lines are compared by what they hold.
const isSameLine = ({ line, ...rest }: LineProps, { line: next, ...nextRest }: LineProps): boolean =>
  isShallowEqual(line, next) && isShallowEqual(rest, nextRest);

/** A row of cells, or on a phone a card. */
export const Line = memo(function Line({ fields, line, needsControls, onRemove, onEnter, ...cell }: LineProps) {
  const { index, disabled } = cell;
  const hasControls = needsControls || fields.some(([name, field]) => plainText(field, line[name]) === undefined);
  function enter({ currentTarget: { children }, target }: FocusEvent<HTMLElement>): void {
    if (hasControls) return startTransition(() => onEnter(index));
    const column = [...children].indexOf(target);
    flushSync(() => onEnter(index));
    children[column]?.querySelector<HTMLElement>(CONTROL)?.focus();
  }
  return (
    <Grid
      role="group"
      aria-label={`第 ${index + 1} 行`}
      data-no={index + 1}
      onFocus={enter}
      templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', md: templateOf(fields) }}
      gap={2}
      alignItems="end"
      pb={{ base: 3, md: 0 }}
      mb={{ base: 3, md: 2 }}
      borderBottomWidth={{ base: 1, md: 0 }}
      _before={NUMBER}
      css={hasControls ? undefined : PLAIN_CELLS}
    >
      {fields.map(([name, field]) =>
        hasControls ? (
          <Cell key={name} {...cell} name={name} field={field} typed={line[name]} />
        ) : (
          <span key={name} tabIndex={-1} data-kind={field.kind}>
            {plainText(field, line[name])}
          </span>
        ),
      )}
      {hasControls && <RemoveButton index={index} disabled={disabled} onRemove={onRemove} />}
    </Grid>
  );
}, isSameLine);
