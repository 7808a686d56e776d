import { Box, Flex, Grid, IconButton, Span, Text } from '@chakra-ui/react';
import { Plus, Trash2 } from 'lucide-react';
import { memo, useCallback, useLayoutEffect, useMemo, useRef, type ComponentProps, type ReactNode } from 'react';
import { lineFields } from '@/domain/records/declaration';
import type { Field, LineShape } from '@/domain/records/fields';
import { readField } from '@/domain/records/read-field';
import { capitalAmount, toYuan } from '@/domain/values/money';
import { Labelled } from '../controls/controls';
import { QuietButton } from '../page';
import { Money } from '../values';
import { FieldInput } from './field-input';
import { blankLine, type FormValues } from './form-values';

const WIDTHS: Partial<Record<Field['kind'], string>> = {
  ref: '5fr',
  integer: '1.3fr',
  decimal: '1.3fr',
  date: '2.4fr',
};

/** An amount in the millions, and a choice as long as an account's name, must be readable whole. */
function columnFor(field: Field): string {
  if (field.kind === 'money') return 'minmax(9.5em, 2fr)';
  const isLong = field.kind === 'choice' && Object.values(field.choices).some((label) => label.length > 8);
  return `minmax(0, ${isLong ? '5fr' : (WIDTHS[field.kind] ?? '2fr')})`;
}

// Painting hundreds of lines that are out of sight would slow each keystroke, so they are skipped a block at a time.
// That clips what overflows, so the block in use is let off.
const BLOCK = 5;
const PAINTED_IN_VIEW = {
  contentVisibility: 'auto',
  containIntrinsicBlockSize: { base: 'auto 1500px', md: 'auto 220px' },
  _focusWithin: { contentVisibility: 'visible' },
  '@media screen': { '&[data-away]:not(:focus-within) > *': { clipPath: 'inset(50%)' } },
};

/** The browser skips only what is two screens away. What is clipped is not painted either, and still takes the focus. */
function markWhileAway(block: HTMLDivElement): () => void {
  const observer = new IntersectionObserver(
    (seen) => block.toggleAttribute('data-away', seen.at(-1)?.isIntersecting === false),
    { rootMargin: '150px' },
  );
  observer.observe(block);
  return () => observer.disconnect();
}

export interface LinesInputProps {
  /** By field: another field to draw it as, or null to leave it out. A new object redraws every line. */
  cells?: Record<string, Field | null>;
  lines: LineShape;
  value: FormValues[];
  onChange: (value: FormValues[]) => void;
  disabled?: boolean;
  /** Marks the required cells that are empty, once a save has been refused. */
  showsMissing: boolean;
}

interface CellProps extends Pick<LinesInputProps, 'disabled' | 'showsMissing'> {
  index: number;
  name: string;
  field: Field;
  typed: unknown;
  onType: (index: number, name: string, typed: unknown) => void;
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
      css={index > 0 ? { '& > label': { md: { srOnly: true } } } : undefined}
    >
      <FieldInput field={field} value={typed} onChange={(next) => onType(index, name, next)} />
    </Labelled>
  );
});

interface LineProps extends Omit<CellProps, 'name' | 'field' | 'typed'> {
  fields: (readonly [string, Field])[];
  line: FormValues;
  onRemove: (index: number) => void;
}

function isShallowEqual(one: FormValues, other: FormValues = {}): boolean {
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => one[key] === other[key]);
}

// The form hands out a copy of every line on each keystroke, so lines are compared by what they hold.
const isSameLine = ({ line, ...rest }: LineProps, { line: next, ...nextRest }: LineProps): boolean =>
  isShallowEqual(line, next) && isShallowEqual(rest, nextRest);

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

const Line = memo(function Line({ fields, line, onRemove, ...cell }: LineProps) {
  const { index, disabled } = cell;
  const columns = `${fields.map(([, field]) => columnFor(field)).join(' ')} 32px`;
  return (
    <Grid
      role="group"
      aria-label={`第 ${index + 1} 行`}
      templateColumns={{ base: 'repeat(2, minmax(0, 1fr))', md: columns }}
      gap={2}
      alignItems="end"
      pb={{ base: 3, md: 0 }}
      mb={{ base: 3, md: 2 }}
      borderBottomWidth={{ base: 1, md: 0 }}
    >
      {fields.map(([name, field]) => (
        <Cell key={name} {...cell} name={name} field={field} typed={line[name]} />
      ))}
      <RemoveButton index={index} disabled={disabled} onRemove={onRemove} />
    </Grid>
  );
}, isSameLine);

interface BlockProps extends Omit<LineProps, 'line' | 'index'> {
  first: number;
  own: FormValues[];
}

const isSameBlock = ({ own, ...rest }: BlockProps, { own: next, ...nextRest }: BlockProps): boolean =>
  own.length === next.length && own.every((line, n) => isShallowEqual(line, next[n])) && isShallowEqual(rest, nextRest);

const Block = memo(function Block({ first, own, ...shared }: BlockProps) {
  return (
    <Box {...(first > 0 && { css: PAINTED_IN_VIEW, ref: markWhileAway })}>
      {own.map((line, offset) => (
        <Line key={offset} {...shared} index={first + offset} line={line} />
      ))}
    </Box>
  );
}, isSameBlock);

/** What a line adds to the total. It remembers, since a keystroke changes one line and reading them all is slow. */
function amountReader(lines: LineShape): (line: FormValues) => number {
  const figures = lineFields(lines).filter(([, { kind }]) => ['money', 'integer', 'decimal'].includes(kind));
  const known = new Map<string, number>();
  const read = (line: FormValues): FormValues =>
    Object.fromEntries(figures.map(([name, field]) => [name, readField(field, line[name]).value]));
  return (line) => {
    const key = figures.map(([name]) => line[name]).join('\n');
    const amount = known.get(key) ?? lines.lineAmount?.(read(line)) ?? 0;
    known.set(key, amount);
    return amount;
  };
}

const AddButton = memo(function AddButton({ disabled, onAdd }: { disabled?: boolean; onAdd: () => void }) {
  return (
    <QuietButton size="xs" disabled={disabled} onClick={onAdd}>
      <Plus />
      添加一行
    </QuietButton>
  );
});

const Footer = memo(function Footer({ total, ...adding }: { total?: number } & ComponentProps<typeof AddButton>) {
  return (
    <Flex align="center" justify="space-between" gap={3} wrap="wrap" mt={3}>
      <AddButton {...adding} />
      {total !== undefined && (
        <Text role="status" aria-label="合计">
          合计 <Money yuan={toYuan(total)} fontWeight="semibold" />{' '}
          <Span color="fg.muted" fontSize="xs">
            {capitalAmount(total)}
          </Span>
        </Text>
      )}
    </Flex>
  );
});

/** An editable table with a running total. On a phone each line is a card. A keystroke redraws only its own cell. */
export function LinesInput({ lines, value, onChange, disabled, showsMissing, cells }: LinesInputProps): ReactNode {
  const fields = useMemo(
    () =>
      lineFields(lines)
        .filter(([name, field]) => !field.computed && !field.internal && cells?.[name] !== null)
        .map(([name, field]) => [name, cells?.[name] ?? field] as const),
    [lines, cells],
  );
  const latest = useRef({ value, onChange });
  useLayoutEffect(() => void (latest.current = { value, onChange }));
  const onType = useCallback((index: number, name: string, typed: unknown) => {
    const now = latest.current;
    if (now.value[index]?.[name] !== typed) now.onChange(now.value.with(index, { ...now.value[index], [name]: typed }));
  }, []);
  const onRemove = useCallback(
    (index: number) => latest.current.onChange(latest.current.value.toSpliced(index, 1)),
    [],
  );
  const onAdd = useCallback(() => latest.current.onChange([...latest.current.value, blankLine(lines)]), [lines]);
  const shared = { fields, disabled, showsMissing, onType, onRemove };

  const amountOf = useMemo(() => amountReader(lines), [lines]);
  const total = lines.lineAmount && value.reduce((sum, line) => sum + amountOf(line), 0);

  return (
    <div>
      {Array.from({ length: Math.ceil(value.length / BLOCK) }, (_, block) => block * BLOCK).map((first) => (
        <Block key={first} {...shared} first={first} own={value.slice(first, first + BLOCK)} />
      ))}
      <Footer total={total} disabled={disabled} onAdd={onAdd} />
    </div>
  );
}
